//! One sentence that summarizes the run.

use super::{ViewDefinition, ViewKind};

pub(super) const VIEW: ViewDefinition = ViewDefinition::new("sentence", "Summary", ViewKind::Text);
