//! The tests that `wasm-pack test --headless --chrome` runs: real components in a real DOM, and the engine's pinned
//! results on wasm.
#![cfg(target_family = "wasm")]

#[path = "../../crates/engine/tests/suite/digests.rs"]
mod digests;
mod harness;
mod lifecycle;
mod sliders;

wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);
