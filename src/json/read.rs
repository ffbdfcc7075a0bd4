//! Reading JSON. `serde_json` checks the syntax; this adds the limits and keeps numbers verbatim.

use super::Json;
use crate::words::{quoted, shortened};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::{collections::BinaryHeap, fmt};

/// How deeply arrays and objects may nest.
pub const MAX_DEPTH: usize = 64;

/// Why text is not acceptable JSON. `Display` continues a sentence such as "The header …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JsonError {
    /// Not JSON at all; holds the parser's message with line and column.
    Syntax(String),
    /// An object has this member twice, so two parsers could read two different values.
    /// Also holds the path to that object, such as `requests[1].claims`.
    Duplicate(String, String),
    /// Nested past [`MAX_DEPTH`].
    TooDeep,
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(cause) => write!(f, "is not valid JSON ({cause})"),
            Self::Duplicate(name, path) => {
                write!(f, "has the duplicate member {}", quoted(name))?;
                match path.strip_prefix('.').unwrap_or(path) {
                    "" => Ok(()),
                    path => write!(f, " in {}", shortened(path)),
                }
            }
            Self::TooDeep => write!(f, "is nested deeper than the limit of {MAX_DEPTH} levels"),
        }
    }
}

impl JsonError {
    /// The same error, as seen from the array or object in which `before` came ahead of it.
    fn within(mut self, before: &[Json], is_object: bool) -> Self {
        if let Self::Duplicate(_, path) = &mut self {
            let step = match before.last().and_then(Json::as_str).filter(|_| is_object) {
                Some(name) => format!(".{name}"),
                None => format!("[{}]", before.len()),
            };
            path.insert_str(0, &step);
        }
        self
    }
}

impl std::error::Error for JsonError {}

impl From<serde_json::Error> for JsonError {
    fn from(error: serde_json::Error) -> Self {
        Self::Syntax(error.to_string())
    }
}

impl Json {
    /// Reads text that is exactly one JSON value.
    pub fn parse(text: &str) -> Result<Self, JsonError> {
        read(&mut serde_json::from_str::<&RawValue>(text)?.get(), 0)
    }

    /// Reads the object or array that `text` starts with, and returns what follows it too.
    pub fn parse_prefix(text: &str) -> Result<(Self, &str), JsonError> {
        let mut rest = text.trim_start();
        Ok((read(&mut take_value(&mut rest)?, 0)?, rest))
    }
}

/// Takes the text of the value that `rest` starts with.
fn take_value<'a>(rest: &mut &'a str) -> Result<&'a str, JsonError> {
    let value = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest))?.get();
    *rest = rest.get(value.len()..).unwrap_or_default();
    Ok(value)
}

/// Walks text whose syntax is already checked, once, however deeply it nests.
fn read(rest: &mut &str, depth: usize) -> Result<Json, JsonError> {
    let is_object = rest.starts_with('{');
    if !is_object && !rest.starts_with('[') {
        return Ok(match take_value(rest)? {
            "true" => Json::Bool(true),
            "false" => Json::Bool(false),
            "null" => Json::Null,
            string if string.starts_with('"') => Json::String(serde_json::from_str(string)?),
            number => Json::Number(number.to_owned()),
        });
    }
    if depth == MAX_DEPTH {
        return Err(JsonError::TooDeep);
    }
    let mut values = Vec::new();
    *rest = &rest[1..];
    loop {
        *rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',', ':']);
        if rest.starts_with(['}', ']']) {
            *rest = &rest[1..];
            return if is_object { object(values) } else { Ok(Json::Array(values)) };
        }
        values.push(read(rest, depth + 1).map_err(|error| error.within(&values, is_object))?);
    }
}

/// Pairs names with the values that follow them.
fn object(values: Vec<Json>) -> Result<Json, JsonError> {
    let mut members = Vec::with_capacity(values.len() / 2);
    let mut values = values.into_iter();
    while let (Some(Json::String(name)), Some(value)) = (values.next(), values.next()) {
        members.push((name, value));
    }
    // A heap sorts in a fraction of the code that a hash set or a slice's sort would add.
    let names: BinaryHeap<&str> = members.iter().map(|(name, _)| name.as_str()).collect();
    if let Some(twice) = names.into_sorted_vec().windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(JsonError::Duplicate(twice[0].into(), String::new()));
    }
    Ok(Json::Object(members))
}
