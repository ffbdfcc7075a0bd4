//! Reading a Card, as it is served or as people paste it.

use super::schema::{current, older};
use super::{AgentCard, members};
use crate::json::{Json, JsonError};
use std::fmt;

/// The longest text that is read as a Card.
pub const MAX_CARD_BYTES: usize = 1024 * 1024;

/// Why text is not a Card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CardError {
    /// Past [`MAX_CARD_BYTES`].
    TooLong,
    /// Broken JSON.
    Json(JsonError),
    /// Text with NUL characters, as UTF-16 has when read as UTF-8.
    Binary,
    /// A Card as Python, a console or a word processor rewrites it.
    Printed,
    /// More than one Card.
    Several,
    /// Text or JSON of some other kind.
    Other,
}

impl AgentCard {
    /// Reads a Card as it is served.
    pub fn read(text: &str) -> Result<Self, CardError> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if !text.starts_with('{') {
            return Err(CardError::Other);
        }
        if text.len() > MAX_CARD_BYTES {
            return Err(CardError::TooLong);
        }
        Self::from_json(Json::parse(text).map_err(CardError::Json)?)
    }

    /// Takes JSON that has the outline of a Card.
    pub fn from_json(json: Json) -> Result<Self, CardError> {
        if has_outline(&json) { Ok(Self(json)) } else { Err(CardError::Other) }
    }

    /// Whether it says enough to be told from other JSON that has a `name`.
    pub fn has_outline(&self) -> bool {
        has_outline(&self.0)
    }

    /// Finds the one Card in pasted text: amid other text, in quotes, or inside other JSON.
    pub fn find(text: &str) -> Result<Self, CardError> {
        if text.len() > MAX_CARD_BYTES {
            return Err(CardError::TooLong);
        }
        if text.contains('\0') {
            return Err(CardError::Binary);
        }
        let text = text.trim_start_matches('\u{feff}');
        if let Ok(Json::String(inner)) = Json::parse(text.trim()) {
            return Self::find(&inner);
        }
        let documents = documents_in(text)?;
        let mut cards = Vec::new();
        for document in &documents {
            match has_card_member(document) {
                true => cards.push(document),
                false => collect_cards(document, &mut cards),
            }
        }
        match cards[..] {
            [card] => Ok(Self(card.clone())),
            [_, _, ..] => Err(CardError::Several),
            _ if ["skills", "supportedInterfaces"].iter().any(|name| text.contains(name))
                && documents.is_empty() =>
            {
                Err(CardError::Printed)
            }
            _ => Err(CardError::Other),
        }
    }
}

fn has(json: &Json, name: &str) -> bool {
    members(json, name).next().is_some()
}

fn has_outline(json: &Json) -> bool {
    let is_described = ["name", "skills", "capabilities"].iter().any(|name| has(json, name));
    has(json, "supportedInterfaces") || is_described && (has(json, "url") || has(json, "skills"))
}

/// Whether some client would read anything of `json` as a Card. Then it is the Card, however
/// little it has, and never a Card that it holds.
fn has_card_member(json: &Json) -> bool {
    let is_read = |key: &str| {
        [&current::CARD, &older::CARD].iter().any(|card| card.field_for_anyone(key).is_some())
    };
    json.members().iter().any(|(key, _)| is_read(key))
}

/// Every JSON object in `text`. One that is broken ends the search, since a part of it could pass
/// for the Card.
fn documents_in(text: &str) -> Result<Vec<Json>, CardError> {
    let (mut documents, mut rest) = (Vec::new(), text);
    // In code, a log or a piece of other JSON, what follows a Card may belong to what holds it.
    let mut is_held = false;
    while let Some(start) = rest.find('{') {
        is_held |= rest[..start].trim_end().ends_with("\":");
        rest = &rest[start..];
        if !rest[1..].trim_start().starts_with(['"', '/', '#']) {
            (rest, is_held) = (&rest[1..], true);
            continue;
        }
        // Read again from its own line, so that the error counts lines as the reader does.
        let in_place = || {
            let above = text[..text.len() - rest.len()].matches('\n').count();
            Json::parse(&("\n".repeat(above) + rest)).err()
        };
        let (document, after) = Json::parse_prefix(rest).map_err(|error| {
            let is_syntax = matches!(error, JsonError::Syntax(_));
            CardError::Json(in_place().filter(|_| is_syntax).unwrap_or(error))
        })?;
        if has_card_member(&document)
            && !is_held
            && is_more_of_an_object(after)
            && let Some(error) = in_place()
        {
            return Err(CardError::Json(error));
        }
        documents.push(document);
        rest = after;
    }
    Ok(documents)
}

/// Whether `after` has further members or a closing brace, as when a stray one ended a Card early.
fn is_more_of_an_object(after: &str) -> bool {
    let next = after.trim_start_matches(|c: char| c.is_whitespace() || ",]".contains(c));
    let name = next.strip_prefix('"').and_then(|name| name.split_once('"'));
    next.starts_with('}') || name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// `json` if it is a Card, or else the Cards that it wraps, as a JSON-RPC answer does.
fn collect_cards<'a>(json: &'a Json, cards: &mut Vec<&'a Json>) {
    if has_outline(json) {
        return cards.push(json);
    }
    if !has_card_member(json) {
        let inner = json.members().iter().map(|(_, value)| value).chain(json.items());
        inner.for_each(|value| collect_cards(value, cards));
    }
}

impl CardError {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::TooLong | Self::Json(JsonError::TooDeep) => "too_large",
            Self::Json(JsonError::Duplicate(..)) => "duplicate_member",
            Self::Json(JsonError::Syntax(_)) | Self::Binary | Self::Printed => "not_json",
            Self::Several => "several_cards",
            Self::Other => "not_a_card",
        }
    }

    pub(super) fn fix(&self) -> &'static str {
        match self {
            Self::TooLong | Self::Json(JsonError::TooDeep) => "Move the bulk out of the Card.",
            Self::Json(JsonError::Duplicate(..)) => "Keep one: clients may each read another.",
            Self::Binary => "Save it as UTF-8.",
            Self::Several => "Give one at a time.",
            _ => "Give the JSON that the agent serves at /.well-known/agent-card.json.",
        }
    }
}

impl fmt::Display for CardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLong => write!(f, "The Card is longer than the limit of 1 MiB."),
            Self::Json(error) => write!(f, "The Card {error}."),
            Self::Binary => write!(f, "The text is binary or UTF-16."),
            Self::Printed => {
                write!(f, "This looks like a Card, but lacks JSON's plain double quotes.")
            }
            Self::Several => write!(f, "The text holds more than one Card."),
            Self::Other => write!(f, "This is not an Agent Card."),
        }
    }
}

impl std::error::Error for CardError {}
