//! Evaluates `${{ … }}` expressions as they are in a scheduled run.

/// Bounds the recursion depth.
const MAX_EXPRESSION_BYTES: usize = 1_000;
/// Stands for a value that differs in every run. No YAML text contains it.
pub const UNIQUE_MARKER: &str = "\0";
/// A scheduled run is on the default branch, which is assumed to be named `main` or `master`.
const DEFAULT_BRANCH: &str = "main";

/// What the `github` context holds in one scheduled run.
#[derive(Clone, Copy)]
pub struct RunContext<'a> {
    pub workflow_name: &'a str,
    pub job_id: &'a str,
    pub cron: &'a str,
}

#[derive(Clone, PartialEq)]
enum Value {
    Boolean(bool),
    /// Null is the empty text.
    Text(String),
    /// The same non-empty text in every run, named by its property.
    Constant(String),
    Unknown,
}

impl Value {
    fn to_boolean(&self) -> Option<bool> {
        match self {
            Value::Boolean(value) => Some(*value),
            Value::Text(text) => Some(!text.is_empty()),
            Value::Constant(_) => Some(true),
            Value::Unknown => None,
        }
    }

    fn to_text(&self) -> Option<String> {
        match self {
            Value::Boolean(value) => Some(value.to_string()),
            Value::Text(text) | Value::Constant(text) => Some(text.clone()),
            Value::Unknown => None,
        }
    }
}

impl RunContext<'_> {
    /// Evaluates a condition, with or without `${{ }}` around it. Returns `None` if its value is unknown.
    pub fn evaluate_condition(self, condition: &str) -> Option<bool> {
        let expression = condition.trim().strip_prefix("${{").and_then(|text| text.strip_suffix("}}"));
        self.evaluate(expression.unwrap_or(condition))?.to_boolean()
    }

    /// Replaces each expression in `template` with its value. Returns `None` if one is unknown.
    pub fn expand_template(self, template: &str) -> Option<String> {
        let mut parts = template.split("${{");
        let mut expanded = parts.next()?.to_owned();
        for part in parts {
            let (expression, literal) = part.split_once("}}")?;
            expanded += &self.evaluate(expression)?.to_text()?;
            expanded += literal;
        }
        Some(expanded)
    }

    fn evaluate(self, expression: &str) -> Option<Value> {
        if expression.len() > MAX_EXPRESSION_BYTES {
            return None;
        }
        let mut parser = Parser { input: expression, context: self };
        parser.parse_or().filter(|_| parser.input.trim().is_empty())
    }

    fn get_property(self, path: &str) -> Value {
        let text = |text: &str| Value::Text(text.into());
        match path {
            "true" | "false" => Value::Boolean(path == "true"),
            "github.event_name" => text("schedule"),
            "github.event.schedule" => text(self.cron),
            "github.workflow" => text(self.workflow_name),
            "github.workflow_ref" => Value::Constant(self.workflow_name.into()),
            "github.job" => text(self.job_id),
            "github.ref" => text(&format!("refs/heads/{DEFAULT_BRANCH}")),
            "github.ref_name" | "github.event.repository.default_branch" => text(DEFAULT_BRANCH),
            "github.run_id" | "github.run_number" => text(UNIQUE_MARKER),
            "github.repository" | "github.repository_owner" | "github.sha" | "github.actor" => {
                Value::Constant(path.into())
            }
            _ if path.starts_with("github.event.repository.") => Value::Unknown,
            "null" | "github.head_ref" | "github.base_ref" => text(""),
            _ if path.starts_with("github.event.") || path.starts_with("inputs.") => text(""),
            _ if path.starts_with("matrix.") => Value::Constant(path.into()),
            _ => Value::Unknown,
        }
    }
}

/// Each `parse_` method consumes a prefix of `input`, and returns `None` for a syntax error.
struct Parser<'a> {
    input: &'a str,
    context: RunContext<'a>,
}

