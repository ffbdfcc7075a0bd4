//! The bytes that a Card's signature is over. The specification and the SDKs each have their own.

use super::AgentCard;
use super::schema::{Field, Kind, Message, Presence, current};
use super::sdk::{js, python};
use crate::json::Json;

/// One way to turn a Card into what is signed. Each leaves out `signatures`, and ends in RFC 8785.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// All of it, as the Go SDK signs.
    Served,
    /// Without defaults that are neither `REQUIRED` nor `optional` (A2A §8.4.1).
    Specification,
    /// Without unknown members and all that is empty, after 0.3's members are moved to 1.0's.
    Python,
    /// Without unknown members and all that is empty.
    JavaScript,
}

impl Form {
    /// Every form, from the one that covers most.
    pub const ALL: [Self; 4] = [Self::Served, Self::Specification, Self::Python, Self::JavaScript];

    /// Its name, to follow "signed".
    pub fn manner(self) -> &'static str {
        match self {
            Self::Served => "as served",
            Self::Specification => "as the specification says",
            Self::Python => "as Python prunes it",
            Self::JavaScript => "as JavaScript prunes it",
        }
    }

    /// What this form keeps of `card`. None if its SDK cannot read the Card.
    pub fn of(self, card: &AgentCard) -> Option<Json> {
        let mut kept = match self {
            Self::Served => card.0.clone(),
            Self::Specification => without_defaults(&card.0, Kind::Message(&current::CARD)),
            Self::Python => pruned(python::read(&card.0).ok()?)?,
            Self::JavaScript => pruned(js::read(&card.0).ok()?)?,
        };
        kept.remove("signatures");
        Some(kept)
    }
}

/// Whether `value` is null, false, zero or empty.
pub(super) fn is_blank(value: &Json) -> bool {
    match value {
        Json::Null => true,
        Json::Bool(is_set) => !is_set,
        Json::Number(_) => value.as_f64() == Some(0.0),
        Json::String(text) => text.is_empty(),
        Json::Array(items) => items.is_empty(),
        Json::Object(members) => members.is_empty(),
    }
}

/// Whether `object` has the member `name`, and it is not blank.
pub(super) fn says(object: &Json, name: &str) -> bool {
    object.get(name).is_some_and(|value| !is_blank(value))
}

/// `value` without every null, and every string, list and object that is or becomes empty.
pub(super) fn pruned(value: Json) -> Option<Json> {
    let value = match value {
        Json::Bool(_) | Json::Number(_) => return Some(value),
        Json::Array(items) => items.into_iter().filter_map(pruned).collect(),
        Json::Object(members) => Json::Object(
            members.into_iter().filter_map(|(name, value)| Some((name, pruned(value)?))).collect(),
        ),
        other => other,
    };
    (!is_blank(&value)).then_some(value)
}

/// The specification says nothing of unknown members, so they stay.
fn without_defaults(value: &Json, kind: Kind) -> Json {
    match (kind, value) {
        (Kind::List(item), Json::Array(items)) => {
            items.iter().map(|value| without_defaults(value, *item)).collect()
        }
        (Kind::Map(entry), Json::Object(members)) => Json::Object(
            members
                .iter()
                .map(|(key, value)| (key.clone(), without_defaults(value, *entry)))
                .collect(),
        ),
        (Kind::Message(message), Json::Object(members)) => {
            let kept = members.iter().filter_map(|(key, member)| match message.field(key) {
                Some(field)
                    if field.presence != Presence::Required
                        && field.is_unset_by(member)
                        && !has_rival(value, message, field) =>
                {
                    None
                }
                Some(field) => Some((key.clone(), without_defaults(member, field.kind))),
                None => Some((key.clone(), member.clone())),
            });
            Json::Object(kept.collect())
        }
        _ => value.clone(),
    }
}

/// Whether `object` gives `field` twice, in any spelling or version. Then even a default is no
/// harmless addition, as some client reads it in place of the other.
fn has_rival(object: &Json, message: &Message, field: &Field) -> bool {
    let gives = |key: &str| {
        let is_older =
            message.foreign.iter().any(|(name, own)| *name == key && *own == Some(field.name));
        is_older || message.field_for_anyone(key).is_some_and(|read| read.name == field.name)
    };
    object.members().iter().filter(|(key, _)| gives(key)).count() > 1
}
