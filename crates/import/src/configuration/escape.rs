//! Makes a source's name safe to put in configuration.

use serde_json::Value;

/// The longest name that a CronJob may have.
const MAX_SLUG_LENGTH: usize = 52;

/// A form of `name` that is valid as a Kubernetes name, a file name and a shell word.
pub fn to_slug(name: &str) -> String {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("-").to_ascii_lowercase();
    slug.truncate(MAX_SLUG_LENGTH);
    if slug.is_empty() { "job".into() } else { slug.trim_end_matches('-').into() }
}

/// A quoted YAML string on one line, with no `${{` for GitHub to evaluate.
pub fn to_yaml_string(text: &str) -> String {
    let is_invalid_in_yaml =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}');
    // A JSON string is also a YAML string.
    Value::from(text.replace(is_invalid_in_yaml, " ").replace("${{", "$ {{")).to_string()
}
