//! Pointer gestures over a timeline that shows 180 s in 180 px.

use crate::harness::{TestPlayer, create_two_sources};
use schedlab_chart::{Projection, Rect, TimeWindow};
use schedlab_engine::time::SECOND;
use schedlab_player::gestures::PointerTracker;
use serde_json::json;

fn move_pointer(player: &mut TestPlayer, tracker: &mut PointerTracker, id: i32, x: f64) {
    let projection = Projection { window: player.window(), bounds: Rect::new(0.0, 0.0, 180.0, 100.0) };
    for action in tracker.move_pointer(id, x, projection, player.zoom().is_some()) {
        player.dispatch(action);
    }
}

#[test]
fn a_drag_seeks_and_a_click_does_not() {
    let mut player = TestPlayer::open(create_two_sources(), json!({}));
    let mut tracker = PointerTracker::default();
    tracker.press_pointer(1, 50.0, true);
    move_pointer(&mut player, &mut tracker, 1, 53.0);
    assert_eq!((player.is_playing(), player.playhead()), (true, 0));
    move_pointer(&mut player, &mut tracker, 1, 60.0);
    assert_eq!((player.is_playing(), player.playhead()), (false, 60 * SECOND));
}

#[test]
fn two_pointers_zoom_around_the_still_one_and_one_then_pans() {
    let mut player = TestPlayer::open(create_two_sources(), json!({}));
    let mut tracker = PointerTracker::default();
    tracker.press_pointer(1, 60.0, true);
    tracker.press_pointer(2, 90.0, false);
    move_pointer(&mut player, &mut tracker, 2, 120.0);
    assert_eq!(player.zoom(), Some(TimeWindow { start: 30 * SECOND, end: 120 * SECOND }));
    tracker.release_pointer(2);
    move_pointer(&mut player, &mut tracker, 1, 40.0);
    assert_eq!(player.zoom(), Some(TimeWindow { start: 40 * SECOND, end: 130 * SECOND }));
}
