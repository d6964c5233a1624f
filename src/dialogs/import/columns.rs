//! How each column of a table was read, with controls to correct it.

use super::choices::ChoiceSelect;
use super::session::ImportSession;
use crate::prelude::*;
use schedlab_import::{Role, Unit};

const ROLES: [(Role, &str); 13] = [
    (Role::Name, "Name"),
    (Role::Source, "Source or queue"),
    (Role::Arrival, "Arrival"),
    (Role::Start, "Start"),
    (Role::Finish, "Finish"),
    (Role::Size, "Run time"),
    (Role::Bursts, "CPU and I/O bursts"),
    (Role::Date, "Date"),
    (Role::Priority, "Priority"),
    (Role::Deadline, "Deadline"),
    (Role::RelativeDeadline, "Relative deadline"),
    (Role::Tickets, "Tickets"),
    (Role::Ignore, "Not used"),
];
const UNITS: [(Option<Unit>, &str); 9] = [
    (None, "as written"),
    (Some(Unit::Nanoseconds), "nanoseconds"),
    (Some(Unit::Microseconds), "microseconds"),
    (Some(Unit::Milliseconds), "milliseconds"),
    (Some(Unit::Seconds), "seconds"),
    (Some(Unit::Minutes), "minutes"),
    (Some(Unit::Hours), "hours"),
    (Some(Unit::Days), "days"),
    (Some(Unit::Weeks), "weeks"),
];

#[component]
pub fn ColumnList(session: ImportSession) -> impl IntoView {
    let column_count = session.select_report(|report| report.columns.len());
    view! {
        <div class="import-columns">
            <For each=move || 0..column_count.get() key=|&index| index let:index>
                <ColumnRow session index />
            </For>
        </div>
        <ConfirmRolesButton session />
    }
}

/// Accepts the roles that the reader guessed, which a drop-down list cannot do because they are already selected.
#[component]
fn ConfirmRolesButton(session: ImportSession) -> impl IntoView {
    let guessed_roles = session.select_report(|report| {
        let guessed_columns = report.columns.iter().enumerate().filter(|(_, column)| column.is_guessed);
        guessed_columns.map(|(index, column)| (index, column.role)).collect::<Vec<_>>()
    });
    let confirm_roles = move |_| {
        let roles = guessed_roles.get_untracked();
        let mut settings = session.form.settings.write();
        for (index, role) in roles {
            settings.table.column_mut(index).role.get_or_insert(role);
        }
    };

    view! {
        <Show when=move || !guessed_roles.read().is_empty()>
            <div class="row">
                <button type="button" on:click=confirm_roles>
                    "Use these roles"
                </button>
            </div>
        </Show>
    }
}

#[component]
fn ColumnRow(session: ImportSession, index: usize) -> impl IntoView {
    let settings = session.form.settings;
    let column = session.select_report(move |report| report.columns.get(index).cloned());
    let has_problem = session.select_report(move |report| {
        report.has_problem_at(&format!("columns[{index}]"))
            || report.columns.get(index).is_some_and(|column| column.is_guessed)
    });
    let get_header = move || column.get().map(|column| column.header).unwrap_or_default();
    let get_samples = move || column.get().map(|column| column.samples.join(" · "));

    // A choice is shown at once, before the report that confirms it.
    let get_choice = move || settings.read().table.columns.get(index).copied().unwrap_or_default();
    let role = Signal::derive(move || get_choice().role.or_else(|| Some(column.get()?.role)).unwrap_or(Role::Ignore));
    let unit = Signal::derive(move || get_choice().unit.or_else(|| column.get()?.unit));

    view! {
        <div class="import-column" class:wrong=has_problem class:unused=move || role.get() == Role::Ignore>
            <div>
                <span>{get_header}</span>
                <p class="note">{get_samples}</p>
            </div>
            <ChoiceSelect
                label=move || format!("Role of {}", get_header())
                choices=ROLES.to_vec()
                value=role
                on_change=move |role| settings.write().table.column_mut(index).role = Some(role)
            />
            <Show when=move || role.get().is_time()>
                <ChoiceSelect
                    label=move || format!("Unit of {}", get_header())
                    choices=UNITS.to_vec()
                    value=unit
                    on_change=move |unit| settings.write().table.column_mut(index).unit = unit
                />
            </Show>
        </div>
    }
}
