//! An animation frame loop that stops when nothing moves, and when its component unmounts.
//!
//! `leptos_use`'s `use_raf_fn` keeps its callback in a reference cycle, which would leak for every chart.

use crate::prelude::*;
use wasm_bindgen::prelude::*;

/// The duration assumed for the first frame of a loop.
pub const NOMINAL_FRAME_MS: f64 = 16.0;
/// A longer frame was delayed, as in a hidden tab, and must not make an animation jump.
const MAX_FRAME_MS: f64 = 100.0;

/// The loop that [`use_animation_frames`] creates.
#[derive(Clone, Copy)]
pub struct AnimationFrames(StoredValue<FrameRequest, LocalStorage>);

#[derive(Default)]
struct FrameRequest {
    callback: Option<Closure<dyn FnMut(f64)>>,
    pending_id: Option<i32>,
}

impl Drop for FrameRequest {
    fn drop(&mut self) {
        if let Some(id) = self.pending_id {
            _ = window().cancel_animation_frame(id);
        }
    }
}

impl AnimationFrames {
    /// Starts the loop, unless it is running.
    pub fn start(self) {
        self.0.try_update_value(|request| {
            if let (None, Some(callback)) = (request.pending_id, &request.callback) {
                request.pending_id = window().request_animation_frame(callback.as_ref().unchecked_ref()).ok();
            }
        });
    }
}

/// Creates a stopped loop. `on_frame` receives the milliseconds since the previous frame, and returns whether the loop
/// continues.
pub fn use_animation_frames(mut on_frame: impl FnMut(f64) -> bool + 'static) -> AnimationFrames {
    let frames = AnimationFrames(StoredValue::new_local(FrameRequest::default()));
    let mut previous_ms = None;
    let callback = Closure::new(move |now_ms: f64| {
        frames.0.write_value().pending_id = None;
        let elapsed_ms = previous_ms.map_or(NOMINAL_FRAME_MS, |previous_ms| MAX_FRAME_MS.min(now_ms - previous_ms));
        let continues = untrack(|| on_frame(elapsed_ms));
        previous_ms = continues.then_some(now_ms);
        if continues {
            frames.start();
        }
    });
    frames.0.write_value().callback = Some(callback);
    frames
}
