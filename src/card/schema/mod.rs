//! What a Card may hold, as tables that the validator, the repair and each SDK's model all walk.

pub mod current;
pub mod older;

use crate::json::Json;

/// The type of a value.
#[derive(Clone, Copy)]
pub enum Kind {
    Text,
    /// One of these texts.
    Among(&'static [&'static str]),
    Flag,
    /// An object whose members are its author's to choose.
    Free,
    List(&'static Kind),
    Map(&'static Kind),
    Message(&'static Message),
    /// The message that the member `type` names.
    Tagged(&'static [(&'static str, &'static Message)]),
}

pub const TEXTS: Kind = Kind::List(&Kind::Text);
pub const KEY_PLACES: Kind = Kind::Among(&["header", "query", "cookie"]);

/// An object with named fields.
pub struct Message {
    pub fields: &'static [Field],
    /// Whether it holds exactly one of its fields.
    pub is_choice: bool,
    /// Members of the other version, each with the field that has its job here, if one does.
    pub foreign: &'static [(&'static str, Option<&'static str>)],
}

pub struct Field {
    pub name: &'static str,
    pub kind: Kind,
    pub presence: Presence,
}

/// What a field's absence means, in Protocol Buffers' terms (A2A §5.7).
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Required,
    /// Marked `optional`: set to its default, it is still set.
    Explicit,
    /// Its default and its absence are the same.
    Implicit,
}

const fn required(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, presence: Presence::Required }
}

const fn explicit(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, presence: Presence::Explicit }
}

const fn field(name: &'static str, kind: Kind) -> Field {
    Field { name, kind, presence: Presence::Implicit }
}

const fn message(fields: &'static [Field]) -> Message {
    Message { fields, is_choice: false, foreign: &[] }
}

impl Message {
    /// The field that ProtoJSON reads `key` as.
    pub fn field(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| spells(key, field.name))
    }

    /// The field that `key` names in any letter case, as Go reads it.
    pub fn field_in_any_case(&self, key: &str) -> Option<&Field> {
        self.fields.iter().find(|field| spells_in_any_case(key, field.name))
    }

    /// The field that any client reads `key` as.
    pub fn field_for_anyone(&self, key: &str) -> Option<&Field> {
        self.field(key).or_else(|| self.field_in_any_case(key))
    }

    /// The names of the fields that `object` has under exactly those names.
    pub fn given_in(&self, object: &Json) -> Vec<&'static str> {
        self.fields
            .iter()
            .map(|field| field.name)
            .filter(|name| object.get(name).is_some())
            .collect()
    }

    pub fn is(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Kind {
    /// Whether `value` is the default that stands for an absent field of this kind.
    pub fn is_default(self, value: &Json) -> bool {
        match (self, value) {
            (_, Json::Null) | (Self::Flag, Json::Bool(false)) => true,
            (Self::Text | Self::Among(_), Json::String(text)) => text.is_empty(),
            (Self::List(_), Json::Array(items)) => items.is_empty(),
            (Self::Map(_), Json::Object(members)) => members.is_empty(),
            _ => false,
        }
    }
}

impl Field {
    /// Whether ProtoJSON leaves the field out when it holds `value`, `REQUIRED` or not.
    pub fn is_unset_by(&self, value: &Json) -> bool {
        *value == Json::Null || self.presence != Presence::Explicit && self.kind.is_default(value)
    }
}

/// Whether `key` is `name`, or `name` in snake case.
pub fn spells(key: &str, name: &str) -> bool {
    let snake = name.bytes().flat_map(|letter| {
        letter.is_ascii_uppercase().then_some(b'_').into_iter().chain([letter.to_ascii_lowercase()])
    });
    key == name || key.bytes().eq(snake)
}

/// Whether Go reads `key` as `name`. It folds case by Unicode, where two more letters join in.
pub fn spells_in_any_case(key: &str, name: &str) -> bool {
    let folded = key.chars().map(|letter| match letter {
        '\u{17f}' => 's',
        '\u{212a}' => 'k',
        other => other.to_ascii_lowercase(),
    });
    folded.eq(name.chars().map(|letter| letter.to_ascii_lowercase()))
}
