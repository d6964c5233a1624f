//! Futures that resume in a later task of the browser's event loop.

use js_sys::Promise;
use leptos::prelude::window;
use std::time::Duration;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;

pub async fn sleep(duration: Duration) {
    let timeout_ms = i32::try_from(duration.as_millis()).unwrap_or(i32::MAX);
    let timeout = Promise::new(&mut |resolve, _| {
        _ = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, timeout_ms);
    });
    _ = JsFuture::from(timeout).await;
}

/// Lets the browser paint and handle input. It posts a message, because nested timeouts are clamped to 4 ms, and to
/// 1 s in a hidden tab.
pub async fn yield_to_browser() {
    let channel = MessageChannel::new().expect("the MessageChannel constructor does not throw");
    let message = Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
    _ = channel.port2().post_message(&JsValue::NULL);
    _ = JsFuture::from(message).await;
    channel.port1().close();
}
