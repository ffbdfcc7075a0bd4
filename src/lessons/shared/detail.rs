//! Detail as data, so that one view draws a token, a Card, a ledger or a workbench result.

use super::Specimen;
use crate::evidence::Check;
use crate::json::Json;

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
    /// The offer to open a token or a Card in the workbench.
    Sample(Specimen),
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

/// The members in which what was sent differs from what `signer` signed.
pub fn edits(signer: &str, signed: &Json, sent: &Json) -> Option<Block> {
    let added = sent.members().iter().filter(|(name, _)| signed.get(name).is_none());
    let changed =
        signed.members().iter().chain(added).filter(|(name, _)| signed.get(name) != sent.get(name));
    let shown =
        |object: &Json, name: &str| object.get(name).map_or("absent".into(), Json::to_string);
    let field = |(name, _): &(String, Json)| {
        let note = format!("When the {signer} signed, it was {}.", shown(signed, name));
        Field { flagged: true, ..Field::new(name, &shown(sent, name), &note) }
    };
    let fields: Vec<_> = changed.map(field).collect();
    (!fields.is_empty()).then(|| Block::Fields("Edited after signing".into(), fields))
}
