//! Text in the JSON editor that does not parse yet.

use schedlab_engine::{Document, Problems};

/// Browsers' `<textarea>` becomes slow above this size.
pub const MAX_EDITOR_BYTES: usize = 300_000;

#[derive(Clone, PartialEq)]
pub struct Draft {
    pub text: String,
    /// Why `text` does not parse.
    pub problems: Problems,
    /// The document when the text stopped parsing. The sliders and the form may have edited it since.
    pub base: Document,
}

/// Parses JSON text that holds an object, which need not be a valid scenario.
pub fn parse_object(text: &str) -> Result<Document, Problems> {
    let document = Document::parse(text)?;
    if !document.abridged().is_object() {
        return Err(Problems::at_root("a scenario is a JSON object, in { }"));
    }
    Ok(document)
}
