//! Tests of the scheduler catalogue.

use schedlab_engine::Document;
use schedlab_engine::scenario::edit::{find_setting, resolve_path};
use schedlab_engine::scenario::preset::PRESETS;
use schedlab_import::catalogue::{PresetEntry, SCHEDULERS};
use serde_json::json;

const MANUAL: &str = include_str!("../../../../docs/schedulers.md");

fn find_entry(id: &str) -> &'static PresetEntry {
    SCHEDULERS.iter().flat_map(|scheduler| scheduler.presets).find(|preset| preset.id == id).unwrap()
}

#[test]
fn every_preset_is_listed_once_under_its_system_and_in_the_manual() {
    let listed: Vec<_> = SCHEDULERS
        .iter()
        .flat_map(|scheduler| scheduler.presets.iter().map(|preset| (preset.id, scheduler.system)))
        .collect();
    assert_eq!(listed.len(), PRESETS.len());
    for preset in PRESETS.iter() {
        assert!(listed.contains(&(preset.id, preset.system)), "{}", preset.id);
        assert!(MANUAL.contains(&format!("| `{}` |", preset.id)), "{}", preset.id);
    }
}

#[test]
fn every_related_setting_is_a_setting_of_a_source() {
    for related in SCHEDULERS.iter().flat_map(|scheduler| scheduler.related_settings) {
        assert!(find_setting(&resolve_path(related.setting, 0)).is_some(), "{}", related.setting);
    }
}

#[test]
fn a_preset_is_incompatible_with_a_trigger_that_its_system_rejects() {
    let source = json!({"name": "a", "trigger": {"cron": "* * * * *"}, "size": 5});
    let document = Document::from(json!({"duration": "1h", "sources": [source]}));
    assert_eq!(find_entry("kubernetes-forbid").find_incompatibility(&document, 0), None);
    assert!(find_entry("github-group").find_incompatibility(&document, 0).unwrap().contains("five minutes"));
}
