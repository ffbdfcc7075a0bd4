//! What the real libraries decide. `tests/interop/libraries.test.js` runs them to write
//! `libraries.json`, and fails when it is stale.

use super::Library;
use crate::json::Json;

/// The leeway of the exported code that the table was made with, in seconds.
pub const TABLE_LEEWAY: u32 = 30;

/// How one library decides the token lesson's eight tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryRow {
    /// The library's name.
    pub name: &'static str,
    /// The version that was run.
    pub version: String,
    /// All that it is given by default: `key, audience`.
    pub given: String,
    /// Whether it accepts Q1 to Q8 by default.
    pub by_default: [bool; 8],
    /// Whether it accepts Q1 to Q8 with the exported code.
    pub with_our_code: [bool; 8],
    /// The seconds that it forgives by default.
    pub default_leeway: i64,
    /// Whether it accepts a token at exactly `exp` + leeway.
    pub accepts_at_boundary: bool,
}

/// A row for each of [`Library::ALL`].
pub fn library_table() -> Vec<LibraryRow> {
    Library::ALL.into_iter().map(row).collect()
}

pub(super) fn row(library: Library) -> LibraryRow {
    let table = Json::parse(include_str!("libraries.json")).unwrap_or_default();
    let row = table.get(library.id()).unwrap_or(&Json::Null);
    let text = |name| row.text(name).unwrap_or_default();
    let accepted =
        |name| ['1', '2', '3', '4', '5', '6', '7', '8'].map(|digit| text(name).contains(digit));
    LibraryRow {
        name: library.name(),
        version: text("version").into(),
        given: text("given").into(),
        by_default: accepted("default"),
        with_our_code: accepted("exported"),
        default_leeway: row.get("leeway").and_then(Json::as_i64).unwrap_or_default(),
        accepts_at_boundary: text("boundary") == "accept",
    }
}
