//! The table of the run's metrics.

use super::{ViewDefinition, ViewKind};

pub(super) const VIEW: ViewDefinition = ViewDefinition::new("figures", "Figures", ViewKind::Text);
