//! Translates keys, wheel turns and pointer movements over the timeline into actions. Positions are in CSS pixels.

use crate::{Action, Direction};
use schedlab_chart::{Projection, TimeWindow};
use schedlab_engine::Time;

pub const ZOOM_IN_FACTOR: f64 = 0.5;
pub const ZOOM_OUT_FACTOR: f64 = 2.0;
/// The fraction of the window by which a key pans.
const KEY_PAN_FRACTION: f64 = 0.2;
/// A press that moves less than this is a click.
const DRAG_THRESHOLD_PX: f64 = 4.0;
/// Fingers that are closer count as this far apart, which bounds the zoom factor.
const MIN_PINCH_DISTANCE_PX: f64 = 20.0;
/// One wheel event zooms by a factor of at most 1.5, which this delta reaches.
const MAX_WHEEL_DELTA: f64 = 40.0;

/// The actions for a `KeyboardEvent.key`. Empty if the timeline does not use that key.
pub fn interpret_key(key: &str, is_shift_down: bool, window: TimeWindow, has_selection: bool) -> Vec<Action> {
    let action = match key {
        "ArrowLeft" if is_shift_down => return pan_window(window, -KEY_PAN_FRACTION),
        "ArrowRight" if is_shift_down => return pan_window(window, KEY_PAN_FRACTION),
        "ArrowUp" if is_shift_down => Action::SelectAdjacentVariant(Direction::Backward),
        "ArrowDown" if is_shift_down => Action::SelectAdjacentVariant(Direction::Forward),
        "ArrowLeft" => Action::Step(Direction::Backward),
        "ArrowRight" => Action::Step(Direction::Forward),
        "ArrowUp" => Action::SelectAdjacentJob(Direction::Backward),
        "ArrowDown" => Action::SelectAdjacentJob(Direction::Forward),
        " " => Action::TogglePlayback,
        "Home" => Action::Seek(0),
        "End" => Action::Seek(Time::MAX),
        "+" | "=" => Action::Zoom(ZOOM_IN_FACTOR),
        "-" => Action::Zoom(ZOOM_OUT_FACTOR),
        "0" => Action::ResetZoom,
        "Escape" if has_selection => Action::DeselectJob,
        _ => return Vec::new(),
    };
    vec![action]
}

/// Zooms around `x`. Opposite deltas give reciprocal factors.
pub fn interpret_zoom_wheel(projection: Projection, x: f64, delta_y: f64) -> Action {
    let amount = 0.2 * (delta_y / MAX_WHEEL_DELTA).clamp(-1.0, 1.0);
    zoom_window(projection, x, (1.0 + amount) / (1.0 - amount))
}

/// Pans for a mostly horizontal scroll. Empty for any other, which is left to the page.
pub fn interpret_scroll(projection: Projection, delta_x: f64, delta_y: f64) -> Vec<Action> {
    if delta_x.abs() <= delta_y.abs() {
        return Vec::new();
    }
    pan_window(projection.window, delta_x / projection.bounds.width)
}

/// Playback would move the window back, so panning pauses it.
fn pan_window(window: TimeWindow, fraction: f64) -> Vec<Action> {
    vec![Action::Pause, Action::SetWindow(window.pan_by(fraction))]
}

fn zoom_window(projection: Projection, anchor_x: f64, factor: f64) -> Action {
    Action::SetWindow(projection.window.zoom_by(factor, projection.x_to_fraction(anchor_x)))
}

#[derive(Clone, Copy)]
struct Pointer {
    id: i32,
    x: f64,
}

/// The mouse or the fingers that are pressed. One pointer pans a zoomed window or else seeks, and two zoom.
#[derive(Default)]
pub struct PointerTracker {
    pointers: Vec<Pointer>,
    is_dragging: bool,
}

impl PointerTracker {
    /// A primary pointer starts a new gesture.
    pub fn press_pointer(&mut self, id: i32, x: f64, is_primary: bool) {
        if is_primary {
            *self = Self::default();
        }
        self.pointers.push(Pointer { id, x });
    }

    pub fn release_pointer(&mut self, id: i32) {
        self.pointers.retain(|pointer| pointer.id != id);
    }

    /// The actions for a movement to `x`. Empty unless the pointer is pressed and dragging.
    pub fn move_pointer(&mut self, id: i32, x: f64, projection: Projection, is_zoomed: bool) -> Vec<Action> {
        let Some(pointer) = self.pointers.iter_mut().find(|pointer| pointer.id == id) else { return Vec::new() };
        let previous_x = pointer.x;
        self.is_dragging |= (x - previous_x).abs() >= DRAG_THRESHOLD_PX;
        if !self.is_dragging {
            return Vec::new();
        }
        pointer.x = x;
        match self.pointers[..] {
            [first, second] => {
                let anchor_x = if first.id == id { second.x } else { first.x };
                let get_distance = |x: f64| (x - anchor_x).abs().max(MIN_PINCH_DISTANCE_PX);
                vec![Action::Pause, zoom_window(projection, anchor_x, get_distance(previous_x) / get_distance(x))]
            }
            _ if is_zoomed => pan_window(projection.window, (previous_x - x) / projection.bounds.width),
            _ => vec![Action::Pause, Action::Seek(projection.x_to_time(x))],
        }
    }
}
