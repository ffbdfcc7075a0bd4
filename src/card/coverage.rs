//! What matters in a Card and is missing from the bytes that were signed.
//!
//! The Card is compared with those bytes themselves, so a slip in an SDK's model can only make
//! more of it count as unsigned.

use super::finding::MOST_ALIKE;
use super::forms::{Form, is_blank, pruned, says};
use super::path::{At, Path, Step};
use super::schema::{Kind, Message, current};
use super::sdk::js;
use super::upgrade::{EXTENDED, upgraded};
use super::{AgentCard, Shape};
use crate::json::Json;

/// The first places in `card` that `signed`, its `form`, leaves open to change.
pub fn uncovered(card: &AgentCard, form: Form, signed: &Json) -> Vec<Path> {
    let gaps = |card: &Json| {
        let mut gaps = Gaps::default();
        gaps.message(card, &current::CARD, Some(signed), &At::Top);
        gaps.0
    };
    match (form, card.shape(), &card.0) {
        (Form::Served, ..) => Vec::new(),
        (Form::Specification, _, card) => shadowing_null(card).into_iter().collect(),
        // In a Card that 1.0's clients can use, they do not read what is said in 0.3's words.
        (Form::JavaScript, _, card) | (Form::Python, Shape::Current, card) => gaps(card),
        (Form::Python, Shape::Older, card) => {
            let mut paths: Vec<_> =
                gaps(&upgraded(card)).iter().map(|path| as_written(card, path)).collect();
            paths.dedup();
            let mut all = Gaps(paths);
            all.reworded(card);
            all.0
        }
    }
}

/// This form drops a null, but Python reads one here in place of 0.3's member for the same thing.
fn shadowing_null(card: &Json) -> Option<Path> {
    let newer = card.get("capabilities")?.get("extendedAgentCard")?;
    let shadows = *newer == Json::Null && says(card, EXTENDED);
    shadows.then(|| At::Top.member("capabilities").member("extendedAgentCard").path())
}

#[derive(Default)]
struct Gaps(Vec<Path>);

impl Gaps {
    fn add(&mut self, at: &At) {
        if self.0.len() < MOST_ALIKE && !self.0.contains(&at.path()) {
            self.0.push(at.path());
        }
    }

    /// Python signs the same bytes for a member in either version's words. Whoever rewords one
    /// in a 0.3 Card hides it from 0.3's clients.
    fn reworded(&mut self, card: &Json) {
        // A 1.0 Card that was put wholly in 0.3's words is hidden from 1.0's clients instead.
        if card.text("protocolVersion").is_some_and(|version| version.starts_with('1')) {
            self.add(&At::Top.member("url"));
        }
        let mut requirements = |holder: &Json, at: &At| {
            if says(holder, "securityRequirements") && !says(holder, "security") {
                self.add(&at.member("securityRequirements"));
            }
        };
        requirements(card, &At::Top);
        for (index, skill) in card.get("skills").map_or(&[][..], Json::items).iter().enumerate() {
            requirements(skill, &At::Top.member("skills").item(index));
        }
        let capabilities = card.get("capabilities").unwrap_or(&Json::Null);
        if says(capabilities, "extendedAgentCard") && !says(card, EXTENDED) {
            self.add(&At::Top.member("capabilities").member("extendedAgentCard"));
        }
        for (name, scheme) in card.get("securitySchemes").map_or(&[][..], Json::members) {
            if !says(scheme, "type") || says(scheme, "location") && !says(scheme, "in") {
                self.add(&At::Top.member("securitySchemes").member(name));
            }
        }
    }

    /// An item or an entry says something by being there, however empty it is.
    fn present(&mut self, value: &Json, kind: Kind, signed: Option<&Json>, at: &At) {
        match (kind, value, signed) {
            (_, _, Some(signed)) if signed == value => {}
            (Kind::Message(message), Json::Object(_), Some(_)) => {
                self.message(value, message, signed, at)
            }
            (Kind::List(item), Json::Array(items), Some(signed)) => {
                self.list(items, *item, signed, at)
            }
            (Kind::Free, Json::Array(items), Some(signed)) => self.list(items, kind, signed, at),
            (Kind::Map(entry), Json::Object(_), Some(signed)) => {
                self.map(value, *entry, signed, at)
            }
            (Kind::Free, Json::Object(_), Some(signed)) => self.map(value, kind, signed, at),
            _ => self.add(at),
        }
    }

    fn message(&mut self, object: &Json, message: &Message, signed: Option<&Json>, at: &At) {
        for (key, value) in object.members() {
            let at = &at.member(key);
            let Some(field) = message.field(key) else {
                let is_older = message.foreign.iter().any(|(name, _)| name == key);
                if !(is_older && is_blank(value)) {
                    self.add(at);
                }
                continue;
            };
            let signed = signed.and_then(|signed| signed.get(field.name));
            match (field.kind, value, signed) {
                _ if message.is(&current::CARD) && key == "signatures" => {}
                // Go does not read a field's other name, and the others differ on which one wins.
                _ if key != field.name => self.add(at),
                (_, _, None) if field.kind.is_default(value) => {}
                (Kind::Message(inner), Json::Object(_), None) if !message.is_choice => {
                    self.message(value, inner, None, at);
                }
                (Kind::List(_) | Kind::Map(_) | Kind::Free, _, None) => {
                    let empty = if let Kind::List(_) = field.kind {
                        Json::Array(vec![])
                    } else {
                        Json::Object(vec![])
                    };
                    self.present(value, field.kind, Some(&empty), at);
                }
                _ => self.present(value, field.kind, signed, at),
            }
        }
    }

    fn list(&mut self, items: &[Json], kind: Kind, signed: &Json, at: &At) {
        let is_whole = items.len() == signed.items().len();
        let mut signed = signed.items().iter();
        for (index, item) in items.iter().enumerate() {
            let is_kept = is_whole || js::value(item, kind, at).ok().and_then(pruned).is_some();
            self.present(item, kind, is_kept.then(|| signed.next()).flatten(), &at.item(index));
        }
        if signed.next().is_some() {
            self.add(at);
        }
    }

    /// Pruning keeps the order of entries.
    fn map(&mut self, map: &Json, kind: Kind, signed: &Json, at: &At) {
        let mut signed = signed.members().iter().peekable();
        for (key, value) in map.members() {
            let same = signed.next_if(|(name, _)| name == key).map(|(_, value)| value);
            self.present(value, kind, same, &at.member(key));
        }
        if signed.next().is_some() {
            self.add(at);
        }
    }
}

/// From a place in the upgraded Card to the nearest one in `card`.
fn as_written(card: &Json, path: &Path) -> Path {
    let (mut written, mut value) = (Vec::new(), card);
    for step in &path.0 {
        let found = match step {
            Step::Item(index) => value.items().get(*index).map(|item| (step.clone(), item)),
            Step::Member(name) => {
                let older = match name.as_str() {
                    "supportedInterfaces" => "url",
                    "securityRequirements" => "security",
                    same => same,
                };
                [name, older]
                    .iter()
                    .find_map(|name| Some((Step::Member((*name).into()), value.get(name)?)))
            }
        };
        let Some((step, inner)) = found else { break };
        written.push(step);
        value = inner;
    }
    Path(written)
}
