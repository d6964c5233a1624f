//! A three-way merge of documents, for JSON text that was edited while the sliders also edited its document.

use schedlab_engine::Document;
use serde_json::Value;

/// Returns `target` with the changes from `base` to `current`. Where both change a value, `target` wins.
pub fn merge_documents(target: Document, base: &Document, current: &Document) -> Document {
    // Expanding a large document would block the page.
    if current == base || [&target, base, current].iter().any(|document| document.is_large()) {
        return target;
    }
    let mut merged = target.to_value();
    merge_value(&mut merged, &base.to_value(), &current.to_value());
    merged.into()
}

fn merge_value(target: &mut Value, base: &Value, current: &Value) {
    match (target, base, current) {
        (target, ..) if target == base => *target = current.clone(),
        (Value::Object(target), Value::Object(base), Value::Object(current)) => {
            target.retain(|name, value| current.contains_key(name) || base.get(name) != Some(value));
            for (name, current_value) in current {
                match (target.get_mut(name), base.get(name)) {
                    (Some(target_value), Some(base_value)) => merge_value(target_value, base_value, current_value),
                    (None, None) => _ = target.insert(name.clone(), current_value.clone()),
                    _ => {}
                }
            }
        }
        // Items correspond by index only if none was added or removed.
        (Value::Array(target), Value::Array(base), Value::Array(current))
            if target.len() == base.len() && current.len() == base.len() =>
        {
            for (index, target_item) in target.iter_mut().enumerate() {
                merge_value(target_item, &base[index], &current[index]);
            }
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn merge_json(target: Value, base: Value, current: Value) -> Value {
        merge_documents(target.into(), &base.into(), &current.into()).to_value()
    }

    #[test]
    fn changes_to_different_fields_are_combined() {
        let base = json!({"workers": 1, "seed": 1, "duration": 60, "sources": [{"size": 1, "jitter": 5}]});
        let target = json!({"workers": 1, "duration": 60, "sources": [{"size": 2, "jitter": 5}]});
        let current = json!({"workers": 3, "seed": 1, "sources": [{"size": 1, "overlap": "wait"}]});
        let expected = json!({"workers": 3, "sources": [{"size": 2, "overlap": "wait"}]});
        assert_eq!(merge_json(target, base, current), expected);
    }

    #[test]
    fn the_target_wins_a_conflict() {
        let base = json!({"workers": 1, "seed": 1, "duration": 60});
        let target = json!({"workers": 2, "seed": 2, "order": "sjf"});
        let current = json!({"workers": 3, "duration": 90, "order": "lifo"});
        assert_eq!(merge_json(target.clone(), base, current), target);
    }

    #[test]
    fn lists_of_different_lengths_are_not_merged_by_index() {
        let base = json!({"sources": [{"name": "a"}, {"name": "b"}]});
        let target = json!({"sources": [{"name": "b"}]});
        let current = json!({"sources": [{"name": "a", "jitter": 5}, {"name": "b"}]});
        assert_eq!(merge_json(target.clone(), base, current), target);
    }
}
