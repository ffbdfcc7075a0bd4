//! A policy as links, attributes and the API spell it. No logic reads a value by its key: a
//! lesson's panel turns these into a type of the lesson's own.

use super::{Control, Setting};
use crate::json::Json;
use crate::words::{listed, quoted};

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
            settings.set(control, control.read(value)?);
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
            match find(controls, key.trim())
                .and_then(|control| Ok((control, control.read_text(&text)?)))
            {
                Ok((control, setting)) => settings.set(control, setting),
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

    /// The value of `control`, or its opening one if it is another lesson's.
    pub fn of<'a>(&'a self, control: &'a Control) -> &'a Setting {
        let own = self.0.iter().find(|(key, _)| *key == control.key);
        own.map_or(&control.opening, |(_, setting)| setting)
    }

    /// Changes the value of `control`.
    pub fn set(&mut self, control: &Control, setting: Setting) {
        if let Some(entry) = self.0.iter_mut().find(|(key, _)| *key == control.key) {
            entry.1 = setting;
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
