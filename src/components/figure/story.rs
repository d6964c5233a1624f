//! The selected job's story.

use super::Swatch;
use crate::components::{IconButton, icons};
use crate::player::use_player;
use crate::prelude::*;
use schedlab_chart::{ColorRole, format_job_time, get_job_color};
use schedlab_engine::{Time, explain};
use schedlab_player::{Action, VariantResult};

#[derive(Clone, PartialEq)]
struct JobStory {
    color: ColorRole,
    job_name: String,
    variant_label: String,
    events: Vec<StoryEvent>,
}

#[derive(Clone, PartialEq)]
struct StoryEvent {
    time: Time,
    time_label: String,
    text: String,
}

impl JobStory {
    fn new(VariantResult { label, run, .. }: &VariantResult, job_id: u32) -> Self {
        let create_event = |line: explain::StoryLine| StoryEvent {
            time: line.time,
            time_label: format_job_time(run, job_id, line.time),
            text: line.text,
        };
        Self {
            color: get_job_color(run, job_id),
            job_name: explain::format_job_name(run, job_id),
            variant_label: label.clone(),
            events: explain::story(run, job_id).into_iter().map(create_event).collect(),
        }
    }
}

#[component]
pub fn Story() -> impl IntoView {
    let player = use_player();
    let story = Memo::new(move |_| {
        let variant_index = player.selected_variant();
        Some(JobStory::new(player.results().get(variant_index)?, player.selected_job_id(variant_index)?))
    });

    let render_event = move |StoryEvent { time, time_label, text }| {
        let seek_to_event = move |_| {
            player.dispatch(Action::Pause);
            player.dispatch(Action::Seek(time));
        };
        view! {
            <button type="button" class="link" on:click=seek_to_event>{time_label}</button>
            <span>{text}</span>
        }
    };
    let render_story = move |JobStory { color, job_name, variant_label, events }| {
        view! {
            <div class="story-head">
                <Swatch color />
                <span class="name">{job_name}</span>
                <span class="note">{variant_label}</span>
                <IconButton label="Close the story" icon=icons::CROSS on_click=move || player.dispatch(Action::DeselectJob) />
            </div>
            <div class="story-lines">{events.into_iter().map(render_event).collect_view()}</div>
        }
    };

    view! { <div class="story" aria-live="polite">{move || story.get().map(render_story)}</div> }
}
