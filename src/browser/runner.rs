//! Runs a scenario on the page if that fits in a frame, and otherwise in a Web Worker.

use super::timers::yield_to_browser;
use super::worker::{Program, call_worker, load_zone};
use js_sys::{Array, Uint8Array};
use schedlab_engine::calendar::{Zone, ZoneRules};
use schedlab_engine::trace::Trace;
use schedlab_engine::{Document, Problems, Run, Scenario, explain, json};
use schedlab_player::{VariantDocument, VariantResult};
use wasm_bindgen::JsCast;
use web_sys::AbortSignal;

/// About 8 ms of simulation.
const MAX_STEPS_ON_PAGE: u64 = 60_000;
/// A worker's trace is copied in chunks of this size, so that the page handles input in between.
const CHUNK_BYTES: u32 = 4 << 20;

struct DescribedRun {
    run: Run,
    sentence: String,
}

/// Aborting `signal` terminates a run that is in a worker.
pub async fn run_scenario(document: &Document, signal: Option<&AbortSignal>) -> Result<Run, Problems> {
    Ok(run_with_description(document, signal).await?.run)
}

/// As [`run_scenario`], with the sentence that describes the run.
pub async fn run_variant(variant: VariantDocument, signal: Option<&AbortSignal>) -> Result<VariantResult, Problems> {
    let VariantDocument { label, document } = variant;
    let DescribedRun { run, sentence } = run_with_description(&document, signal).await?;
    Ok(VariantResult { label, document, run: run.into(), sentence })
}

async fn run_with_description(document: &Document, signal: Option<&AbortSignal>) -> Result<DescribedRun, Problems> {
    // The page needs the settings of a large document, but not the items of its lists.
    let scenario = Scenario::from_document(&document.to_preview())?;
    let zones = load_zones(&scenario).await?;
    if !document.is_large()
        && let Some(run) = scenario.run_with_step_limit(&zones, MAX_STEPS_ON_PAGE)
    {
        return Ok(DescribedRun { sentence: explain::sentence(&run), run });
    }

    // The reply is the encoded summary and sentence, followed by each column of the trace.
    let reply = call_worker(Program::Kernel, "trace", &[document.to_string().into()], signal).await?;
    let parts: Vec<Uint8Array> = reply.unchecked_into::<Array>().iter().map(JsCast::unchecked_into).collect();
    let version_mismatch = || Problems::at_root("The page and its worker are of different versions. Reload the page.");
    let (header, columns) = parts.split_first().ok_or_else(version_mismatch)?;
    let (summary, sentence) = postcard::from_bytes(&header.to_vec()).map_err(|_| version_mismatch())?;
    let trace = copy_trace(columns, signal).await?;
    Ok(DescribedRun { run: Run { calendar: scenario.create_calendar(&zones)?, scenario, summary, trace }, sentence })
}

async fn load_zones(scenario: &Scenario) -> Result<ZoneRules, Problems> {
    let mut rules = ZoneRules::default();
    for zone in scenario.list_missing_zones(&rules) {
        let text = load_zone(&zone.name).await.map_err(|problems| zone.locate_problems(problems))?;
        rules.insert(&zone.name, Zone::from_json(&json::parse(&text)?));
    }
    Ok(rules)
}

async fn copy_trace(columns: &[Uint8Array], signal: Option<&AbortSignal>) -> Result<Trace, Problems> {
    let mut trace = Trace::default();
    for (column, bytes) in trace.columns_mut().into_iter().zip(columns) {
        let byte_count = bytes.length();
        for start in (0..byte_count).step_by(CHUNK_BYTES as usize) {
            let end = byte_count.min(start + CHUNK_BYTES);
            bytes.subarray(start, end).copy_to(column.grow(end as usize, byte_count as usize));
            yield_to_browser().await;
            if signal.is_some_and(AbortSignal::aborted) {
                return Err(Problems::at_root("The run was aborted."));
            }
        }
    }
    Ok(trace)
}
