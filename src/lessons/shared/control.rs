//! A control of a lesson's policy panel, and the values that it takes.

use crate::json::Json;
use crate::words::{listed, shortened};

/// One control of a policy panel.
#[derive(Clone)]
pub struct Control {
    /// Its key in the API, the attribute and links.
    pub key: &'static str,
    /// What the reader sees.
    pub label: String,
    /// The heading that it is grouped under, or nothing.
    pub group: &'static str,
    /// The values that it takes.
    pub kind: ControlKind,
    /// The value that it opens with.
    pub opening: Setting,
}

/// One of a control's alternatives: its value, then its label.
pub type Choice = (&'static str, &'static str);

/// The values that a control takes.
#[derive(Clone)]
pub enum ControlKind {
    /// One of these.
    Choice(Vec<Choice>),
    /// On or off.
    Flag,
    /// Whole seconds from 0 to this.
    Seconds(u32),
    /// Host names, which this function puts in canonical form or refuses with a sentence.
    Hosts(fn(&[&str]) -> Result<Vec<String>, String>),
}

/// The value of one control.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The value of a [`Choice`].
    Choice(&'static str),
    /// On or off.
    Flag(bool),
    /// Whole seconds.
    Seconds(u32),
    /// Host names.
    Hosts(Vec<String>),
}

impl Setting {
    /// The value as a link spells it.
    pub fn text(&self) -> String {
        match self {
            Self::Choice(value) => (*value).into(),
            Self::Flag(on) => on.to_string(),
            Self::Seconds(seconds) => seconds.to_string(),
            Self::Hosts(hosts) => hosts.join(","),
        }
    }

    pub(super) fn to_json(&self) -> Json {
        match self {
            Self::Choice(value) => (*value).into(),
            Self::Flag(on) => (*on).into(),
            Self::Seconds(seconds) => (*seconds).into(),
            Self::Hosts(hosts) => hosts.iter().map(|host| host.as_str().into()).collect(),
        }
    }
}

impl Control {
    /// Reads a value from a link, an attribute or a form field.
    pub fn read_text(&self, text: &str) -> Result<Setting, String> {
        let text = text.trim();
        let typed = match self.kind {
            ControlKind::Flag | ControlKind::Seconds(_) => Json::parse(text).ok(),
            ControlKind::Choice(_) | ControlKind::Hosts(_) => None,
        };
        self.read(&typed.unwrap_or_else(|| text.into()))
    }

    /// Reads a value from the API or a scenario. An error names the value and the valid choices.
    pub fn read(&self, value: &Json) -> Result<Setting, String> {
        let (setting, expected) = match self.kind {
            ControlKind::Choice(ref choices) => {
                let values: Vec<&str> = choices.iter().map(|(value, _)| *value).collect();
                let chosen = values.iter().find(|choice| Some(**choice) == value.as_str());
                (chosen.map(|choice| Setting::Choice(choice)), listed(&values, "or"))
            }
            ControlKind::Flag => match value {
                Json::Bool(on) => return Ok(Setting::Flag(*on)),
                _ => (None, "true or false".into()),
            },
            ControlKind::Seconds(most) => {
                let setting = value.as_whole_up_to(most).map(Setting::Seconds);
                (setting, format!("whole seconds from 0 to {most}"))
            }
            ControlKind::Hosts(canonical) => match value.as_list() {
                Some(names) => return canonical(&names).map(Setting::Hosts),
                None => (None, "a list of host names".into()),
            },
        };
        let value = || shortened(&value.to_string());
        setting.ok_or_else(|| format!("{} cannot be {}: use {expected}.", self.key, value()))
    }
}
