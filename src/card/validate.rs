//! Is it valid, by the schema of its own shape?

use super::finding::Severity::{self, Error, Note, Warning};
use super::finding::{Finding, Findings, Topic};
use super::path::At;
use super::schema::{Field, Kind, Message, Presence, current, older};
use super::sdk::js;
use super::security::{for_each_requirement, named_in};
use super::upgrade::wrapped_scheme;
use super::{AgentCard, Shape, members};
use crate::json::Json;
use crate::words::{listed, quoted};
use std::collections::BTreeSet;

pub const BINDINGS: [&str; 3] = ["JSONRPC", "HTTP+JSON", "GRPC"];

pub fn validate(card: &AgentCard) -> Vec<Finding> {
    let shape = card.shape();
    let mut validator = Validator { shape, found: Findings::on(Topic::Form) };
    let schema = if shape == Shape::Current { &current::CARD } else { &older::CARD };
    validator.message(&card.0, schema, &At::Top);
    validator.interfaces(card);
    validator.requirements(&card.0);
    validator.found.finish()
}

struct Validator {
    shape: Shape,
    found: Findings,
}

impl Validator {
    fn value(&mut self, value: &Json, kind: Kind, at: &At) {
        match (kind, value) {
            (Kind::Text, Json::String(_))
            | (Kind::Flag, Json::Bool(_))
            | (Kind::Free, Json::Object(_)) => {}
            (Kind::Among(choices), Json::String(text)) if choices.contains(&text.as_str()) => {}
            (Kind::List(kind), Json::Array(items)) => {
                for (index, item) in items.iter().enumerate() {
                    self.value(item, *kind, &at.item(index));
                }
            }
            (Kind::Map(Kind::List(_)), _) if value.get("schemes").is_some_and(Json::is_object) => {
                self.other_form("requirement", at);
            }
            (Kind::Map(kind), Json::Object(entries)) => {
                entries.iter().for_each(|(key, entry)| self.value(entry, *kind, &at.member(key)));
            }
            (Kind::Message(message), Json::Object(_)) => self.message(value, message, at),
            (Kind::Tagged(messages), Json::Object(_)) => self.tagged(value, messages, at),
            _ => {
                let message =
                    format!("This is {}, where {} belongs.", described(value), expected(kind));
                self.found.add(
                    Error,
                    "wrong_type",
                    at,
                    &message,
                    &format!("Write {}.", expected(kind)),
                );
            }
        }
    }

    fn tagged(&mut self, scheme: &Json, messages: &[(&str, &Message)], at: &At) {
        match messages.iter().find(|(tag, _)| scheme.text("type") == Some(tag)) {
            Some((_, message)) => self.message(scheme, message, at),
            None if chosen(scheme, &current::SCHEME) > 0 => self.other_form("scheme", at),
            None => {
                let tags: Vec<_> = messages.iter().map(|(tag, _)| *tag).collect();
                let fix = format!("Give it a type of {}.", listed(&tags, "or"));
                self.found.add(Error, "unknown_scheme", at, "This scheme has no known type.", &fix);
            }
        }
    }

    fn message(&mut self, object: &Json, message: &Message, at: &At) {
        let chosen = chosen(object, message);
        if message.is(&current::SCHEME) && has_other_type(object) {
            return self.other_form("scheme", at);
        }
        // Clients ignore what they do not know, which leaves a requirement that asks for nothing.
        let is_unknown = |(key, _): &(String, Json)| message.field(key).is_none();
        if message.is(&current::REQUIREMENT) && object.members().iter().any(is_unknown) {
            return self.other_form("requirement", at);
        }
        if message.is_choice && chosen != 1 {
            let names: Vec<_> = message.fields.iter().map(|field| field.name).collect();
            let fix = format!("Give exactly one of {}.", listed(&names, "or"));
            self.found.add(
                Error,
                "not_one_choice",
                at,
                &format!("This makes {chosen} choices, not one."),
                &fix,
            );
        }
        for field in message.fields.iter().filter(|field| field.presence == Presence::Required) {
            self.required(object, field, &at.member(field.name));
        }
        let given = message.given_in(object);
        for (key, value) in object.members() {
            let at = &at.member(key);
            match message
                .field(key)
                .filter(|field| self.shape == Shape::Current || field.name == key)
            {
                Some(field) => self.known(&given, field, key, value, at),
                None => self.unknown(object, &given, message, key, at),
            }
        }
    }

