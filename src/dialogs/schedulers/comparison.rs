//! A source as written beside its fixes, in the playground.

use super::advice::get_visible_window;
use crate::player::Player;
use crate::prelude::*;
use schedlab_engine::json::ValueExt;
use schedlab_import::diagnostics::{Advice, Trial, describe_comparison};
use schedlab_player::{FigureOptions, Variant};

/// Opens a variant for each trial of `advice`.
pub fn open_comparison(player: Player, advice: &Advice) {
    let to_variant = |trial: &Trial| Variant { label: trial.fix.label.clone(), settings: trial.fix.settings.clone() };
    let options = FigureOptions {
        variants: advice.trials().iter().map(to_variant).collect(),
        source: Some(advice.get_source_name().into()),
        window: get_visible_window(advice),
        ..FigureOptions::default()
    };
    player.open(advice.document().clone(), options);
}

/// The scenario's description, preceded by each variant's finding while fixes are being compared.
///
/// The findings are derived from the runs on screen and never stored, so an edit cannot leave them out of date.
pub fn use_description(player: Player) -> Memo<String> {
    let findings = Memo::new(move |_| {
        let results = player.results();
        let variants: Vec<_> = results.iter().map(|result| (result.label.as_str(), &*result.run)).collect();
        describe_comparison(&variants, player.result_source_index())
    });
    Memo::new(move |_| {
        let document = player.document();
        let description = document.abridged().get_str("description").unwrap_or_default();
        match findings.get() {
            // A stored link may have the findings in its description already.
            Some(findings) if !description.starts_with(&findings) => {
                format!("{findings} {description}").trim_end().into()
            }
            _ => description.into(),
        }
    })
}
