//! A lesson's text: plain text with `*emphasis*`, `` `code` ``, `[links](https://…)` and `{placeholders}`.
//! It is never interpreted as HTML.

use super::{Placeholder, RunSet, Scope};

const MAX_PARAGRAPH_BYTES: usize = 4_000;
const ESCAPABLE_CHARACTERS: [char; 5] = ['\\', '*', '`', '[', '{'];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub paragraphs: Vec<Vec<Span>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Span {
    Plain(String),
    Emphasis(String),
    Code(String),
    /// The scheme of `url` is http or https.
    Link {
        text: String,
        url: String,
    },
    Placeholder(Placeholder),
}

/// A span and the text that follows it, or `None` if the opening character is plain text.
type SpanResult<'a> = Result<Option<(Span, &'a str)>, String>;

impl Text {
    pub fn is_empty(&self) -> bool {
        self.paragraphs.is_empty()
    }

    pub fn iter_placeholders(&self) -> impl Iterator<Item = &Placeholder> {
        self.paragraphs.iter().flatten().filter_map(|span| match span {
            Span::Placeholder(placeholder) => Some(placeholder),
            _ => None,
        })
    }

    /// The text without markup, with one line for each paragraph.
    pub fn to_plain_text(&self, runs: &RunSet) -> String {
        let format_span = |span: &Span| match span {
            Span::Plain(text) | Span::Emphasis(text) | Span::Code(text) | Span::Link { text, .. } => text.clone(),
            Span::Placeholder(placeholder) => placeholder.format_value(runs),
        };
        let lines: Vec<String> = self.paragraphs.iter().map(|spans| spans.iter().map(format_span).collect()).collect();
        lines.join("\n")
    }
}

pub(super) fn parse_paragraph(text: &str, scope: &Scope) -> Result<Vec<Span>, String> {
    if text.len() > MAX_PARAGRAPH_BYTES {
        return Err("is longer than the limit of 4,000 bytes; make it a list of paragraphs".into());
    }
    let mut spans = Vec::new();
    let mut characters = text.chars();
    while let Some(mut character) = characters.next() {
        let rest = characters.as_str();
        let markup = match character {
            '{' => parse_placeholder(rest, scope)?,
            '`' => rest.split_once('`').map(|(code, rest)| (Span::Code(code.into()), rest)),
            '*' => parse_emphasis(rest)?,
            '[' => parse_link(rest)?,
            _ => None,
        };
        if let Some((span, rest)) = markup {
            spans.push(span);
            characters = rest.chars();
            continue;
        }
        if character == '\\' && rest.starts_with(ESCAPABLE_CHARACTERS) {
            character = characters.next().unwrap_or(character);
        }
        match spans.last_mut() {
            Some(Span::Plain(plain)) => plain.push(character),
            _ => spans.push(Span::Plain(character.into())),
        }
    }
    Ok(spans)
}

fn parse_placeholder<'a>(text: &'a str, scope: &Scope) -> SpanResult<'a> {
    let (content, rest) = text.split_once('}').ok_or(r"has a { with no }; for a plain brace write \\{")?;
    let placeholder = Placeholder::parse(content, scope).map_err(|cause| format!("{{{content}}}: {cause}"))?;
    Ok(Some((Span::Placeholder(placeholder), rest)))
}

/// Markdown's double asterisks mean the same as single ones. An asterisk beside a space, as in `2 * 3 * 4`, is plain.
fn parse_emphasis(text: &str) -> SpanResult<'_> {
    let (text, delimiter) = text.strip_prefix('*').map_or((text, "*"), |text| (text, "**"));
    let Some((content, rest)) = text.split_once(delimiter) else { return Ok(None) };
    if content.is_empty() || content.trim() != content {
        return Ok(None);
    }
    if content.contains('{') {
        return Err("a placeholder is not allowed inside emphasis".into());
    }
    Ok(Some((Span::Emphasis(content.into()), rest)))
}

fn parse_link(text: &str) -> SpanResult<'_> {
    let Some((label, rest)) = text.split_once(']') else { return Ok(None) };
    let Some((url, rest)) = rest.strip_prefix('(').and_then(|rest| rest.split_once(')')) else { return Ok(None) };
    if !url.starts_with("https://") && !url.starts_with("http://") {
        return Err("a link's URL must begin with https:// or http://".into());
    }
    Ok(Some((Span::Link { text: label.into(), url: url.into() }, rest)))
}
