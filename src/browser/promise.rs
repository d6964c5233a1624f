//! Awaits JavaScript promises, and converts their rejections to [`Problems`].

use js_sys::{Array, Promise, Reflect};
use schedlab_engine::{Problem, Problems};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;

/// A rejection is either a `ProblemError`, which has `problems`, or another `Error`, whose `message` is used.
pub async fn await_promise(promise: Promise) -> Result<JsValue, Problems> {
    JsFuture::from(promise).await.map_err(|error| match get_property(&error, "problems").dyn_into::<Array>() {
        Ok(problems) => Problems(problems.iter().map(|problem| convert_problem(&problem)).collect()),
        Err(_) => convert_problem(&error).into(),
    })
}

pub async fn await_string(promise: Promise) -> Result<String, Problems> {
    Ok(await_promise(promise).await?.as_string().unwrap_or_default())
}

fn convert_problem(object: &JsValue) -> Problem {
    let get_string = |name| get_property(object, name).as_string().unwrap_or_default();
    Problem::new(get_string("path"), get_string("message"))
}

fn get_property(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}
