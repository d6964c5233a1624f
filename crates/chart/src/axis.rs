//! The time axis, labeled with elapsed times or with dates and clock times.

use crate::format::uses_calendar;
use crate::text::estimate_text_width;
use crate::ticks::{get_tick_step, get_tick_times};
use crate::{ColorRole, Drawing, Point, Projection, Rect, Size, TextAnchor, TimeWindow};
use schedlab_engine::calendar::LocalTime;
use schedlab_engine::time::{DAY, HOUR, format_duration};
use schedlab_engine::{Run, Time};

pub const AXIS_HEIGHT: f64 = 20.0;
const TICK_LENGTH: f64 = 4.0;
const LABEL_Y: f64 = 13.0;
const MIN_LABEL_GAP: f64 = 8.0;

pub fn draw_time_axis(run: &Run, window: TimeWindow, size: Size) -> Drawing {
    let projection = Projection::new(window, size);
    let is_calendar_axis = uses_calendar(run);
    let step = get_tick_step(projection);
    let mut drawing = Drawing::default();
    drawing.add_rect(Rect { height: 1.0, ..projection.bounds }, ColorRole::Muted.with_opacity(0.5));

    let mut min_label_left = 0.0;
    for time in get_tick_times(run, projection) {
        let x = projection.time_to_x(time);
        drawing.add_rect(Rect::new(x - 0.5, 0.0, 1.0, TICK_LENGTH), ColorRole::Muted.with_opacity(0.7));

        let label = if is_calendar_axis {
            format_calendar_tick(run.calendar.to_local_time(time), window)
        } else {
            format_elapsed_tick(time, step, window)
        };
        let half_width = estimate_text_width(&label) / 2.0;
        let center_x = x.min(size.width - half_width - 2.0);
        if center_x - half_width >= min_label_left {
            drawing.add_label(Point::new(center_x, LABEL_Y), &label, TextAnchor::Middle);
            min_label_left = center_x + half_width + MIN_LABEL_GAP;
        }
    }
    drawing
}

fn format_elapsed_tick(time: Time, step: Time, window: TimeWindow) -> String {
    if time == 0 {
        "0".into()
    } else if step >= DAY {
        format!("{}d", time / DAY)
    } else if step >= HOUR && window.end <= 4 * DAY {
        format!("{}h", time / HOUR)
    } else {
        format_duration(time)
    }
}

fn format_calendar_tick(local_time: LocalTime, window: TimeWindow) -> String {
    if window.duration() > 400 * DAY {
        // Over several years, the year replaces the weekday.
        let year = local_time.to_date().year;
        format!("{} {year}", &local_time.format_day()["Mon ".len()..])
    } else if local_time.time_of_day() == 0 {
        local_time.format_day()
    } else {
        local_time.format_clock()
    }
}
