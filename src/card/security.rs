//! How a Card says that callers authenticate.

use super::path::At;
use super::schema::spells;
use super::upgrade::wrapped_scheme;
use super::{AgentCard, members, text};
use crate::json::Json;

/// A kind of credential.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scheme {
    /// A bearer token: HTTP's own scheme, OAuth 2.0 or OpenID Connect.
    Bearer,
    /// A user name and password.
    Basic,
    /// A key, sent in this place under this name.
    ApiKey(KeyPlace, String),
    /// Anything else, such as mutual TLS, or a name that the Card does not declare.
    Other,
}

/// Where an API key is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPlace {
    /// In a header.
    Header,
    /// In the URL's query.
    Query,
    /// In a cookie.
    Cookie,
}

/// One set of credentials that is enough. An empty one admits anonymous callers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requirement {
    /// The credentials, all of which are needed.
    pub schemes: Vec<Scheme>,
    /// The scopes that its bearer token needs.
    pub scopes: Vec<String>,
}

impl AgentCard {
    /// Every scheme that it declares, whether or not a requirement names it.
    pub fn schemes(&self) -> Vec<Scheme> {
        self.declared().map(|(_, scheme)| Scheme::read(scheme)).collect()
    }

    /// The alternatives that it offers a caller.
    pub fn requirements(&self) -> Vec<Requirement> {
        let lists = ["securityRequirements", "security"].map(|name| members(&self.0, name));
        let entries = lists.into_iter().flatten().flat_map(Json::items);
        let declared: Vec<_> =
            self.declared().map(|(name, scheme)| (name.as_str(), Scheme::read(scheme))).collect();
        entries.take(MAX_REQUIREMENTS).map(|entry| Requirement::read(entry, &declared)).collect()
    }

    fn declared(&self) -> impl Iterator<Item = &(String, Json)> {
        members(&self.0, "securitySchemes").flat_map(Json::members).take(MAX_REQUIREMENTS)
    }
}

/// Calls `visit` with each requirement of the Card and of its skills, in either version's list.
pub(super) fn for_each_requirement(card: &Json, visit: &mut dyn FnMut(&Json, &At)) {
    let mut of = |holder: &Json, at: &At| {
        let is_list = |key: &str| key == "security" || spells(key, "securityRequirements");
        for (key, list) in holder.members().iter().filter(|(key, _)| is_list(key)) {
            for (index, entry) in list.items().iter().enumerate() {
                visit(entry, &at.member(key).item(index));
            }
        }
    };
    of(card, &At::Top);
    for (index, skill) in card.get("skills").map(Json::items).unwrap_or_default().iter().enumerate()
    {
        of(skill, &At::Top.member("skills").item(index));
    }
}

/// The schemes that a requirement names, each with its scopes. 1.0 writes
/// `{"schemes": {"name": {"list": [scopes]}}}`, and 0.3 `{"name": [scopes]}`.
pub(super) fn named_in(requirement: &Json) -> &[(String, Json)] {
    match requirement.get("schemes") {
        Some(inner @ (Json::Object(_) | Json::Null)) => inner.members(),
        _ => requirement.members(),
    }
}

/// The list of one entry of [`named_in`].
pub(super) fn scopes_in(entry: &Json) -> &[Json] {
    entry.get("list").unwrap_or(entry).items()
}

impl Requirement {
    fn read(entry: &Json, declared: &[(&str, Scheme)]) -> Self {
        let mut requirement = Self::default();
        for (name, scopes) in named_in(entry) {
            let declared = declared.iter().find(|(declared, _)| declared == name);
            let scheme = declared.map_or(Scheme::Other, |(_, scheme)| scheme.clone());
            if scheme == Scheme::Bearer {
                let scopes = scopes_in(scopes);
                requirement
                    .scopes
                    .extend(scopes.iter().filter_map(Json::as_str).map(str::to_owned));
            }
            requirement.schemes.push(scheme);
        }
        requirement
    }
}

/// Each name in a requirement is looked up among the schemes, so both are bounded.
const MAX_REQUIREMENTS: usize = 100;

impl Scheme {
    pub(super) fn read(scheme: &Json) -> Self {
        let wrapped = wrapped_scheme(scheme);
        let body = |wrapper| members(scheme, wrapper).chain(members(&wrapped, wrapper)).next();
        let oauth = body("oauth2SecurityScheme");
        if oauth.or_else(|| body("openIdConnectSecurityScheme")).is_some() {
            return Self::Bearer;
        }
        if let Some(http) = body("httpAuthSecurityScheme") {
            return match text(http, "scheme").unwrap_or_default().to_ascii_lowercase().as_str() {
                "bearer" => Self::Bearer,
                "basic" => Self::Basic,
                _ => Self::Other,
            };
        }
        body("apiKeySecurityScheme").and_then(Self::api_key).unwrap_or(Self::Other)
    }

    fn api_key(key: &Json) -> Option<Self> {
        let place = text(key, "location").or_else(|| text(key, "in"))?;
        let place = match place.to_ascii_lowercase().as_str() {
            "header" => KeyPlace::Header,
            "query" => KeyPlace::Query,
            "cookie" => KeyPlace::Cookie,
            _ => return None,
        };
        Some(Self::ApiKey(place, text(key, "name")?.into()))
    }
}
