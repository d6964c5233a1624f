//! The exports that the Share and Embed dialogs have in common.

use crate::browser::files::download_file;
use crate::browser::worker::{Program, call_worker};
use schedlab_engine::scenario::prepare_for_saving;
use schedlab_engine::{Document, Problems};
use serde_json::Value;
use web_sys::AbortSignal;

pub const SVG_MIME_TYPE: &str = "image/svg+xml";

/// Renders `document` in a Web Worker. `options` are those of the JavaScript API's `renderSvg`.
pub async fn render_svg(
    document: &Document,
    options: &Value,
    signal: Option<&AbortSignal>,
) -> Result<String, Problems> {
    let args = [document.to_string().into(), options.to_string().into()];
    Ok(call_worker(Program::Kernel, "render_svg", &args, signal).await?.as_string().unwrap_or_default())
}

pub fn download_scenario(file_name: &str, document: &Document) {
    download_file(file_name, "application/json", &prepare_for_saving(document).to_pretty_string().into());
}
