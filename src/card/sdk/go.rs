//! The Go SDK. It knows only 1.0's members, in any letter case, and insists on their types.

use crate::card::path::{At, Path};
use crate::card::schema::{Kind, Message, TEXTS, current, spells_in_any_case};
use crate::json::Json;

/// Whether it finds an interface, or the place that it cannot parse.
pub fn finds_interface(card: &Json) -> Result<bool, Path> {
    check(card, Kind::Message(&current::CARD), &At::Top)?;
    let interfaces = member(card, "supportedInterfaces").map(Json::items).unwrap_or_default();
    let is_usable = |one: &Json| {
        let text = |name| member(one, name).and_then(Json::as_str).unwrap_or_default();
        matches!(text("protocolBinding"), "JSONRPC" | "HTTP+JSON")
            && is_version_one(text("protocolVersion"))
    };
    // A null among them makes it panic.
    Ok(!interfaces.contains(&Json::Null) && interfaces.iter().any(is_usable))
}

/// By Go's `semver`, which takes `1` and `1.0`, and a suffix only after three numbers.
fn is_version_one(version: &str) -> bool {
    let version = version.strip_prefix('v').unwrap_or(version);
    let (numbers, suffix) = version.split_at(version.find(['-', '+']).unwrap_or(version.len()));
    let numbers: Vec<&str> = numbers.split('.').collect();
    let is_number =
        |text: &&str| text.parse::<u64>().is_ok_and(|number| number.to_string() == *text);
    let fits =
        if suffix.is_empty() { numbers.len() <= 3 } else { numbers.len() == 3 && suffix.len() > 1 };
    numbers[0] == "1" && fits && numbers.iter().all(is_number)
}

/// Of several spellings, the last wins.
fn member<'a>(object: &'a Json, name: &str) -> Option<&'a Json> {
    let found = object.members().iter().rfind(|(key, _)| spells_in_any_case(key, name));
    found.map(|(_, value)| value).filter(|value| **value != Json::Null)
}

fn check(json: &Json, kind: Kind, at: &At) -> Result<(), Path> {
    match (kind, json) {
        (Kind::Message(message), Json::Array(_)) if message.is(&current::SCOPE_LIST) => {
            check(json, TEXTS, at)
        }
        (Kind::Message(message), Json::Object(_)) => check_message(json, message, at),
        (Kind::Message(message), Json::Null) if message.is_choice => Err(at.path()),
        (Kind::List(kind), Json::Array(items)) => items
            .iter()
            .enumerate()
            .try_for_each(|(index, item)| check(item, *kind, &at.item(index))),
        (Kind::Map(kind), Json::Object(entries)) => {
            entries.iter().try_for_each(|(key, value)| check(value, *kind, &at.member(key)))
        }
        (_, Json::Null)
        | (Kind::Text | Kind::Among(_), Json::String(_))
        | (Kind::Flag, Json::Bool(_))
        | (Kind::Free, Json::Object(_)) => Ok(()),
        _ => Err(at.path()),
    }
}

fn check_message(object: &Json, message: &Message, at: &At) -> Result<(), Path> {
    for (key, value) in object.members() {
        if let Some(field) = message.field_in_any_case(key) {
            check(value, field.kind, &at.member(key))?;
        }
    }
    let given =
        || message.fields.iter().filter(|field| member(object, field.name).is_some()).count();
    let lacks_flows = message.is(&current::OAUTH) && member(object, "flows").is_none();
    if lacks_flows || message.is_choice && given() != 1 { Err(at.path()) } else { Ok(()) }
}
