//! The time zone database. It is a separate program, so that only a scenario with a time zone downloads it.

use schedlab_bindings::boundary::ExportError;
use schedlab_engine::calendar::Zone;
use wasm_bindgen::prelude::*;

fn main() {}

/// Returns the rules of the IANA time zone `name`, as JSON text.
#[wasm_bindgen]
pub fn zone(name: &str) -> Result<String, ExportError> {
    Ok(Zone::load(name)?.to_json().to_string())
}
