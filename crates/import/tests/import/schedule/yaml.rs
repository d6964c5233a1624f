//! YAML syntax errors and parser limits.

use super::*;

#[test]
fn yaml_that_would_exhaust_memory_or_the_stack_is_rejected() {
    let levels = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1));
    let long_text = format!("a: &a {}\nb: [{}]", "x".repeat(1_000_000), "*a,".repeat(90));
    let nested_aliases = format!("a0: &a0 [x]\n{}", levels.collect::<String>());
    for text in [nested_aliases, long_text, format!("a: {}", "[".repeat(100_000)), "- ".repeat(100_000)] {
        let problems = read_schedule(&text, &Default::default()).unwrap_err();
        assert!(problems[0].message.contains("YAML cannot be read"), "{problems:?}");
    }
}

#[test]
fn an_exceeded_limit_is_described_without_parser_internals() {
    let aliases = (1..40).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1));
    for (text, expected_cause) in [
        ("---\na: 1\n".repeat(1_025), "it exceeds the limit of 1,024 documents"),
        (format!("a: {}{}", "[".repeat(65), "]".repeat(65)), "it exceeds the limit of 64 levels of nesting"),
        (
            format!("a0: &a0 {}\n{}", "x".repeat(10_000), aliases.collect::<String>()),
            "it has too many anchors and aliases, or they expand to too much data",
        ),
    ] {
        let problems = read_schedule(&text, &Default::default()).unwrap_err();
        assert_eq!(problems[0].message, format!("The YAML cannot be read: {expected_cause}."));
    }
}

#[test]
fn a_syntax_error_is_reported_with_its_line_number() {
    assert_rejected("kind: CronJob\nkind: Job", "line 2", "duplicate mapping key `kind`");
}
