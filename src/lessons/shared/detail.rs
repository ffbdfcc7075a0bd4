//! Detail as data, so that one view draws a token, a Card, a ledger or a workbench result.

use super::Sample;
use crate::evidence::Check;

/// A piece of detail. All of its text is shown as text, never as markup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    /// A paragraph.
    Text(String),
    /// A caption over named, annotated values.
    Fields(String, Vec<Field>),
    /// A caption over preformatted text that can be copied.
    Code(String, String),
    /// The same for a JWKS.
    Keys(String, String),
    /// A compact JWS, shown segment by segment, that can be copied.
    Token(String),
    /// The offer to open a token in the workbench.
    Sample(Sample),
    /// Checks with their evidence.
    Checks(Vec<Check>),
}

/// A named value and what it means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    /// A short name, shown in a fixed-width font.
    pub name: String,
    /// The value, shown in a fixed-width font.
    pub value: String,
    /// The explanation, which may be empty.
    pub note: String,
    /// Whether the reader should look here first.
    pub flagged: bool,
}

impl Field {
    /// A field that is not flagged.
    pub fn new(name: &str, value: &str, note: &str) -> Self {
        Self { name: name.into(), value: value.into(), note: note.into(), flagged: false }
    }
}
