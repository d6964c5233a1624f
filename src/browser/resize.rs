//! Observes an element's size. The hook in `leptos-use` accepts any kind of target, which adds 3 KB to an embed.

use crate::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

struct ObserverGuard {
    observer: ResizeObserver,
    _callback: Closure<dyn Fn()>,
}

impl Drop for ObserverGuard {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Calls `on_resize` when the size of the element changes, for as long as the current reactive owner lives.
pub fn use_resize_observer(get_element: impl Fn() -> Option<Element> + 'static, on_resize: impl Fn() + 'static) {
    let callback = Closure::<dyn Fn()>::new(on_resize);
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).expect("the callback is a function");
    let guard = StoredValue::new_local(ObserverGuard { observer, _callback: callback });
    use_effect(move || {
        if let Some(element) = get_element() {
            guard.read_value().observer.observe(&element);
        }
    });
}