    /// In 1.0 a default is no value, and a required list has an item (A2A §5.7).
    fn required(&mut self, object: &Json, field: &Field, at: &At) {
        let given = match self.shape {
            Shape::Older => object.get(field.name),
            // An empty map is allowed, and ProtoJSON leaves it out.
            Shape::Current if matches!(field.kind, Kind::Map(_)) => return,
            Shape::Current => members(object, field.name).find(|value| **value != Json::Null),
        };
        let (name, version) = (field.name, self.shape.version());
        match given {
            None => {
                let message = format!("{name} is missing, and A2A {version} requires it.");
                self.found.add(
                    Error,
                    "missing_member",
                    at,
                    &message,
                    &format!("Add it, as {}.", expected(field.kind)),
                );
            }
            Some(value)
                if (self.shape == Shape::Current || name == "url")
                    && field.kind.is_default(value) =>
            {
                let message = format!("{name} is empty, which counts as missing.");
                self.found.add(Error, "empty_member", at, &message, "Fill it in.");
            }
            Some(_) => {}
        }
    }

    fn known(&mut self, given: &[&str], field: &Field, key: &str, value: &Json, at: &At) {
        if key != field.name {
            self.misspelled(
                given,
                field,
                Warning,
                "Go ignores it, and A2A asks for camel case",
                at,
            );
        }
        if self.shape == Shape::Older || *value != Json::Null {
            self.value(value, field.kind, at);
        }
    }

    fn unknown(&mut self, object: &Json, given: &[&str], message: &Message, key: &str, at: &At) {
        let (version, other) = self.versions();
        if let Some((_, counterpart)) = message.foreign.iter().find(|(name, _)| *name == key) {
            let lacking = counterpart.filter(|name| members(object, name).next().is_none());
            let message =
                format!("{key} belongs to A2A {other}, and this Card has the shape of {version}.");
            return match lacking {
                Some(name) => {
                    let message =
                        format!("{message} Clients of {version} look for {name}, and find none.");
                    self.found.add(
                        Error,
                        "mixed_versions",
                        at,
                        &message,
                        &format!("Write it as {name}."),
                    );
                }
                None => {
                    let fix = format!("Remove it, unless clients of {other} read this same Card.");
                    self.found.add(Warning, "mixed_versions", at, &message, &fix);
                }
            };
        }
        match message.field_for_anyone(key) {
            Some(field) if self.shape == Shape::Current => {
                self.misspelled(given, field, Error, "Go reads it, and nobody else does", at);
            }
            Some(field) => self.misspelled(given, field, Warning, "Only some clients read it", at),
            None => {
                let message =
                    format!("A2A {version} has no member {}, so clients ignore it.", quoted(key));
                self.found.add(
                    Note,
                    "unknown_member",
                    at,
                    &message,
                    "Remove it, or put it in an extension's params.",
                );
            }
        }
    }

    fn misspelled(
        &mut self,
        given: &[&str],
        field: &Field,
        alone: Severity,
        effect: &str,
        at: &At,
    ) {
        let name = field.name;
        if given.contains(&name) {
            let message = format!(
                "This is {name} again under another name. Clients differ in which they read."
            );
            self.found.add(Error, "both_names", at, &message, &format!("Keep only {name}."));
        } else {
            let message = format!("This is another spelling of {name}. {effect}.");
            self.found.add(alone, "misspelled_member", at, &message, &format!("Write {name}."));
        }
    }

