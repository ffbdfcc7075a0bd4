//! The Card in 1.0's shape, in a form on which the SDKs sign the same bytes. Nothing is invented:
//! what only its author knows is left as it is, and listed.

use super::coverage::uncovered;
use super::finding::{Finding, MOST_ALIKE, Severity};
use super::forms::{Form, is_blank};
use super::path::At;
use super::safety::safety_findings;
use super::schema::{Field, Kind, Message, current, spells};
use super::security::{named_in, scopes_in};
use super::upgrade::{for_card_and_skills, upgraded, wrapped_requirement};
use super::validate::{BINDINGS, validate};
use super::{AgentCard, Shape, text};
use crate::json::Json;
use crate::urls::{UrlParser, UrlParts};
use crate::words::{quoted, quoted_list};

/// A repaired Card, and what its author should know.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    /// The Card, without signatures.
    pub card: Json,
    /// What was changed, a sentence each.
    pub changes: Vec<String>,
    /// What only its author can decide, a sentence or two each.
    pub decisions: Vec<String>,
}

impl Repair {
    pub(super) fn of(card: &AgentCard, origin: Option<&UrlParts>, parser: UrlParser) -> Self {
        let mut tidier = Tidier { version: text(&card.0, "protocolVersion"), ..Tidier::default() };
        tidier.note_moves(card);
        let mut moved = card.0.clone();
        moved.remove("signatures");
        adopt_spelling(&mut moved, "supportedInterfaces");
        adopt_spelling(&mut moved, "securitySchemes");
        for_card_and_skills(&mut moved, adopt_security);
        let repaired = AgentCard(tidier.message(&upgraded(&moved), &current::CARD, &At::Top));
        tidier.note_open_questions(card, &repaired);
        let findings = [validate(&repaired), safety_findings(&repaired, origin, parser)].concat();
        let is_open = |finding: &&Finding| {
            finding.severity == Severity::Error || finding.code == "unknown_binding"
        };
        for Finding { path, message, fix, .. } in findings.iter().filter(is_open) {
            tidier.decisions.push(format!("{path}: {message} {fix}"));
        }
        if card.0.get("signatures").is_some_and(|all| !is_blank(all)) {
            tidier.changes.push("Removed the signatures. The Card must be signed again.".into());
        }
        Self { card: repaired.0, changes: tidier.changes, decisions: tidier.decisions }
    }
}

fn rename(object: &mut Json, is_old: &dyn Fn(&str) -> bool, new: &str) {
    if let (None, Json::Object(members)) = (object.get(new).cloned(), object)
        && let Some((key, _)) = members.iter_mut().find(|(key, _)| is_old(key))
    {
        *key = new.into();
    }
}

fn adopt_spelling(object: &mut Json, name: &str) {
    rename(object, &|key| spells(key, name), name);
}

/// Its entries may be in either version's form, which tidying sorts out.
fn adopt_security(holder: &mut Json) {
    adopt_spelling(holder, "securityRequirements");
    rename(holder, &|key| key == "security", "securityRequirements");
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
    if !entry.is_object() || !named.iter().all(|(_, scopes)| is_scopes(scopes)) {
        return entry.clone();
    }
    let lists =
        named.iter().map(|(name, scopes)| (name.as_str(), Json::Array(scopes_in(scopes).into())));
    wrapped_requirement(&Json::object(lists.collect()))
}

#[derive(Default)]
struct Tidier<'a> {
    /// What 0.3's `protocolVersion` says.
    version: Option<&'a str>,
    changes: Vec<String>,
    decisions: Vec<String>,
}

