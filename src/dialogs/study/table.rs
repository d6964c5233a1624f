//! The points of a study as a table, with each confidence interval drawn beside its mean.

use super::marks::{Mark, MarkLayer, create_point_marks, get_max_value};
use super::point_button::PointButton;
use crate::prelude::*;
use schedlab_chart::Point as Position;
use schedlab_engine::study::{Findings, Goal, Point, Verdict};
use std::ops::Range;
use std::sync::Arc;

/// The horizontal scale that the rows share.
#[derive(Clone, Copy)]
struct RowScale {
    max: f64,
    limit: Option<f64>,
}

impl RowScale {
    /// In a search the scale stays near the limit, and a distant miss is clipped.
    fn new(points: &[Point], limit: Option<f64>) -> Self {
        let max = match limit {
            Some(limit) if limit > 0.0 => get_max_value(points).clamp(1.25 * limit, 4.0 * limit),
            _ => get_max_value(points),
        };
        Self { max, limit }
    }

    fn project(self, value: f64, y: f64) -> Position {
        Position::new(if value > 0.0 { 100.0 * (value / self.max).min(1.0) } else { 0.0 }, y)
    }

    fn create_marks(self, point: &Point) -> Vec<Mark> {
        let create_limit_line = |limit| Mark::Line("limit", self.project(limit, 0.0), self.project(limit, 100.0));
        let mut marks = Vec::from_iter(self.limit.map(create_limit_line));
        if point.mean > Some(self.max) {
            marks.push(Mark::Text("beyond", Position::new(100.0, 50.0), "→".into()));
        } else {
            marks.extend(create_point_marks(point, |value| self.project(value, 50.0)));
        }
        marks
    }
}

#[component]
pub fn PointTable(
    findings: Arc<Findings>,
    /// The indexes of the points to show.
    rows: Range<usize>,
) -> impl IntoView {
    let points = &findings.points[rows];
    let limit = findings.spec.goal.as_ref().and_then(Goal::get_limit);
    let scale = RowScale::new(points, limit);
    let limit_label = limit.map(|limit| Mark::Text("goal", scale.project(limit, 100.0), findings.format_metric(limit)));
    let has_remarks = points.iter().any(|point| point.theory.is_some() || findings.format_remark(point).is_some());
    let remark_heading = match has_remarks {
        true => view! { <th scope="col">{if limit.is_some() { "Verdict" } else { "Notes" }}</th> }.into_any(),
        false => view! { <td /> }.into_any(),
    };
    let render_row = |point: &Point| view! { <PointRow findings=findings.clone() point=point.clone() scale /> };

    view! {
        <table class="study-table">
            <thead>
                <tr>
                    <th scope="col">{findings.format_setting_heading()}</th>
                    <th scope="col">{findings.format_metric_heading()}</th>
                    <td>
                        <MarkLayer marks=Vec::from_iter(limit_label) />
                    </td>
                    {remark_heading}
                </tr>
            </thead>
            <tbody>{points.iter().map(render_row).collect_view()}</tbody>
        </table>
    }
}

#[component]
fn PointRow(findings: Arc<Findings>, point: Point, scale: RowScale) -> impl IntoView {
    let class = match point.verdict {
        _ if findings.is_answer(&point) => "chosen",
        Some(Verdict::Meets) | None => "",
        Some(_) => "fails",
    };
    let mean = point.mean.map_or_else(|| "–".into(), |mean| findings.format_metric(mean));
    let render_aside = |text: String| view! { <span class="study-aside">{format!(" {text}")}</span> };

    view! {
        <tr class=class>
            <th scope="row">
                <PointButton axis=findings.spec.axis.clone() point=point.clone() label=point.label.clone() class="link" />
            </th>
            <td>
                <span>{mean}</span>
                {findings.format_interval(&point).map(render_aside)}
            </td>
            <td>
                <MarkLayer marks=scale.create_marks(&point) />
            </td>
            <td>
                <span>{findings.format_remark(&point)}</span>
                {findings.format_prediction(&point).map(render_aside)}
            </td>
        </tr>
    }
}