    fn other_form(&mut self, what: &str, at: &At) {
        let (version, other) = self.versions();
        let message = format!(
            "This {what} is written as in A2A {other}, and the Card has the shape of {version}."
        );
        self.found.add(
            Error,
            "mixed_versions",
            at,
            &message,
            "The repaired Card has it in 1.0's form.",
        );
    }

    fn versions(&self) -> (&'static str, &'static str) {
        let other = if self.shape == Shape::Current { Shape::Older } else { Shape::Current };
        (self.shape.version(), other.version())
    }

    fn interfaces(&mut self, card: &AgentCard) {
        let interfaces = card.interfaces();
        let current: BTreeSet<_> =
            interfaces.iter().filter(|one| !one.is_older()).map(|one| one.url).collect();
        for interface in &interfaces {
            interface.at(&mut |at| {
                if !BINDINGS.contains(&interface.binding) {
                    let message = format!("{} is not one of A2A's own bindings.", quoted(interface.binding));
                    let fix = format!("Write {}, unless it is a custom one.", listed(&BINDINGS, "or"));
                    self.found.add(Warning, "unknown_binding", at, &message, &fix);
                }
                if self.shape == Shape::Current && !current.contains(interface.url) {
                    let message = "Clients of 0.3 are sent to an endpoint that supportedInterfaces does not list.";
                    self.found.add(Error, "interfaces_disagree", at, message, "List it there if it is yours.");
                }
            });
        }
        if self.shape == Shape::Older && card.claims_current_version() {
            let message = "The Card claims A2A 1.0 or later, but has the shape of 0.3.";
            let fix = "State the version that the agent speaks.";
            self.found.add(
                Warning,
                "version_mismatch",
                &At::Top.member("protocolVersion"),
                message,
                fix,
            );
        }
    }

    fn requirements(&mut self, card: &Json) {
        let schemes = members(card, "securitySchemes").flat_map(Json::members);
        let declared: BTreeSet<_> = schemes.map(|(name, _)| name).collect();
        for_each_requirement(card, &mut |requirement, at| {
            for (name, _) in
                named_in(requirement).iter().filter(|(name, _)| !declared.contains(name))
            {
                let message = format!(
                    "This requires {}, which securitySchemes does not declare.",
                    quoted(name)
                );
                self.found.add(
                    Error,
                    "undeclared_scheme",
                    at,
                    &message,
                    "Declare the scheme, or mend the name.",
                );
            }
        });
    }
}

/// Whether `scheme` has 0.3's `type`, and no 1.0 form beside it that says the same.
pub fn has_other_type(scheme: &Json) -> bool {
    let read = |scheme: &Json| js::value(scheme, Kind::Message(&current::SCHEME), &At::Top);
    scheme.get("type").is_some()
        && (chosen(scheme, &current::SCHEME) == 0 || read(scheme) != read(&wrapped_scheme(scheme)))
}

/// How many of the fields of `message` are set.
fn chosen(object: &Json, message: &Message) -> usize {
    let is_set = |field: &&Field| members(object, field.name).any(|value| *value != Json::Null);
    message.fields.iter().filter(is_set).count()
}

fn expected(kind: Kind) -> String {
    match kind {
        Kind::Text => "a string".into(),
        Kind::Among(choices) => {
            listed(&choices.iter().map(|text| quoted(text)).collect::<Vec<_>>(), "or")
        }
        Kind::Flag => "true or false".into(),
        Kind::List(Kind::Text) => "a list of strings".into(),
        Kind::List(_) => "a list of objects".into(),
        Kind::Message(message) if message.is(&current::SCOPE_LIST) => {
            "an object with a list".into()
        }
        _ => "an object".into(),
    }
}

fn described(value: &Json) -> &'static str {
    match value {
        Json::Null => "null",
        Json::Bool(_) => "a boolean",
        Json::Number(_) => "a number",
        Json::String(_) => "a string",
        Json::Array(_) => "a list",
        Json::Object(_) => "an object",
    }
}
