//! The side effects of a player: performing its runs, and advancing its playhead on each frame.

use super::Player;
use crate::browser::frames::use_animation_frames;
use crate::browser::media::prefers_reduced_motion;
use crate::browser::runner::run_variant;
use crate::browser::task::TaskSlot;
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_player::{Action, VariantDocument, VariantResult};
use web_sys::AbortSignal;

pub fn perform_requested_runs(player: Player) {
    let slot = TaskSlot::new();
    use_effect(move || match player.run_request() {
        None => slot.abort(),
        Some(request) => slot.spawn(move |signal| async move {
            let outcome = run_variants(request.documents, &signal).await;
            player.dispatch(Action::SetReducedMotion(prefers_reduced_motion()));
            player.dispatch(Action::FinishRun { request_id: request.id, outcome });
        }),
    });
}

async fn run_variants(variants: Vec<VariantDocument>, signal: &AbortSignal) -> Result<Vec<VariantResult>, Problems> {
    let mut results = Vec::new();
    for variant in variants {
        let label = variant.label.clone();
        results.push(run_variant(variant, Some(signal)).await.map_err(|problems| append_label(problems, &label))?);
    }
    Ok(results)
}

/// Names the variant that has the problems.
fn append_label(mut problems: Problems, label: &str) -> Problems {
    if !label.is_empty() {
        for problem in &mut problems.0 {
            problem.message += &format!(" (in “{label}”)");
        }
    }
    problems
}

pub fn advance_playhead_while_playing(player: Player) {
    let is_advancing = move || player.is_playing() && !player.is_suspended();
    let frames = use_animation_frames(move |elapsed_ms| {
        player.dispatch(Action::AdvancePlayback { elapsed_ms });
        is_advancing()
    });
    use_effect(move || {
        if is_advancing() {
            frames.start();
        }
    });
}
