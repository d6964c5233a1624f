//! An exercise in print: a page to fill in, and the answer key on the next page.

use super::decision_table::DecisionTable;
use super::gantt_chart::GanttChart;
use super::job_table::{JobTable, TimeTable};
use crate::components::Table;
use crate::prelude::*;
use schedlab_engine::time::SECOND;
use schedlab_teaching::exercise::{Exercise, ExerciseProblem, Mode};
use schedlab_teaching::solution::{Decision, Solution, TimeCell, format_time};
use std::sync::Arc;

/// The time units on one line of the grid where the learner draws the chart.
const UNITS_PER_LINE: i64 = 25;

/// The chart, the times and the decisions.
#[component]
pub fn AnswerKey(solution: Arc<Solution>) -> impl IntoView {
    let decisions = solution.list_decisions();

    view! {
        <GanttChart solution=solution.clone() />
        <TimeTable solution=solution.clone() />
        <DecisionTable solution decisions />
    }
}

/// Follows the exercise's statement. The style sheet shows it only in print.
#[component]
pub fn Worksheet(exercise: Exercise, problem: Arc<ExerciseProblem>) -> impl IntoView {
    let solution = problem.solution.clone();
    let (instruction, blank_table) = match exercise.mode {
        Mode::Times => ("fill in the times", render_blank_times(solution.clone()).into_any()),
        Mode::Decisions => {
            ("say which job runs at each of these times", render_blank_decisions(&problem.questions).into_any())
        }
    };
    let line_starts = (0..solution.get_end_time() / SECOND).step_by(UNITS_PER_LINE as usize);
    let caption = format!("Schedlab exercise {exercise}");

    view! {
        <div class="on-paper">
            <p class="prompt">{format!("Draw the Gantt chart, then {instruction}.")}</p>
            <div class="textbook grid">{line_starts.map(render_grid_line).collect_view()}</div>
            <div class="blanks">{blank_table}</div>
            <p class="caption">{caption.clone()}</p>
            <div class="answer-key">
                <h2>"Answer key"</h2>
                <p class="caption">{caption}</p>
                <AnswerKey solution />
            </div>
        </div>
    }
}

fn render_grid_line(start: i64) -> impl IntoView {
    let end = start + UNITS_PER_LINE;
    let cells = (start..=end).map(|time| {
        view! {
            <div class=if time < end { "box" } else { "slack" }>
                <span class="number">{time}</span>
            </div>
        }
    });

    view! { <div class="strip">{cells.collect_view()}</div> }
}

fn render_blank_times(solution: Arc<Solution>) -> impl IntoView {
    view! { <JobTable solution render_time=|_: TimeCell| ().into_any() means=Default::default() /> }
}

fn render_blank_decisions(questions: &[Decision]) -> impl IntoView + use<> {
    let columns = ["Time", "Ready", "Runs", "Why"].map(String::from).to_vec();
    let rows = questions.iter().map(|question| {
        view! {
            <tr>
                <th scope="row">{format_time(question.time)}</th>
                <td />
                <td />
                <td />
            </tr>
        }
    });
    let rows = rows.collect_view();

    view! {
        <Table label="Decisions" columns>
            {rows}
        </Table>
    }
}
