//! A lesson's controls, and a policy as the values that they hold.

use crate::json::Json;
use crate::words::{listed, quoted, shortened};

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
#[derive(Clone, Copy)]
pub enum ControlKind {
    /// One of these.
    Choice(&'static [Choice]),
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

    fn to_json(&self) -> Json {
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
            ControlKind::Choice(choices) => {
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

/// A policy: a value for each of a lesson's controls.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings(Vec<(&'static str, Setting)>);

impl Settings {
    /// Every control at its opening value.
    pub fn opening(controls: &[Control]) -> Self {
        Self(controls.iter().map(|control| (control.key, control.opening.clone())).collect())
    }

    /// Reads an object of keys and values. A key left out keeps its opening value.
    pub fn from_json(controls: &[Control], policy: &Json) -> Result<Self, String> {
        if !policy.is_object() && *policy != Json::Null {
            return Err(format!("A policy is an object with the keys {}.", keys(controls, "and")));
        }
        let mut settings = Self::opening(controls);
        for (key, value) in policy.members() {
            let control = find(controls, key)?;
            settings.set(control.key, control.read(value)?);
        }
        Ok(settings)
    }

    /// Reads `audience=true&leeway=30`. A bad pair is reported and leaves the opening value.
    pub fn from_query(controls: &[Control], query: &str) -> (Self, Vec<String>) {
        const MOST_PAIRS: usize = 32;
        let mut settings = Self::opening(controls);
        let mut problems = Vec::new();
        let query = query.trim().trim_start_matches(['#', '?']);
        for (index, (key, text)) in url::form_urlencoded::parse(query.as_bytes()).enumerate() {
            if index == MOST_PAIRS {
                let limit = format!("The policy has more than the limit of {MOST_PAIRS} keys.");
                return (Self::opening(controls), vec![limit]);
            }
            let read = |control: &Control| Ok((control.key, control.read_text(&text)?));
            match find(controls, key.trim()).and_then(read) {
                Ok((key, setting)) => settings.set(key, setting),
                Err(problem) => problems.push(problem),
            }
        }
        (settings, problems)
    }

    /// Every key with its value, so that a link outlives a change of the opening policy.
    pub fn to_query(&self) -> String {
        // Canonical values hold nothing that a query would need escaped.
        let pair = |(key, setting): &(&str, Setting)| format!("{key}={}", setting.text());
        self.0.iter().map(pair).collect::<Vec<_>>().join("&")
    }

    /// The policy as the API takes it.
    pub fn to_json(&self) -> Json {
        Json::object(self.0.iter().map(|(key, setting)| (*key, setting.to_json())).collect())
    }

    /// Changes the value of the control that has `key`.
    pub fn set(&mut self, key: &str, setting: Setting) {
        if let Some(entry) = self.0.iter_mut().find(|entry| entry.0 == key) {
            entry.1 = setting;
        }
    }

    /// The value of the control that has `key`.
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.0.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    /// Whether the choice `key` is at `value`.
    pub fn is(&self, key: &str, value: &str) -> bool {
        matches!(self.get(key), Some(Setting::Choice(chosen)) if *chosen == value)
    }

    /// Whether the flag `key` is on.
    pub fn flag(&self, key: &str) -> bool {
        matches!(self.get(key), Some(Setting::Flag(true)))
    }

    /// The seconds of `key`.
    pub fn seconds(&self, key: &str) -> u32 {
        match self.get(key) {
            Some(Setting::Seconds(seconds)) => *seconds,
            _ => 0,
        }
    }

    /// The host names of `key`.
    pub fn hosts(&self, key: &str) -> &[String] {
        match self.get(key) {
            Some(Setting::Hosts(hosts)) => hosts,
            _ => &[],
        }
    }
}

fn find<'a>(controls: &'a [Control], key: &str) -> Result<&'a Control, String> {
    let unknown = || format!("{} is not a policy key: use {}.", quoted(key), keys(controls, "or"));
    controls.iter().find(|control| control.key == key).ok_or_else(unknown)
}

fn keys(controls: &[Control], last: &str) -> String {
    listed(&controls.iter().map(|control| control.key).collect::<Vec<_>>(), last)
}
