//! The second step of a repair: each member gets its own name, and what the SDKs would prune goes.

use super::Notes;
use crate::card::forms::is_blank;
use crate::card::path::At;
use crate::card::schema::{Field, Kind, Message, current};
use crate::card::security::{named_in, scopes_in};
use crate::card::upgrade::{MAX_VERSION_BYTES, wrapped_requirement};
use crate::card::validate::BINDINGS;
use crate::json::Json;
use crate::words::{quoted, quoted_list};

pub struct Tidier<'a> {
    /// What 0.3's `protocolVersion` says.
    pub version: Option<&'a str>,
    pub(super) notes: &'a mut Notes,
}

impl Tidier<'_> {
    fn value(&mut self, value: &Json, kind: Kind, at: &At) -> Json {
        match (kind, value) {
            (Kind::List(kind), Json::Array(items)) => {
                let mut tidied: Vec<_> = items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| self.value(item, *kind, &at.item(index)))
                    .collect();
                // 0.3 asks that the main URL be listed among the others too.
                if matches!(kind, Kind::Message(message) if message.is(&current::INTERFACE))
                    && let Some(again) =
                        tidied.iter().skip(1).position(|one| Some(one) == tidied.first())
                {
                    tidied.remove(again + 1);
                    self.notes.changed(&at.item(again + 1), "removed, as it repeats the first");
                }
                Json::Array(tidied)
            }
            (Kind::Map(kind), Json::Object(entries)) => Json::Object(
                entries
                    .iter()
                    .map(|(key, entry)| (key.clone(), self.value(entry, *kind, &at.member(key))))
                    .collect(),
            ),
            (Kind::Message(message), Json::Object(_)) if message.is(&current::REQUIREMENT) => {
                let current = current_requirement(value);
                if current != *value {
                    self.notes.changed(at, "written in 1.0's form");
                }
                current
            }
            (Kind::Message(message), Json::Object(_)) => self.message(value, message, at),
            _ => value.clone(),
        }
    }

    pub fn message(&mut self, object: &Json, message: &Message, at: &At) -> Json {
        // An unknown kind of scheme would be tidied away to nothing.
        if message.is_choice
            && object.members().iter().all(|(key, _)| meant(message, key).is_none())
        {
            return object.clone();
        }
        let mut tidied = Json::object(vec![]);
        for field in message.fields {
            let mut spellings = object
                .members()
                .iter()
                .filter(|(key, _)| meant(message, key).is_some_and(|it| it.name == field.name));
            let Some((key, value)) =
                spellings.clone().find(|(key, _)| key == field.name).or(spellings.next())
            else {
                continue;
            };
            if key != field.name {
                self.notes.changed(&at.member(key), &format!("renamed to {}", field.name));
            }
            let value = self.value(value, field.kind, &at.member(field.name));
            let is_empty = value == Json::object(vec![]) && !message.is_choice;
            match field.is_unset_by(&value) || value == "".into() || is_empty {
                true if field.name == "capabilities" => {}
                true => {
                    self.notes.changed(&at.member(key), "removed, as it only states the default")
                }
                false => tidied.set(field.name, value),
            }
            if field.name == "capabilities" && tidied.get(field.name).is_none() {
                self.notes.changed(
                    &at.member(key),
                    "states the default streaming: false, since an empty object is not signed",
                );
                tidied.set(field.name, Json::object(vec![("streaming", false.into())]));
            }
        }
        self.note_removals(object, message, &tidied, at);
        if message.is(&current::INTERFACE) {
            self.interface(&mut tidied, at);
        }
        tidied
    }

    fn note_removals(&mut self, object: &Json, message: &Message, tidied: &Json, at: &At) {
        let (mut unknown, given) = (Vec::new(), message.given_in(object));
        for (key, value) in object.members() {
            let rival = meant(message, key)
                .filter(|field| field.name != key && given.contains(&field.name));
            let rival =
                rival.or(message.field("securityRequirements").filter(|_| key == "security"));
            match rival {
                Some(field) => {
                    let dropped = Tidier { version: self.version, notes: &mut Notes::default() }
                        .value(value, field.kind, at);
                    self.notes.changed(
                        &at.member(key),
                        &format!("removed, as {} is there too", field.name),
                    );
                    if Some(&dropped) != tidied.get(field.name) && !is_blank(&dropped) {
                        self.notes.ask(
                            &at.member(key),
                            &format!(
                                "It differed from {}, which is kept. Which is meant?",
                                field.name
                            ),
                        );
                    }
                }
                None if meant(message, key).is_none() => unknown.push(key),
                None => {}
            }
        }
        match (&unknown[..], at) {
            ([], _) => {}
            ([key], _) => {
                self.notes.changed(&at.member(key), "removed, as A2A 1.0 has no such member")
            }
            (_, At::Top) => self.notes.changes.push(format!(
                "Removed {}, which A2A 1.0 does not have.",
                quoted_list(&unknown, "and")
            )),
            _ => self.notes.changed(
                at,
                &format!("removed {}, which A2A 1.0 does not have", quoted_list(&unknown, "and")),
            ),
        }
    }

    fn interface(&mut self, interface: &mut Json, at: &At) {
        let stated = self.version;
        let mut set = |interface: &mut Json, name, value: &str| {
            if interface.text(name) != Some(value) {
                self.notes.changed(&at.member(name), &format!("now {}", quoted(value)));
                interface.set(name, value.into());
            }
        };
        let binding = interface.text("protocolBinding").unwrap_or_default();
        if let Some(binding) = BINDINGS.into_iter().find(|name| name.eq_ignore_ascii_case(binding))
        {
            set(interface, "protocolBinding", binding);
        }
        if let Some(version) = interface.get("protocolVersion").map_or(stated, Json::as_str) {
            let version = without_patch(version).to_owned();
            set(interface, "protocolVersion", &version);
        }
    }
}

/// The field that `key` was meant to be: by either name, in any case, or by 0.3's name for it.
fn meant<'a>(message: &'a Message, key: &str) -> Option<&'a Field> {
    let key = match key {
        "transport" => "protocolBinding",
        "in" => "location",
        same => same,
    };
    message.field_for_anyone(key)
}

/// A requirement in any form, as 1.0 writes it.
fn current_requirement(entry: &Json) -> Json {
    let is_scopes = |scopes: &Json| match scopes {
        Json::Object(members) => {
            members.iter().all(|(key, list)| key == "list" && matches!(list, Json::Array(_)))
        }
        other => matches!(other, Json::Array(_)),
    };
    let named = named_in(entry);
    let has_both_forms = entry.get("schemes").is_some_and(|inner| !matches!(inner, Json::Array(_)))
        && entry.members().len() > 1;
    if !entry.is_object() || has_both_forms || !named.iter().all(|(_, scopes)| is_scopes(scopes)) {
        return entry.clone();
    }
    let lists =
        named.iter().map(|(name, scopes)| (name.as_str(), Json::Array(scopes_in(scopes).into())));
    wrapped_requirement(&Json::object(lists.collect()))
}

/// A Card names a version by its first two numbers (A2A §3.6).
pub fn without_patch(version: &str) -> &str {
    let parts = Some(version)
        .filter(|text| text.len() <= MAX_VERSION_BYTES)
        .and_then(|text| text.rsplit_once('.'));
    parts
        .filter(|(start, patch)| start.matches('.').count() == 1 && patch.parse::<u32>().is_ok())
        .map_or(version, |parts| parts.0)
}