impl Tidier<'_> {
    fn changed(&mut self, at: &At, how: &str) {
        match self.changes.len() {
            ..MOST_ALIKE => self.changes.push(format!("{}: {how}.", at.path())),
            MOST_ALIKE => self.changes.push("More changes of these kinds are not listed.".into()),
            _ => {}
        }
    }

    fn ask(&mut self, at: &At, question: &str) {
        if self.decisions.len() < MOST_ALIKE {
            self.decisions.push(format!("{}: {question}", at.path()));
        }
    }

    /// What the upgrade does before tidying sees the Card.
    fn note_moves(&mut self, card: &AgentCard) {
        let json = &card.0;
        if card.shape() == Shape::Older {
            self.changed(
                &At::Top.member("url"),
                "moved to supportedInterfaces, with its binding and version",
            );
        }
        for name in ["supportedInterfaces", "securitySchemes", "securityRequirements"] {
            if let Some((key, _)) =
                json.members().iter().find(|(key, _)| spells(key, name) && json.get(name).is_none())
            {
                self.changed(&At::Top.member(key), &format!("renamed to {name}"));
            }
        }
        let has_older_security = |holder: &Json| {
            holder.get("security").and(Some(holder.get("securityRequirements"))) == Some(None)
        };
        if json
            .get("skills")
            .map(Json::items)
            .unwrap_or_default()
            .iter()
            .chain([json])
            .any(has_older_security)
        {
            self.changed(&At::Top.member("security"), "renamed to securityRequirements");
        }
        let schemes = At::Top.member("securitySchemes");
        for (name, scheme) in json.get("securitySchemes").map(Json::members).unwrap_or_default() {
            if scheme.get("type").is_some() {
                self.changed(&schemes.member(name), "written in 1.0's form");
            }
        }
        if json.get("supportsAuthenticatedExtendedCard") == Some(&Json::Bool(true)) {
            self.changed(
                &At::Top.member("supportsAuthenticatedExtendedCard"),
                "moved to capabilities",
            );
        }
    }

    fn note_open_questions(&mut self, card: &AgentCard, repaired: &AgentCard) {
        let version = At::Top.member("protocolVersion");
        if card.shape() == Shape::Older && self.version.is_none() {
            self.ask(&version, "The Card names none, so 0.3 is assumed, as its schema does. Is that what the agent speaks?");
        } else if card.shape() == Shape::Older && card.claims_current_version() {
            self.ask(&version, "The claim is kept, though the Card had 0.3's shape. Is that what the agent speaks?");
        }
        let kept: std::collections::BTreeSet<_> =
            repaired.interfaces().iter().map(|one| one.url).collect();
        for interface in card.interfaces().iter().filter(|one| !kept.contains(one.url)) {
            interface.at(&mut |at| self.ask(at, "This endpoint was not in supportedInterfaces. Add it there only if it is yours."));
        }
        if card.0.get("authentication").is_some_and(|value| !is_blank(value))
            && card.schemes().is_empty()
        {
            self.ask(
                &At::Top.member("authentication"),
                "A2A no longer has it. Declare how callers authenticate in securitySchemes.",
            );
        }
        let Some(signed) = Form::JavaScript.of(repaired) else { return };
        for path in uncovered(&repaired.0, Form::JavaScript, &signed) {
            self.decisions.push(format!(
                "{path}: Python and JavaScript leave this out of what they sign, and Go does not. \
                 Give it content, such as a scope or a description, or remove it."
            ));
        }
        self.decisions.extend(repaired.0.canonical().err());
    }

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
                    self.changed(&at.item(again + 1), "removed, as it repeats the first");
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
                    self.changed(at, "written in 1.0's form");
                }
                current
            }
            (Kind::Message(message), Json::Object(_)) => self.message(value, message, at),
            _ => value.clone(),
        }
    }

    fn message(&mut self, object: &Json, message: &Message, at: &At) -> Json {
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
                self.changed(&at.member(key), &format!("renamed to {}", field.name));
            }
            let value = self.value(value, field.kind, &at.member(field.name));
            let is_empty = value == Json::object(vec![]) && !message.is_choice;
            match field.is_unset_by(&value) || value == "".into() || is_empty {
                true if field.name == "capabilities" => {}
                true => self.changed(&at.member(key), "removed, as it only states the default"),
                false => tidied.set(field.name, value),
            }
            if field.name == "capabilities" && tidied.get(field.name).is_none() {
                self.changed(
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
        let mut unknown = Vec::new();
        for (key, value) in object.members() {
            let rival = meant(message, key)
                .filter(|field| field.name != key && object.get(field.name).is_some());
            let rival =
                rival.or(message.field("securityRequirements").filter(|_| key == "security"));
            match rival {
                Some(field) => {
                    let kept = tidied.get(field.name).cloned().unwrap_or_default();
                    let dropped = Tidier { version: self.version, ..Tidier::default() }
                        .value(value, field.kind, at);
                    self.changed(
                        &at.member(key),
                        &format!("removed, as {} is there too", field.name),
                    );
                    if dropped != kept && !is_blank(&dropped) {
                        self.ask(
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
            ([key], _) => self.changed(&at.member(key), "removed, as A2A 1.0 has no such member"),
            (_, At::Top) => self.changes.push(format!(
                "Removed {}, which A2A 1.0 does not have.",
                quoted_list(&unknown, "and")
            )),
            _ => self.changed(
                at,
                &format!("removed {}, which A2A 1.0 does not have", quoted_list(&unknown, "and")),
            ),
        }
    }

    fn interface(&mut self, interface: &mut Json, at: &At) {
        let stated = self.version;
        let mut set = |interface: &mut Json, name, value: &str| {
            if interface.text(name) != Some(value) {
                self.changed(&at.member(name), &format!("now {}", quoted(value)));
                interface.set(name, value.into());
            }
        };
        let binding = interface.text("protocolBinding").unwrap_or_default();
        if let Some(binding) = BINDINGS.into_iter().find(|name| name.eq_ignore_ascii_case(binding))
        {
            set(interface, "protocolBinding", binding);
        }
        if let Some(version) = interface.get("protocolVersion").map_or(stated, Json::as_str) {
            let version = without_patch(version);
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
    message.field(key).or_else(|| message.field_in_any_case(key))
}

/// A Card names a version by its first two numbers (A2A §3.6).
fn without_patch(version: &str) -> String {
    match version.split('.').collect::<Vec<_>>()[..] {
        [major, minor, patch] if patch.parse::<u32>().is_ok() => format!("{major}.{minor}"),
        _ => version.into(),
    }
}
