//! Mounts a figure with its style sheet, sends it DOM events, and reads what it shows.

use js_sys::Uint8ClampedArray;
use leptos::mount::mount_to;
use leptos::prelude::*;
use schedlab::browser::timers::yield_to_browser;
use schedlab::components::figure::{ChartTheme, Figure};
use schedlab::player::Player;
use schedlab_chart::{Projection, Size};
use schedlab_engine::Time;
use schedlab_player::FigureOptions;
use serde_json::Value;
use std::any::Any;
use std::cell::Cell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlCanvasElement, HtmlElement, HtmlInputElement};

const STYLE_SHEET: &str = include_str!("../../www/styles/figure.css");
const FIRST_SERIES_RGBA: [u8; 4] = [0, 114, 178, 255];
/// The rows of the Gantt chart above this one mark triggers, not running jobs.
const FIRST_LANE_Y: u32 = 30;

#[wasm_bindgen]
extern "C" {
    type CanvasContext;
    #[wasm_bindgen(method, js_name = getImageData)]
    fn get_image_data(this: &CanvasContext, x: u32, y: u32, width: u32, height: u32) -> ImageData;

    type ImageData;
    #[wasm_bindgen(method, getter)]
    fn data(this: &ImageData) -> Uint8ClampedArray;
}

/// A figure in the document. Dropping it unmounts the figure.
pub struct MountedFigure {
    pub player: Player,
    container: HtmlElement,
    _unmount_handle: Box<dyn Any>,
}

impl Drop for MountedFigure {
    fn drop(&mut self) {
        self.container.remove();
    }
}

impl MountedFigure {
    /// The scenario must be short enough to run on the page, because there is no Web Worker.
    pub async fn mount(scenario: Value, options: Value) -> Self {
        let container: HtmlElement = document().create_element("div").unwrap().unchecked_into();
        document().body().unwrap().append_child(&container).unwrap();
        let player_slot = Rc::new(Cell::new(None));
        let shared_slot = player_slot.clone();
        let unmount_handle = mount_to(container.clone(), move || {
            let player = Player::new();
            player.open(scenario.into(), FigureOptions::from_json(&options).unwrap());
            shared_slot.set(Some(player));
            provide_context(player);
            view! {
                <style>{STYLE_SHEET}</style>
                <div class="schedlab" style:width="720px">
                    <ChartTheme>
                        <Figure />
                    </ChartTheme>
                </div>
            }
        });
        let figure = Self { player: player_slot.get().unwrap(), container, _unmount_handle: Box::new(unmount_handle) };
        figure.wait_for_render().await;
        figure
    }

    /// Effects and a run on the page are microtasks, so they are complete by the next task.
    pub async fn wait_for_render(&self) {
        yield_to_browser().await;
        assert_eq!(self.read_text(".stage .problems"), "");
        assert_eq!(self.get_element(".stage").get_attribute("aria-busy").unwrap(), "false");
    }

    pub fn get_element(&self, selector: &str) -> Element {
        let element = self.container.query_selector(selector).unwrap();
        element.unwrap_or_else(|| panic!("no element matches {selector}"))
    }

    pub fn read_text(&self, selector: &str) -> String {
        read_element_text(&self.get_element(selector))
    }

    fn read_texts(&self, selector: &str) -> Vec<String> {
        let nodes = js_sys::Array::from(&self.container.query_selector_all(selector).unwrap());
        nodes.iter().map(|node| read_element_text(node.unchecked_ref())).collect()
    }

    fn get_slider(&self, label: &str) -> HtmlInputElement {
        self.get_element(&format!("input[type=range][aria-label='{label}']")).unchecked_into()
    }

    /// Moves a slider as the browser does during a drag, and returns the label of its new value.
    pub async fn move_slider(&self, label: &str, position: usize) -> String {
        let slider = self.get_slider(label);
        slider.set_value(&position.to_string());
        slider.dispatch_event(&Event::new("input").unwrap()).unwrap();
        self.wait_for_render().await;
        normalize_text(&slider.get_attribute("aria-valuetext").unwrap())
    }

    pub async fn move_slider_to_end(&self, label: &str) -> String {
        self.move_slider(label, self.get_slider(label).max().parse().unwrap()).await
    }

    pub fn read_slider_note(&self, label: &str) -> String {
        self.read_text(&format!("input[aria-label='{label}'] ~ .note"))
    }

    pub fn read_tile(&self, name: &str) -> String {
        let index = self.read_texts(".tile .name").iter().position(|other| other == name);
        self.read_texts(".tile .value").swap_remove(index.unwrap_or_else(|| panic!("no tile is named {name}")))
    }

    /// The cells under `header` in the table inside `selector`.
    pub fn read_column(&self, selector: &str, header: &str) -> Vec<String> {
        let index = self.read_texts(&format!("{selector} thead th")).iter().position(|other| other == header);
        let number = 1 + index.unwrap_or_else(|| panic!("{selector} has no column {header}"));
        self.read_texts(&format!("{selector} tbody tr > :nth-child({number})"))
    }

    /// A cell of the first row of the metrics table.
    pub fn read_metric(&self, header: &str) -> String {
        self.read_column(".figures", header).swap_remove(0)
    }

    /// Whether the Gantt chart's canvas shows a job of the first source running at `time`.
    pub fn has_bar_at(&self, time: Time) -> bool {
        let canvas: HtmlCanvasElement = self.get_element(".gantt canvas").unchecked_into();
        let size = Size::new(canvas.width().into(), canvas.height().into());
        let x = Projection::new(untrack(|| self.player.window()), size).time_to_x(time) as u32;
        let context: CanvasContext = canvas.get_context("2d").unwrap().unwrap().unchecked_into();
        let pixels = context.get_image_data(x, FIRST_LANE_Y, 1, canvas.height() - FIRST_LANE_Y).data().to_vec();
        pixels.chunks(4).any(|pixel| pixel == FIRST_SERIES_RGBA)
    }
}

fn normalize_text(text: &str) -> String {
    text.replace('\u{a0}', " ").trim().into()
}

fn read_element_text(element: &Element) -> String {
    normalize_text(&element.text_content().unwrap_or_default())
}

/// Waits for the bars' transition, which takes several animation frames, to make `condition` true.
pub async fn wait_until(description: &str, condition: impl Fn() -> bool) {
    const TIMEOUT_MS: f64 = 10_000.0;
    let deadline_ms = js_sys::Date::now() + TIMEOUT_MS;
    while !condition() {
        assert!(js_sys::Date::now() < deadline_ms, "timed out after {TIMEOUT_MS} ms waiting until {description}");
        schedlab::browser::timers::sleep(std::time::Duration::from_millis(20)).await;
    }
}
