//! Reading JSON. `serde_json` checks the syntax; this adds the limits and keeps numbers verbatim.

use super::Json;
use crate::evidence::quoted;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use std::{collections::HashSet, fmt};

/// How deeply arrays and objects may nest.
pub const MAX_DEPTH: usize = 64;

/// Why text is not acceptable JSON. `Display` continues a sentence such as "The header …".
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JsonError {
    /// Not JSON at all; holds the parser's message with line and column.
    Syntax(String),
    /// An object has this member twice, so two parsers could read two different values.
    Duplicate(String),
    /// Nested past [`MAX_DEPTH`].
    TooDeep,
}

impl fmt::Display for JsonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(cause) => write!(f, "is not valid JSON ({cause})"),
            Self::Duplicate(name) => write!(f, "has the duplicate member {}", quoted(name)),
            Self::TooDeep => write!(f, "is nested deeper than the limit of {MAX_DEPTH} levels"),
        }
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
        read(serde_json::from_str(text)?, 0)
    }

    /// Reads the object or array that `text` starts with, and returns what follows it too.
    pub fn parse_prefix(text: &str) -> Result<(Self, &str), JsonError> {
        let text = text.trim_start();
        let mut parser = serde_json::Deserializer::from_str(text);
        let raw: &RawValue = serde::Deserialize::deserialize(&mut parser)?;
        Ok((read(raw, 0)?, text.get(raw.get().len()..).unwrap_or("")))
    }
}

fn read(raw: &RawValue, depth: usize) -> Result<Json, JsonError> {
    let text = raw.get();
    let parser = || serde_json::Deserializer::from_str(text);
    Ok(match text.bytes().next() {
        Some(b'{' | b'[') if depth == MAX_DEPTH => return Err(JsonError::TooDeep),
        Some(b'{') => {
            let members = parser().deserialize_map(RawMembers)?;
            let mut names = HashSet::with_capacity(members.len());
            if let Some((name, _)) = members.iter().find(|(name, _)| !names.insert(name.as_str())) {
                return Err(JsonError::Duplicate(name.clone()));
            }
            let mut object = Vec::with_capacity(members.len());
            for (name, value) in members {
                object.push((name, read(value, depth + 1)?));
            }
            Json::Object(object)
        }
        Some(b'[') => {
            let items = parser().deserialize_seq(RawItems)?;
            let mut array = Vec::with_capacity(items.len());
            for item in items {
                array.push(read(item, depth + 1)?);
            }
            Json::Array(array)
        }
        Some(b'"') => Json::String(serde_json::from_str(text)?),
        Some(b't') => Json::Bool(true),
        Some(b'f') => Json::Bool(false),
        Some(b'n') => Json::Null,
        _ => Json::Number(text.to_owned()),
    })
}

/// Unlike a map, keeps repeated names, so that they can be refused.
struct RawMembers;

impl<'de> Visitor<'de> for RawMembers {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

struct RawItems;

impl<'de> Visitor<'de> for RawItems {
    type Value = Vec<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }
}
