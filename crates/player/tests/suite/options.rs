//! Reading a figure's options.

use crate::harness::parse_options;
use schedlab_chart::View;
use schedlab_player::{FigureOptions, format_window};
use serde_json::json;

#[test]
fn views_are_in_stacking_order() {
    let views = parse_options(json!({"views": "table, gantt gantt"})).views;
    assert_eq!(views, Some(vec![View::Gantt, View::Table]));
}

#[test]
fn a_window_survives_formatting() {
    let window = parse_options(json!({"window": "90s 2h"})).window;
    assert_eq!(parse_options(json!({"window": format_window(window.unwrap())})).window, window);
}

#[test]
fn a_problem_names_the_option_and_the_value() {
    let cases = [
        (json!({"controls": "wrkers"}), "controls: \"wrkers\" is not a setting"),
        (json!({"views": "constructor"}), "views: \"constructor\" is not one of sentence, queue, "),
        (json!({"compare": "workers=1,2,3,4,5"}), "compare: needs two to four values, as in workers=a,b, but has 5"),
        (json!({"compare": "sizes=constant,wide"}), "compare: the `sizes` value \"wide\" is not one of constant, "),
        (json!({"compare": [{"set": {}}]}), "compare: each variant requires a string `label`"),
        (json!({"window": "3h"}), "window: must be two durations, such as \"2h 3h\", but has 1"),
        (json!({"window": "3h 2h"}), "window: the end \"2h\" must be after the start \"3h\""),
        (json!({"playhead": true}), "playhead: must be a duration, such as \"90s\", but is \"true\""),
    ];
    for (options, expected_start) in cases {
        let message = FigureOptions::from_json(&options).unwrap_err().to_string();
        assert!(message.starts_with(expected_start), "{message}");
    }
}

#[test]
fn a_path_deeper_than_any_scenario_is_rejected() {
    let compare = format!("size{}=1", ".per_copy".repeat(100_000));
    assert!(FigureOptions::from_json(&json!({"compare": compare})).is_err());
}
