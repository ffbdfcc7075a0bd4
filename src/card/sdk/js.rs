//! The JavaScript SDK. It knows only 1.0's members, and converts whatever they hold.

use crate::card::forms::is_blank;
use crate::card::members;
use crate::card::path::{At, Path};
use crate::card::schema::{Field, Kind, Message, current};
use crate::json::Json;

/// The Card as it holds it, or the place where it throws.
pub fn read(card: &Json) -> Result<Json, Path> {
    message(card, &current::CARD, &At::Top)
}

/// It takes an interface of any version, and speaks 1.0 to it.
pub fn finds_interface(card: &Json) -> Result<bool, Path> {
    // Its resolver parses only a Card whose security looks like 1.0's, and uses any other as it is.
    let parsed = if has_current_security(card) { Some(read(card)?) } else { None };
    let interfaces = parsed.as_ref().unwrap_or(card).get("supportedInterfaces").map(Json::items);
    let interfaces = interfaces.unwrap_or_default();
    let at = At::Top.member("supportedInterfaces");
    if let Some(index) = interfaces.iter().position(|one| one.text("protocolBinding").is_none())
        && parsed.is_none()
    {
        return Err(at.item(index).path());
    }
    let speaks = |one: &Json, name| {
        one.text("protocolBinding").is_some_and(|it| it.eq_ignore_ascii_case(name))
    };
    let first = interfaces
        .iter()
        .find_map(|one| ["JSONRPC", "HTTP+JSON"].into_iter().find(|name| speaks(one, name)));
    let Some(binding) = first else { return Ok(false) };
    let mut alike = interfaces.iter().filter(|one| speaks(one, binding));
    let chosen =
        alike.clone().rfind(|one| one.text("protocolVersion") == Some("1.0")).or(alike.next());
    // Only its HTTP+JSON client looks at the URL before the first call.
    Ok(binding == "JSONRPC"
        || parsed.is_some()
        || chosen.is_some_and(|one| one.text("url").is_some()))
}

fn has_current_security(card: &Json) -> bool {
    let has_wrapped_requirement = |holder: &Json| {
        let first = holder.get("security").and_then(|all| all.items().first());
        first.is_some_and(|first| first.get("schemes").is_some())
    };
    let schemes = card.get("securitySchemes").map(entries).unwrap_or_default();
    has_wrapped_requirement(card)
        || schemes.first().is_some_and(|(_, first)| is_object(first) && first.get("type").is_none())
        || card
            .get("skills")
            .is_some_and(|skills| skills.items().iter().any(has_wrapped_requirement))
}

pub fn value(json: &Json, kind: Kind, at: &At) -> Result<Json, Path> {
    Ok(match kind {
        Kind::Text | Kind::Among(_) => as_string(json).into(),
        Kind::Flag => (is_object(json) || !is_blank(json)).into(),
        Kind::Free | Kind::Tagged(_) => without_prototypes(json),
        Kind::List(kind) => {
            let items = json.items().iter().enumerate();
            items
                .map(|(index, item)| value(item, *kind, &at.item(index)))
                .collect::<Result<_, _>>()?
        }
        Kind::Map(kind) => {
            let mut read = Vec::new();
            for (key, json) in entries(json) {
                let value = value(json, *kind, &at.member(&key))?;
                read.extend((key != PROTOTYPE).then_some((key, value)));
            }
            Json::Object(read)
        }
        Kind::Message(fields) => message(json, fields, at)?,
    })
}

fn message(json: &Json, message: &Message, at: &At) -> Result<Json, Path> {
    if *json == Json::Null && !message.is(&current::SCOPE_LIST) {
        return Err(at.path());
    }
    let given = message.fields.iter().filter_map(|field| Some((field, given(json, field)?)));
    let mut read = Vec::new();
    for (field, json) in given.take(if message.is_choice { 1 } else { usize::MAX }) {
        let value = value(json, field.kind, &at.member(field.name))?;
        read.extend((!field.is_unset_by(&value)).then_some((field.name, value)));
    }
    Ok(Json::object(read))
}

/// Of a field's two names, camel case wins if it holds anything of use.
fn given<'a>(object: &'a Json, field: &'a Field) -> Option<&'a Json> {
    let is_of_use = |value: &&Json| match field.kind {
        Kind::List(_) => matches!(value, Json::Array(_)),
        Kind::Map(_) | Kind::Free => is_object(value),
        _ => **value != Json::Null,
    };
    object.get(field.name).into_iter().chain(members(object, field.name)).find(is_of_use)
}

/// Assigning this name sets an object's prototype, so the member vanishes.
const PROTOTYPE: &str = "__proto__";

fn without_prototypes(json: &Json) -> Json {
    match json {
        Json::Array(items) => items.iter().map(without_prototypes).collect(),
        Json::Object(members) => {
            let kept = members.iter().filter(|(name, _)| name != PROTOTYPE);
            Json::Object(
                kept.map(|(name, value)| (name.clone(), without_prototypes(value))).collect(),
            )
        }
        other => other.clone(),
    }
}

/// `typeof json === "object"`, and not null.
fn is_object(json: &Json) -> bool {
    matches!(json, Json::Object(_) | Json::Array(_))
}

/// `Object.entries(json)`.
fn entries(json: &Json) -> Vec<(String, &Json)> {
    let items = json.items().iter().enumerate().map(|(index, item)| (index.to_string(), item));
    json.members().iter().map(|(key, value)| (key.clone(), value)).chain(items).collect()
}

/// `String(json)`.
fn as_string(json: &Json) -> String {
    let in_list = |item: &Json| if *item == Json::Null { String::new() } else { as_string(item) };
    match json {
        Json::String(text) => text.clone(),
        Json::Array(items) => items.iter().map(in_list).collect::<Vec<_>>().join(","),
        Json::Object(_) => "[object Object]".into(),
        _ => json.canonical().unwrap_or_else(|_| "Infinity".into()),
    }
}
