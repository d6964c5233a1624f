//! Calls into the wasm programs that load on demand.

use super::promise::{await_promise, await_string};
use super::services::get_services;
use schedlab_engine::Problems;
use wasm_bindgen::JsValue;
use web_sys::AbortSignal;

/// A wasm program that runs in a Web Worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    Kernel,
    Importers,
}

/// Calls an export of `program` in a Web Worker. Aborting `signal` terminates that worker.
pub async fn call_worker(
    program: Program,
    export_name: &str,
    args: &[JsValue],
    signal: Option<&AbortSignal>,
) -> Result<JsValue, Problems> {
    let program_name = match program {
        Program::Kernel => "kernel",
        Program::Importers => "importers",
    };
    await_promise(get_services().call_worker(program_name, export_name, &args.iter().collect(), signal)).await
}

/// Returns the rules of the IANA time zone `name`, as JSON text.
pub async fn load_zone(name: &str) -> Result<String, Problems> {
    await_string(get_services().load_zone(name)).await
}
