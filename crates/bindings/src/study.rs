//! The kernel's exports for sweeps and searches. `www/js/study.js` distributes the calls among Web Workers.

use super::boundary::{ExportError, resolve_zones, to_json_text};
use schedlab_engine::study::{Catalog, Point, Study, StudyKind};
use schedlab_engine::text::quote;
use schedlab_engine::{Document, Problems, json};

/// The arguments that define a study. The kernel keeps no state, so every call repeats them.
pub struct StudyRequest<'a> {
    /// `sweep` or `find`.
    pub kind: &'a str,
    pub scenario_json: &'a str,
    pub options_json: &'a str,
}

impl StudyRequest<'_> {
    fn parse_study(&self) -> Result<Study, Problems> {
        let kind = StudyKind::from_name(self.kind);
        let kind = kind.ok_or_else(|| Problems::at_root(&format!("{} is not a kind of study", quote(self.kind))))?;
        Study::new(kind, &Document::parse(self.scenario_json)?, &json::parse(self.options_json)?)
    }

    /// Returns a `StudySpec`.
    pub fn get_spec(&self) -> Result<String, ExportError> {
        Ok(to_json_text(self.parse_study()?.spec()))
    }

    /// Returns the `{values}` to measure next, or the final `{report}`.
    pub fn plan_next_step(&self, points_json: &str) -> Result<String, ExportError> {
        // JavaScript writes some numbers differently, so they are normalized before they are compared.
        let points: Vec<Point> = serde_json::from_str(&json::parse(points_json)?.to_string())
            .map_err(|error| Problems::at_root(&format!("invalid points: {error}")))?;
        Ok(to_json_text(&self.parse_study()?.plan_next_step(&points)))
    }

    /// Returns a `Point`.
    pub fn measure_point(&self, value_json: &str, zone_rules: Option<&str>) -> Result<String, ExportError> {
        let study = self.parse_study()?;
        let zones = resolve_zones(study.scenario(), zone_rules)?;
        Ok(to_json_text(&study.measure_point(&json::parse(value_json)?, &zones)?))
    }
}

/// Returns a `Catalog`.
pub fn get_catalog(scenario_json: &str, source_index: usize) -> Result<String, ExportError> {
    Ok(to_json_text(&Catalog::new(&Document::parse(scenario_json)?, source_index)?))
}
