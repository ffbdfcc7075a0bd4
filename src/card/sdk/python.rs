//! The Python SDK. It moves 0.3's members to 1.0's places, and then parses strictly.

use crate::card::forms::{is_blank, says};
use crate::card::path::{At, Path};
use crate::card::schema::{Kind, Message, Presence, current, older};
use crate::card::upgrade::upgraded;
use crate::json::Json;

/// The Card as it holds it, or the place that it cannot parse.
pub fn read(card: &Json) -> Result<Json, Path> {
    if let Some(name) = upgrade_obstacle(card) {
        return Err(At::Top.member(name).path());
    }
    let mut card = card.clone();
    if let Some(Json::Object(schemes)) = card.get_mut("securitySchemes") {
        schemes.iter_mut().for_each(|(_, scheme)| keep_safest_flow(scheme));
    }
    message(&upgraded(&card), &current::CARD, &At::Top)
}

/// By default its client speaks only JSON-RPC.
pub fn finds_interface(card: &Json) -> Result<bool, Path> {
    let is_usable = |interface: &Json| {
        interface.text("protocolBinding") == Some("JSONRPC")
            && interface
                .text("protocolVersion")
                .is_none_or(|version| release(version) >= Some((0, 3)))
    };
    Ok(read(card)?.get("supportedInterfaces").is_some_and(|all| all.items().iter().any(is_usable)))
}

/// The major and minor number of a version, as PEP 440 reads the usual ones.
fn release(version: &str) -> Option<(u64, u64)> {
    const STAGES: [&str; 10] = ["", "a", "alpha", "b", "beta", "c", "rc", "pre", "dev", "post"];
    let version = version.trim().to_ascii_lowercase();
    let version = version.strip_prefix('v').unwrap_or(&version);
    let end = version.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(version.len());
    let (numbers, stage) = version.split_at(end);
    let numbers = if stage.is_empty() { numbers } else { numbers.trim_end_matches('.') };
    let numbers: Vec<u64> =
        numbers.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let stage =
        stage.split('+').next()?.trim_matches(|c: char| c.is_ascii_digit() || ".-_".contains(c));
    STAGES.contains(&stage).then(|| (numbers[0], numbers.get(1).copied().unwrap_or(0)))
}

/// The member whose type makes its move to 1.0 throw.
fn upgrade_obstacle(card: &Json) -> Option<&'static str> {
    let is_set = |name| says(card, name);
    let is_objects =
        |value: &Json| matches!(value, Json::Array(items) if items.iter().all(Json::is_object));
    let is_not =
        |name, fits: &dyn Fn(&Json) -> bool| card.get(name).is_some_and(|value| !fits(value));
    let has_sound_security = |holder: &Json| match holder.get("security") {
        _ if holder.get("securityRequirements").is_some() => true,
        Some(value @ (Json::String(_) | Json::Object(_))) => is_blank(value),
        Some(Json::Null) | None => true,
        Some(value) => is_objects(value),
    };
    let is_scheme = |(_, scheme): &(String, Json)| {
        scheme.is_object() && !matches!(scheme.get("type"), Some(Json::Array(_) | Json::Object(_)))
    };
    let reads_more = is_set("url")
        && card.get("supportedInterfaces").is_none()
        && is_set("additionalInterfaces");
    let obstacles = [
        (
            "capabilities",
            is_set("supportsAuthenticatedExtendedCard") && is_not("capabilities", &Json::is_object),
        ),
        ("additionalInterfaces", reads_more && is_not("additionalInterfaces", &is_objects)),
        ("security", !has_sound_security(card)),
        (
            "skills",
            is_not("skills", &|all| is_objects(all) && all.items().iter().all(has_sound_security)),
        ),
        (
            "securitySchemes",
            is_set("securitySchemes")
                && is_not("securitySchemes", &|all| {
                    all.is_object() && all.members().iter().all(is_scheme)
                }),
        ),
    ];
    obstacles.into_iter().find(|(_, is_obstacle)| *is_obstacle).map(|(name, _)| name)
}

/// A scheme of 0.3 may offer several flows, and one of 1.0 only one.
fn keep_safest_flow(scheme: &mut Json) {
    let Some(flows) = scheme.get("flows").filter(|_| scheme.text("type") == Some("oauth2")) else {
        return;
    };
    let offered = |name| Some((name, flows.get(name).filter(|flow| **flow != Json::Null)?.clone()));
    let mut offered: Vec<_> =
        older::FLOWS.fields.iter().filter_map(|field| offered(field.name)).collect();
    if offered.len() > 1 {
        offered.truncate(1);
        scheme.set("flows", Json::object(offered));
    }
}

fn value(json: &Json, kind: Kind, at: &At) -> Result<Json, Path> {
    match (kind, json) {
        (Kind::Text | Kind::Among(_), Json::String(_))
        | (Kind::Flag, Json::Bool(_))
        | (Kind::Free, Json::Object(_)) => Ok(json.clone()),
        (Kind::List(kind), Json::Array(items)) => items
            .iter()
            .enumerate()
            .map(|(index, item)| value(item, *kind, &at.item(index)))
            .collect(),
        (Kind::Map(kind), Json::Object(entries)) => {
            let entry = |(key, json): &(String, Json)| {
                Ok((key.clone(), value(json, *kind, &at.member(key))?))
            };
            entries.iter().map(entry).collect::<Result<_, _>>().map(Json::Object)
        }
        (Kind::Message(fields), _) => message(json, fields, at),
        _ => Err(at.path()),
    }
}

fn message(json: &Json, message: &Message, at: &At) -> Result<Json, Path> {
    // It takes the letters of a string, or the strings of a list, for the names of unknown members.
    let is_unknown_name =
        |item: &Json| item.as_str().is_some_and(|name| message.field(name).is_none());
    match json {
        Json::Object(_) | Json::String(_) => {}
        Json::Array(items) if items.iter().all(is_unknown_name) => {}
        _ => return Err(at.path()),
    }
    let (mut read, mut seen) = (Json::object(vec![]), Vec::new());
    for (key, json) in json.members() {
        let Some(field) = message.field(key) else { continue };
        // Of a field's two names, the later wins.
        read.remove(field.name);
        if *json == Json::Null {
            continue;
        }
        let is_again = field.presence == Presence::Explicit && seen.contains(&field.name);
        if is_again || message.is_choice && !seen.is_empty() {
            return Err(at.member(key).path());
        }
        seen.push(field.name);
        let value = value(json, field.kind, &at.member(key))?;
        if !field.is_unset_by(&value) {
            read.set(field.name, value);
        }
    }
    Ok(read)
}
