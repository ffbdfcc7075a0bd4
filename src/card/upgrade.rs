//! Moving what a Card says in 0.3's words to where 1.0 says it.
//!
//! Nothing is lost: a member stays where it is if 1.0's place is taken, or if it cannot be moved.

use super::forms::says;
use super::schema::{current, older};
use crate::json::Json;

/// What 0.3's schema assumes of a Card that does not say.
pub const DEFAULT_BINDING: &str = "JSONRPC";
const DEFAULT_VERSION: &str = "0.3.0";

/// Each interface gets a copy of the version, so a long one is not moved.
pub const MAX_VERSION_BYTES: usize = 32;

pub const EXTENDED: &str = "supportsAuthenticatedExtendedCard";

pub fn upgraded(card: &Json) -> Json {
    let mut card = card.clone();
    move_extended_card(&mut card);
    move_interfaces(&mut card);
    move_requirements(&mut card);
    if let Some(Json::Array(skills)) = card.get_mut("skills") {
        skills.iter_mut().for_each(move_requirements);
    }
    if let Some(Json::Object(schemes)) = card.get_mut("securitySchemes") {
        schemes.iter_mut().for_each(|(_, scheme)| *scheme = wrapped_scheme(scheme));
    }
    card
}

fn move_extended_card(card: &mut Json) {
    let mut capabilities = card.get("capabilities").cloned().unwrap_or(Json::object(vec![]));
    let is_free = capabilities.is_object() && capabilities.get("extendedAgentCard").is_none();
    if is_free && says(card, EXTENDED) {
        capabilities.set("extendedAgentCard", true.into());
        card.set("capabilities", capabilities);
        card.remove(EXTENDED);
    }
}

fn move_interfaces(card: &mut Json) {
    if card.get("supportedInterfaces").is_some() || !says(card, "url") {
        return;
    }
    let or = |name, default: &str| card.get(name).cloned().unwrap_or(default.into());
    let version = or("protocolVersion", DEFAULT_VERSION);
    if version.to_string().len() > MAX_VERSION_BYTES {
        return;
    }
    let interface = |entry: &Json, binding: Json| {
        Json::object(vec![
            ("url", entry.get("url").cloned().into()),
            ("protocolBinding", binding),
            ("protocolVersion", version.clone()),
        ])
    };
    let more = card.get("additionalInterfaces").map(Json::items).unwrap_or_default();
    let mut interfaces = vec![interface(card, or("preferredTransport", DEFAULT_BINDING))];
    interfaces
        .extend(more.iter().map(|entry| interface(entry, entry.get("transport").cloned().into())));
    let says_no_more =
        |entry: &Json| entry.members().iter().all(|(name, _)| name == "url" || name == "transport");
    if !more.is_empty() && more.iter().all(says_no_more) {
        card.remove("additionalInterfaces");
    }
    for name in ["url", "preferredTransport", "protocolVersion"] {
        card.remove(name);
    }
    card.set("supportedInterfaces", Json::Array(interfaces));
}

fn move_requirements(holder: &mut Json) {
    if let (Some(Json::Array(entries)), None) =
        (holder.get("security"), holder.get("securityRequirements"))
        && entries.iter().all(Json::is_object)
    {
        holder.set("securityRequirements", entries.iter().map(wrapped_requirement).collect());
        holder.remove("security");
    }
}

/// From `{"name": [scopes]}` to `{"schemes": {"name": {"list": [scopes]}}}`.
pub fn wrapped_requirement(entry: &Json) -> Json {
    let list = |scopes: &Json| Json::object(vec![("list", scopes.clone())]);
    let schemes = entry.members().iter().map(|(name, scopes)| (name.as_str(), list(scopes)));
    Json::object(vec![("schemes", Json::object(schemes.collect()))])
}

/// 0.3 gives a scheme a `type`, and 1.0 wraps it in a member that names its type.
pub fn wrapped_scheme(scheme: &Json) -> Json {
    let mut types = older::SCHEMES.iter().zip(current::SCHEME.fields);
    let Some((_, wrapper)) = types.find(|((tag, _), _)| scheme.text("type") == Some(tag)) else {
        return scheme.clone();
    };
    let mut body = scheme.clone();
    body.remove("type");
    if let Some(place) = scheme.get("in") {
        body.set("location", place.clone());
        if scheme.get("location").is_none_or(|other| other == place) {
            body.remove("in");
        }
    }
    Json::object(vec![(wrapper.name, body)])
}
