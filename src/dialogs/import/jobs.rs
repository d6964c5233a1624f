//! The report for a table of jobs, and the options of its reader.

use super::choices::ChoiceSelect;
use super::columns::ColumnList;
use super::inline_input::InlineInput;
use super::session::ImportSession;
use crate::browser::task::TaskSlot;
use crate::browser::timers::yield_to_browser;
use crate::components::{Labeled, ProblemList};
use crate::dialogs::bullet_list::BulletList;
use crate::dialogs::deferred::use_deferred_action;
use crate::dialogs::use_dialogs;
use crate::player::use_player;
use crate::prelude::*;
use schedlab_engine::Problems;
use schedlab_engine::text::format_count;
use schedlab_import::{DateOrder, DecimalMark, Mode};
use schedlab_player::FigureOptions;

const DATE_ORDERS: [(Option<DateOrder>, &str); 4] = [
    (None, "as found"),
    (Some(DateOrder::DayFirst), "day first"),
    (Some(DateOrder::MonthFirst), "month first"),
    (Some(DateOrder::YearFirst), "year first"),
];
const DECIMAL_MARKS: [(Option<DecimalMark>, &str); 3] =
    [(None, "as found"), (Some(DecimalMark::Point), "point: 1.5"), (Some(DecimalMark::Comma), "comma: 1,5")];
const MODES: [(Mode, &str); 2] = [(Mode::Replay, "Replay the jobs as they came"), (Mode::Draw, "Draw sizes from them")];

#[component]
pub fn JobsReport(session: ImportSession) -> impl IntoView {
    let problems = session.select_report(|report| Problems(report.get_labeled_problems()));
    let has_columns = session.select_report(|report| !report.columns.is_empty());
    let notes = session.select_report(|report| report.notes.clone());
    let job_count = session.select_report(|report| report.job_count);
    let get_status = move || match job_count.get() {
        _ if session.is_pending() => "Reading…".into(),
        0 => String::new(),
        job_count => format_count(job_count as u32, "job"),
    };

    view! {
        <ProblemList problems />
        <SkipRowsCheckbox session />
        <Show when=move || has_columns.get()>
            <ColumnList session />
            <TableFields session />
            <ModeSentence session />
        </Show>
        {move || view! { <BulletList class="note" items=notes.get() /> }}
        <div class="dialog-actions">
            <p role="status">{get_status}</p>
            <OpenButton session />
        </div>
    }
}

#[component]
fn OpenButton(session: ImportSession) -> impl IntoView {
    let player = use_player();
    let dialogs = use_dialogs();
    let open_task = TaskSlot::new();
    let open_scenario = move || {
        let Some(scenario) = session.get_scenario() else { return };
        // For a large log, each step gets a browser task of its own.
        open_task.spawn(|_| async move {
            yield_to_browser().await;
            let Ok(document) = scenario.decode() else { return };
            yield_to_browser().await;
            player.open(document, FigureOptions::default());
            dialogs.close();
        });
    };
    let request_open = use_deferred_action(move || session.is_pending(), open_scenario);

    view! {
        <button
            type="button"
            class="primary"
            aria-disabled=move || session.get_scenario().is_none().to_string()
            on:click=move |_| request_open()
        >
            "Open"
        </button>
    }
}

/// Appears when a row is invalid, and stays once the user has used it.
#[component]
fn SkipRowsCheckbox(session: ImportSession) -> impl IntoView {
    let settings = session.form.settings;
    let has_invalid_rows = session.select_report(|report| report.has_invalid_rows());
    let get_choice = move || settings.read().table.skip_bad_rows;

    view! {
        <Show when=move || has_invalid_rows.get() || get_choice().is_some()>
            <label class="import-skip">
                <input
                    type="checkbox"
                    prop:checked=move || get_choice() == Some(true)
                    on:change=move |event| settings.write().table.skip_bad_rows = Some(event_target_checked(&event))
                />
                "Leave out the rows that cannot be read"
            </label>
        </Show>
    }
}

#[component]
fn TableFields(session: ImportSession) -> impl IntoView {
    let settings = session.form.settings;
    let has_date_problem = session.select_report(|report| report.has_problem_at("date_order"));
    let has_decimal_problem = session.select_report(|report| report.has_problem_at("decimal_mark"));
    let has_zone_problem = session.select_report(|report| report.has_problem_at("time_zone"));

    view! {
        <div class="import-fields">
            <div class:wrong=has_date_problem>
                <Labeled label="Dates">
                    <ChoiceSelect
                        label="Dates"
                        choices=DATE_ORDERS.to_vec()
                        value=Signal::derive(move || settings.read().table.date_order)
                        on_change=move |date_order| settings.write().table.date_order = date_order
                    />
                </Labeled>
            </div>
            <div class:wrong=has_decimal_problem>
                <Labeled label="Decimal mark">
                    <ChoiceSelect
                        label="Decimal mark"
                        choices=DECIMAL_MARKS.to_vec()
                        value=Signal::derive(move || settings.read().table.decimal_mark)
                        on_change=move |decimal_mark| settings.write().table.decimal_mark = decimal_mark
                    />
                </Labeled>
            </div>
            <div class:wrong=has_zone_problem>
                <Labeled label="Time zone">
                    <InlineInput
                        label="Time zone"
                        placeholder="as found"
                        value=move || settings.read().table.time_zone.clone()
                        on_input=move |text: String| settings.write().table.time_zone = text
                    />
                </Labeled>
            </div>
            <Labeled label="Workers">
                <InlineInput
                    label="Workers"
                    placeholder="as found"
                    value=move || settings.read().workers.clone()
                    on_input=move |text: String| settings.write().workers = text
                />
            </Labeled>
        </div>
    }
}

#[component]
fn ModeSentence(session: ImportSession) -> impl IntoView {
    let settings = session.form.settings;
    let mode = Signal::derive(move || settings.read().mode);

    view! {
        <div class="import-sentence">
            <ChoiceSelect
                label="Arrivals"
                choices=MODES.to_vec()
                value=mode
                on_change=move |mode| settings.write().mode = mode
            />
            <Show when=move || mode.get() == Mode::Draw>
                " "
                <div class="import-clause">
                    "at a load of "
                    <InlineInput
                        label="Load, in percent"
                        placeholder="80"
                        value=move || settings.read().load_percent.clone()
                        on_input=move |text: String| settings.write().load_percent = text
                    />
                    " %"
                </div>
            </Show>
        </div>
    }
}