impl Parser<'_> {
    fn consume(&mut self, token: &str) -> bool {
        self.input.trim_start().strip_prefix(token).map(|remaining| self.input = remaining).is_some()
    }

    fn parse_or(&mut self) -> Option<Value> {
        let left = self.parse_and()?;
        if self.consume("||") { Some(select_operand(left, self.parse_or()?, true)) } else { Some(left) }
    }

    fn parse_and(&mut self) -> Option<Value> {
        let left = self.parse_comparison()?;
        if self.consume("&&") { Some(select_operand(left, self.parse_and()?, false)) } else { Some(left) }
    }

    fn parse_comparison(&mut self) -> Option<Value> {
        let left = self.parse_operand()?;
        let Some(operator) = ["==", "!="].into_iter().find(|operator| self.consume(operator)) else {
            return Some(left);
        };
        let is_equal = match (left, self.parse_operand()?) {
            (Value::Text(left), Value::Text(right)) => normalize_text(&left) == normalize_text(&right),
            (Value::Boolean(left), Value::Boolean(right)) => left == right,
            (Value::Text(text), Value::Boolean(value)) if text.is_empty() => !value,
            // Such a test keeps a workflow from running in forks.
            (Value::Constant(property), Value::Text(_)) if property.starts_with("github.repository") => true,
            _ => return Some(Value::Unknown),
        };
        Some(Value::Boolean(is_equal == (operator == "==")))
    }

    fn parse_operand(&mut self) -> Option<Value> {
        if self.consume("!") {
            return Some(self.parse_operand()?.to_boolean().map_or(Value::Unknown, |value| Value::Boolean(!value)));
        }
        if self.consume("(") {
            return self.parse_or().filter(|_| self.consume(")"));
        }
        if self.consume("'") {
            let (text, remaining) = self.input.split_once('\'')?;
            self.input = remaining;
            return Some(Value::Text(text.into()));
        }
        let input = self.input.trim_start();
        let length = input.find(|c: char| !c.is_ascii_alphanumeric() && !"._-*".contains(c)).unwrap_or(input.len());
        let (name, remaining) = input.split_at(length);
        self.input = remaining;
        if name.is_empty() {
            return None;
        }
        if !self.consume("(") {
            return Some(self.context.get_property(name));
        }
        let mut arguments = Vec::new();
        while !self.consume(")") {
            arguments.push(self.parse_or()?);
            self.consume(",");
        }
        Some(call_function(name, &arguments))
    }
}

/// `||` and `&&` return `left` if its truth value is `short_circuit_value`, and otherwise `right`.
fn select_operand(left: Value, right: Value, short_circuit_value: bool) -> Value {
    match left.to_boolean() {
        Some(value) if value == short_circuit_value => left,
        Some(_) => right,
        None if right == Value::Boolean(short_circuit_value) => right,
        None => Value::Unknown,
    }
}

fn call_function(name: &str, arguments: &[Value]) -> Value {
    match (name, arguments) {
        ("always" | "success", []) => Value::Boolean(true),
        ("failure" | "cancelled", []) => Value::Boolean(false),
        ("contains" | "startsWith" | "endsWith", [Value::Text(text), Value::Text(part)]) => {
            let (text, part) = (normalize_text(text), normalize_text(part));
            Value::Boolean(match name {
                "contains" => text.contains(&part),
                "startsWith" => text.starts_with(&part),
                _ => text.ends_with(&part),
            })
        }
        ("format", [Value::Text(template), values @ ..]) => {
            let formatted = values.iter().enumerate().try_fold(template.clone(), |text, (index, value)| {
                let text = text.replace(&format!("{{{index}}}"), &value.to_text()?);
                (text.len() <= MAX_EXPRESSION_BYTES).then_some(text)
            });
            formatted.map_or(Value::Unknown, Value::Text)
        }
        _ => Value::Unknown,
    }
}

/// GitHub compares text without regard to case.
fn normalize_text(text: &str) -> String {
    text.to_lowercase().replace("master", DEFAULT_BRANCH)
}
