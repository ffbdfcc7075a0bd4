//! JSON as security code needs it: members in order and never twice, numbers as written.

mod canonical;
mod read;
mod write;

pub use read::{JsonError, MAX_DEPTH};

use crate::words::{listed, quoted};

/// Below this, a double holds every integer.
const EXACT: f64 = (1_u64 << 53) as f64;

/// A JSON value. `Display` writes it compactly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Json {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number as it was written, so that a large integer keeps every digit.
    Number(String),
    /// A string.
    String(String),
    /// An array.
    Array(Vec<Json>),
    /// An object's members, in order.
    Object(Vec<(String, Json)>),
}

impl Json {
    /// An object of the given members.
    pub fn object(members: Vec<(&str, Json)>) -> Self {
        let owned = |(name, value): (&str, Json)| (name.to_owned(), value);
        Self::Object(members.into_iter().map(owned).collect())
    }

    /// The member of this object that has `name`.
    pub fn get(&self, name: &str) -> Option<&Json> {
        let member = self.members().iter().find(|(key, _)| key == name);
        member.map(|(_, value)| value)
    }

    /// The same, to change.
    pub fn get_mut(&mut self, name: &str) -> Option<&mut Json> {
        let Self::Object(members) = self else { return None };
        members.iter_mut().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The member that has `name`, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.get(name)?.as_str()
    }

    /// Replaces a member of this object in place, or adds it at the end.
    pub fn set(&mut self, name: &str, value: Json) {
        if let Self::Object(members) = self {
            match members.iter_mut().find(|(key, _)| key == name) {
                Some(member) => member.1 = value,
                None => members.push((name.to_owned(), value)),
            }
        }
    }

    /// Takes a member out of this object.
    pub fn remove(&mut self, name: &str) {
        if let Self::Object(members) = self {
            members.retain(|(key, _)| key != name);
        }
    }

    /// An object's members; none for any other value.
    pub fn members(&self) -> &[(String, Json)] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// An array's items; none for any other value.
    pub fn items(&self) -> &[Json] {
        match self {
            Self::Array(items) => items,
            _ => &[],
        }
    }

    /// The members of a call's argument object that are not null. An error names the `valid` ones.
    pub fn arguments(&self, valid: &[&str]) -> Result<Vec<(&str, &Json)>, String> {
        let choices = |last| listed(valid, last);
        if !self.is_object() {
            return Err(format!("Expected an object with {}.", choices("and")));
        }
        let mut given = Vec::new();
        for (name, value) in self.members() {
            if !valid.contains(&name.as_str()) {
                return Err(format!("{} is not a known key: use {}.", quoted(name), choices("or")));
            }
            if *value != Self::Null {
                given.push((name.as_str(), value));
            }
        }
        Ok(given)
    }

    /// A copy in which a number too large for JavaScript to hold exactly is a string of its digits.
    pub fn lossless(&self) -> Self {
        match self {
            Self::Number(digits) if self.as_f64().is_none_or(|number| number.abs() >= EXACT) => {
                Self::String(digits.clone())
            }
            Self::Array(items) => items.iter().map(Self::lossless).collect(),
            Self::Object(members) => Self::object(
                members.iter().map(|(name, value)| (&**name, value.lossless())).collect(),
            ),
            other => other.clone(),
        }
    }

    /// Whether this is an object.
    pub fn is_object(&self) -> bool {
        matches!(self, Self::Object(_))
    }

    /// The text of a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// The strings of an array, or the parts of one string between commas or white space.
    pub fn as_list(&self) -> Option<Vec<&str>> {
        match self {
            Self::String(text) => {
                let parts = text.split(|letter: char| letter == ',' || letter.is_whitespace());
                Some(parts.filter(|part| !part.is_empty()).collect())
            }
            Self::Array(items) => items.iter().map(Self::as_str).collect(),
            _ => None,
        }
    }

    /// The value of a number, unless it overflows.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Number(digits) => serde_json::from_str(digits).ok(),
            _ => None,
        }
    }

    /// The value of a whole number from 0 to `most`.
    pub fn as_whole_up_to(&self, most: u32) -> Option<u32> {
        u32::try_from(self.as_i64()?).ok().filter(|whole| *whole <= most)
    }

    /// The value of a number that is whole and exact as a double.
    pub fn as_i64(&self) -> Option<i64> {
        let whole = |number: &f64| number.fract() == 0.0 && number.abs() < EXACT;
        self.as_f64().filter(whole).map(|number| number as i64)
    }
}

impl From<bool> for Json {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<i64> for Json {
    fn from(value: i64) -> Self {
        Self::Number(value.to_string())
    }
}

impl From<u32> for Json {
    fn from(value: u32) -> Self {
        i64::from(value).into()
    }
}

impl From<usize> for Json {
    fn from(value: usize) -> Self {
        Self::Number(value.to_string())
    }
}

impl From<&str> for Json {
    fn from(value: &str) -> Self {
        Self::String(value.to_owned())
    }
}

impl From<String> for Json {
    fn from(value: String) -> Self {
        Self::String(value)
    }
}

impl<T: Into<Json>> From<Option<T>> for Json {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl FromIterator<Json> for Json {
    fn from_iter<I: IntoIterator<Item = Json>>(items: I) -> Self {
        Self::Array(items.into_iter().collect())
    }
}
