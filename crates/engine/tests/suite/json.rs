//! Parsing and printing JSON.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use schedlab_engine::{Document, json};
use serde_json::{Value, json};

/// Pads `text` so that `Document::parse` stores its long lists as text.
fn pad_to_large_document(text: &str) -> String {
    format!("{text}{}", " ".repeat(100_000))
}

fn get_error(text: &str) -> String {
    let problems = json::parse(text).unwrap_err();
    assert_eq!(Document::parse(text).unwrap_err(), problems);
    problems.to_string()
}

#[test]
fn floats_round_trip_exactly() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let floats = (0..20_000).flat_map(|_| [f64::from_bits(random.random()), random.random()]);
    for float in floats.filter(|float| float.is_finite()).chain([0.18278294809473059, 1e16, 9.5e15]) {
        let text = json::number(float).to_string();
        assert!(!text.ends_with(".0"), "{text}");
        assert_eq!(json::parse(&text).unwrap().as_f64(), Some(float), "{text}");
    }
}

#[test]
fn integral_floats_equal_integers() {
    assert_eq!(json::parse("\u{feff}[1.0, 1e3, -0.0, 2.50]").unwrap(), json!([1, 1000, 0, 2.5]));
    assert_eq!(Document::from(json!({"a": [1.0]})).to_string(), r#"{"a":[1]}"#);
    assert_eq!(json::number(f64::NAN), Value::Null);
}

#[test]
fn pretty_output_keeps_short_containers_on_one_line() {
    let value = json!({"outages": [], "poll": {}, "sources": [
        {"name": "a", "trigger": {"every": 1.0}, "size": {"samples": [1, 2.5]}, "overlap": "prefer_old"},
        {"name": "b\n", "jobs": [{"size": 1}]},
    ]});
    let expected = r#"{
  "outages": [],
  "poll": {},
  "sources": [
    {
      "name": "a",
      "trigger": { "every": 1 },
      "size": { "samples": [1, 2.5] },
      "overlap": "prefer_old"
    },
    { "name": "b\n", "jobs": [{ "size": 1 }] }
  ]
}
"#;
    assert_eq!(json::to_pretty_string(&value), expected);
}

#[test]
fn mutated_documents_are_accepted_exactly_when_serde_json_accepts_them() {
    let original =
        r#"{"jobs": [1, -2.5e+3, 0.10, true, null, [], {"é\n": "\u00e9\ud83d\ude00\/\\\"😀", "other": {}}], "b": ""}"#;
    let insertions: Vec<_> = "{}[]\",:\\/ \n\t\0\u{c}-+.0189eEudDcnté".chars().collect();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut accepted_count = 0;
    for _ in 0..3_000 {
        let mut characters: Vec<_> = original.chars().collect();
        let index = random.random_range(0..characters.len());
        match random.random_range(0..7) {
            0 => characters.truncate(index),
            1 | 2 => drop(characters.remove(index)),
            _ => characters.insert(index, insertions[random.random_range(0..insertions.len())]),
        }
        let text = String::from_iter(characters);
        let expected = serde_json::from_str::<Value>(&text).ok().map(Document::from);
        assert_eq!(json::parse(&text).ok().map(Document::from), expected, "{text}");
        assert_eq!(Document::parse(&pad_to_large_document(&text)).ok(), expected, "{text}");
        accepted_count += u32::from(expected.is_some());
    }
    assert!((100..2_900).contains(&accepted_count), "{accepted_count}");
}

#[test]
fn nesting_is_limited_to_127_levels() {
    assert!(json::parse(&("[".repeat(127) + &"]".repeat(127))).is_ok());
    assert!(json::parse(&("[".repeat(128) + &"]".repeat(128))).is_err());
    assert!(Document::parse(&(r#"{"jobs":["#.repeat(100_000) + &"]}".repeat(100_000))).is_err());
}

#[test]
fn syntax_errors_have_a_line_and_a_column() {
    let long_list = format!("{{\"jobs\": [{}\n1 2]}}", "{\"size\": 1},".repeat(10_000));
    for (text, message) in [
        ("{\n  \"é\": 1\n  \"b\": 2}", "expected `,` or `}` at line 3, column 3"),
        ("{\"é\": [1,]}", "trailing comma at line 1, column 10"),
        ("{a: 1}", "expected a field name in double quotes at line 1, column 2"),
        ("[1e999]", "number out of range at line 1, column 6"),
        ("[\"a", "unexpected end of input at line 1, column 4"),
        ("{\n// why\n}", "comments are not allowed at line 2, column 1"),
        ("```json\n{}", "unexpected Markdown code fence at line 1, column 1"),
        (&long_list, "expected `,` or `]` at line 2, column 3"),
    ] {
        assert_eq!(get_error(text), format!("invalid JSON: {message}"));
    }
}

#[test]
fn a_duplicate_field_is_reported_with_its_path() {
    let text = r#"{"sources": [{}, {"jobs": [{}, {"size": {"mix": [{"of": 1, "\u006ff": 2}]}}]}]}"#;
    for text in [text, &pad_to_large_document(text)] {
        assert_eq!(get_error(text), "sources[1].jobs[1].size.mix[0].of: is a duplicate field");
    }
}

#[test]
fn only_jobs_and_samples_may_exceed_the_limit_on_values() {
    let list = format!("[{}0]", "0,".repeat(2_000_000));
    let problems = Document::parse(&format!(r#"{{"outages": {list}}}"#)).unwrap_err();
    assert_eq!(problems.0[0].message, "exceeds the limit of 2,000,000 JSON values outside `jobs` and `samples` lists");
    let document = Document::parse(&format!(r#"{{"samples": {list}}}"#)).unwrap();
    assert_eq!(document.get_list_length("samples"), Some(2_000_001));
    assert!(document.is_large());
    assert_eq!(document.to_preview().to_string(), r#"{"samples":[0]}"#);
}
