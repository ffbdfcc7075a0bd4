//! The JSON Canonicalization Scheme, [RFC 8785](https://www.rfc-editor.org/rfc/rfc8785).

use super::Json;
use crate::words::{quoted, shortened};
use lexical_parse_float::FromLexical;
use std::collections::BinaryHeap;

impl Json {
    /// The value in canonical form, or a sentence that says why it has none.
    pub fn canonical(&self) -> Result<String, String> {
        Ok(ordered(self)?.to_string())
    }
}

fn ordered(value: &Json) -> Result<Json, String> {
    Ok(match value {
        Json::Number(written) => Json::Number(number(written)?),
        Json::Array(items) => Json::Array(items.iter().map(ordered).collect::<Result<_, _>>()?),
        Json::Object(members) => Json::Object(ordered_members(members)?),
        other => other.clone(),
    })
}

/// §3.2.3 orders names by their UTF-16 code units.
fn ordered_members(members: &[(String, Json)]) -> Result<Vec<(String, Json)>, String> {
    let units = members.iter().map(|(name, _)| name.encode_utf16().collect::<Vec<_>>());
    let mut sorted: Vec<(String, Json)> = Vec::with_capacity(members.len());
    for (_, place) in units.zip(0..).collect::<BinaryHeap<(_, usize)>>().into_sorted_vec() {
        let (name, value) = &members[place];
        if sorted.last().is_some_and(|(before, _)| before == name) {
            return Err(format!("The member {} appears twice.", quoted(name)));
        }
        sorted.push((name.clone(), ordered(value)?));
    }
    Ok(sorted)
}

/// §3.2.2.3: the nearest double, as ECMAScript writes it.
fn number(written: &str) -> Result<String, String> {
    match f64::from_lexical(written.as_bytes()) {
        Ok(double) if double.is_finite() => Ok(ryu_js::Buffer::new().format_finite(double).into()),
        _ => Err(format!("The number {} is too large for a double.", shortened(written))),
    }
}
