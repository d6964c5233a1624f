//! Sweeps and searches, which the kernel runs in Web Workers.

use super::promise::await_string;
use super::services::{Services, get_services};
use super::worker::{Program, call_worker};
use js_sys::Promise;
use schedlab_engine::study::{Catalog, Findings, StudyKind};
use schedlab_engine::{Document, Problems};
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(method, js_name = runStudy)]
    fn run_study(
        this: &Services,
        kind: &str,
        scenario_json: &str,
        options_json: &str,
        on_progress: &Closure<dyn FnMut(u32, u32)>,
        signal: &AbortSignal,
    ) -> Promise;
}

/// Everything that determines the result of a study.
#[derive(Clone, PartialEq)]
pub struct StudyRequest {
    pub kind: StudyKind,
    pub document: Document,
    pub options: Value,
}

/// How many values are measured, of those planned so far.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress {
    pub done_count: u32,
    pub total_count: u32,
}

pub async fn load_catalog(document: &Document, source_index: usize, signal: &AbortSignal) -> Result<Catalog, Problems> {
    call_kernel("get_study_catalog", &[document.to_preview().to_string().into(), source_index.into()], signal).await
}

/// `on_progress` is not called after `signal` aborts.
pub async fn run_study(
    request: &StudyRequest,
    on_progress: impl Fn(Progress) + 'static,
    signal: &AbortSignal,
) -> Result<Findings, Problems> {
    let kind = request.kind.name();
    let scenario_json = request.document.to_string();
    let options_json = request.options.to_string();
    let spec_args = [kind, &scenario_json, &options_json].map(JsValue::from);
    let spec = call_kernel("get_study_spec", &spec_args, signal).await?;

    let on_progress = Closure::new(move |done_count, total_count| on_progress(Progress { done_count, total_count }));
    let promise = get_services().run_study(kind, &scenario_json, &options_json, &on_progress, signal);
    let (points, answer) = parse_response(&await_string(promise).await?)?;
    Ok(Findings { spec, points, answer })
}

async fn call_kernel<T: DeserializeOwned>(name: &str, args: &[JsValue], signal: &AbortSignal) -> Result<T, Problems> {
    parse_response(&call_worker(Program::Kernel, name, args, Some(signal)).await?.as_string().unwrap_or_default())
}

/// A response fails to parse only if the page and the kernel are from different releases.
fn parse_response<T: DeserializeOwned>(text: &str) -> Result<T, Problems> {
    serde_json::from_str(text).map_err(|_| Problems::at_root("Reload the page: it is out of date."))
}
