//! The SVG shapes of a study's plot and table. Coordinates are percentages, so a figure resizes without a redraw.

use crate::prelude::*;
use schedlab_chart::Point as Position;
use schedlab_engine::study::Point;
use schedlab_engine::text::format_decimal;

/// The first field of each shape is its CSS class.
pub enum Mark {
    Line(&'static str, Position, Position),
    Text(&'static str, Position, String),
    Circle {
        class: &'static str,
        center: Position,
        radius_px: f64,
    },
    /// A rectangle of the full height.
    Band {
        class: &'static str,
        left: f64,
        right: f64,
    },
}

pub fn format_percent(value: f64) -> String {
    format_decimal(value, 2) + "%"
}

/// The largest value that any mark of these points shows.
pub fn get_max_value(points: &[Point]) -> f64 {
    points.iter().flat_map(|point| [point.high, point.mean, point.theory]).flatten().fold(0.0, f64::max)
}

/// A ring at a point's prediction, a line over its confidence interval, and a dot at its mean.
pub fn create_point_marks(point: &Point, project: impl Fn(f64) -> Position) -> impl Iterator<Item = Mark> {
    let dot_class = if point.is_partial() { "dot partial" } else { "dot" };
    let marks = [
        point.theory.map(|value| Mark::Circle { class: "theory", center: project(value), radius_px: 7.0 }),
        point.low.zip(point.high).map(|(low, high)| Mark::Line("interval", project(low), project(high))),
        point.mean.map(|mean| Mark::Circle { class: dot_class, center: project(mean), radius_px: 3.5 }),
    ];
    marks.into_iter().flatten()
}

/// It is hidden from screen readers, because the text beside it has the same information.
#[component]
pub fn MarkLayer(marks: Vec<Mark>) -> impl IntoView {
    view! { <svg aria-hidden="true">{marks.into_iter().map(render_mark).collect_view()}</svg> }
}

fn render_mark(mark: Mark) -> AnyView {
    match mark {
        Mark::Line(class, start, end) => {
            let [x1, y1, x2, y2] = [start.x, start.y, end.x, end.y].map(format_percent);
            view! { <line class=class x1=x1 y1=y1 x2=x2 y2=y2 /> }.into_any()
        }
        Mark::Text(class, anchor, text) => {
            let [x, y] = [anchor.x, anchor.y].map(format_percent);
            view! { <text class=class x=x y=y>{text}</text> }.into_any()
        }
        Mark::Circle { class, center, radius_px } => {
            let [cx, cy] = [center.x, center.y].map(format_percent);
            view! { <circle class=class cx=cx cy=cy r=radius_px /> }.into_any()
        }
        Mark::Band { class, left, right } => {
            let [x, width] = [left, right - left].map(format_percent);
            view! { <rect class=class x=x width=width height="100%" /> }.into_any()
        }
    }
}
