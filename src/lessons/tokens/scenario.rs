//! Reading a scenario file: the cast of the token lesson. `scenario.schema.json` says the same.

use super::policy;
use crate::jose::Algorithm;
use crate::json::Json;
use crate::lessons::{NOW, Panel, Settings};
use crate::receiver::Policy;
use crate::words::{listed, quoted, shortened};

const MAX_BYTES: usize = 1024 * 1024;
const MAX_REQUESTS: usize = 500;
const MAX_CLAIMS: usize = 100;
const MAX_NAME_CHARS: usize = 200;
/// Below any present-day Unix time, so that an absolute time is caught as a mistake.
const MAX_OFFSET: i64 = 1_000_000_000;
/// What fits in a token of 64 KiB, once encoded and signed.
const MAX_CLAIM_BYTES: usize = 45 * 1024;
const DEFAULT_LIFE: i64 = 300;

/// A receiver, its issuer and the requests that it gets.
#[derive(Clone)]
pub struct Scenario {
    /// The receiving agent's name.
    pub receiver: String,
    /// The `aud` that it answers to.
    pub audience: String,
    /// The `iss` that it trusts.
    pub issuer: String,
    pub(super) panel: Panel<Policy>,
    pub(super) requests: Vec<Request>,
}

#[derive(Clone)]
pub(super) struct Request {
    pub label: String,
    pub legitimate: bool,
    pub made: Made,
    pub algorithm: Algorithm,
    /// With times made absolute.
    pub claims: Json,
}

#[derive(Clone)]
pub(super) enum Made {
    ByIssuer,
    SelfSigned,
    /// Signed by the issuer, then sent with these claims instead.
    Edited(Json),
    Unsigned,
}

/// A place in the file, which knows its path for the error message.
struct At<'a> {
    path: String,
    value: Option<&'a Json>,
}

impl Scenario {
    /// Reads a scenario. An error names the field's path and what was expected.
    pub fn read(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err("The scenario is larger than the limit of 1 MiB.".into());
        }
        if text.contains('\0') {
            return Err("The scenario is binary or UTF-16. Save it as UTF-8 text.".into());
        }
        let document = Json::parse(text.trim_start_matches('\u{feff}'))
            .map_err(|error| format!("The scenario {error}."))?;
        let root = At { path: String::new(), value: Some(&document) };
        let version = root.member("version");
        if document.is_object() && version.value.and_then(Json::as_i64) != Some(1) {
            return Err(version.expected("1, the only version of the format"));
        }
        root.object(&["version", "receiver", "issuer", "policy", "requests", "$schema"])?;
        if document.get("$schema").is_some_and(|schema| schema.as_str().is_none()) {
            return Err(root.member("$schema").expected("text"));
        }
        let receiver = root.member("receiver");
        receiver.object(&["name", "audience"])?;
        let audience = receiver.member("audience").name()?;
        let mut scenario = Self {
            receiver: receiver.member("name").name()?,
            issuer: root.member("issuer").name()?,
            panel: opening_panel(&root.member("policy"), &audience)?,
            audience,
            requests: Vec::new(),
        };
        let requests = root.member("requests");
        let items = requests.value.map(Json::items).unwrap_or_default();
        if items.len() > MAX_REQUESTS {
            let count = items.len();
            return Err(format!(
                "The scenario has {count} requests, past the limit of {MAX_REQUESTS}."
            ));
        }
        if items.is_empty() {
            return Err(requests.expected("a list of at least one request"));
        }
        for (index, item) in items.iter().enumerate() {
            let at = At { path: format!("requests[{index}]"), value: Some(item) };
            scenario.requests.push(scenario.request(&at)?);
        }
        Ok(scenario)
    }

    fn request(&self, at: &At<'_>) -> Result<Request, String> {
        at.object(&["label", "legitimate", "made", "algorithm", "claims", "edits"])?;
        let label = at.member("label").name()?;
        let Some(&Json::Bool(legitimate)) = at.member("legitimate").value else {
            return Err(at.member("legitimate").expected("true or false"));
        };
        let defaults = Json::object(vec![
            ("iss", self.issuer.as_str().into()),
            ("aud", self.audience.as_str().into()),
            ("exp", (NOW + DEFAULT_LIFE).into()),
        ]);
        let claims = at.member("claims").laid_over(defaults)?;
        let edits = at.member("edits");
        let made =
            match at.member("made").choice(&["issuer", "self-signed", "edited", "unsigned"])? {
                "edited" => match edits.laid_over(claims.clone())? {
                    edited if edited != claims => Made::Edited(edited),
                    _ => return Err(edits.expected("claims that differ from the signed ones")),
                },
                _ if edits.value.is_some() => {
                    return Err(at.member("made").expected("\"edited\", as it has edits"));
                }
                "self-signed" => Made::SelfSigned,
                "unsigned" => Made::Unsigned,
                _ => Made::ByIssuer,
            };
        let algorithm = match at.member("algorithm").choice(&["ES256", "RS256"])? {
            "RS256" => Algorithm::RS256,
            _ => Algorithm::ES256,
        };
        Ok(Request { label, legitimate, made, algorithm, claims })
    }
}

fn opening_panel(at: &At<'_>, audience: &str) -> Result<Panel<Policy>, String> {
    let panel = policy::panel(audience);
    let Some(given) = at.value else { return Ok(panel) };
    at.object(&panel.controls().iter().map(|control| control.key).collect::<Vec<_>>())?;
    let opening = Settings::from_json(panel.controls(), given);
    Ok(panel.opening_at(&opening.map_err(|problem| format!("In the scenario, policy.{problem}"))?))
}

impl<'a> At<'a> {
    fn member(&self, name: &str) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        let path = format!("{}{dot}{}", self.path, shortened(name));
        Self { path, value: self.value.and_then(|value| value.get(name)) }
    }

    fn expected(&self, what: &str) -> String {
        let place = if self.path.is_empty() { "the top level" } else { &self.path };
        let found = self.value.map_or("missing".into(), |value| shortened(&value.to_string()));
        format!("In the scenario, {place} is {found}: expected {what}.")
    }

    fn object(&self, known: &[&str]) -> Result<(), String> {
        let Some(Json::Object(members)) = self.value else {
            return Err(self.expected(&format!("an object with {}", listed(known, "and"))));
        };
        match members.iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, _)) => Err(format!(
                "In the scenario, {} is not a known field: expected {}.",
                self.member(name).path,
                listed(known, "or")
            )),
            None => Ok(()),
        }
    }

    fn name(&self) -> Result<String, String> {
        let fits = |text: &&str| (1..=MAX_NAME_CHARS).contains(&text.chars().count());
        let name = self.value.and_then(Json::as_str).filter(fits).map(str::to_owned);
        name.ok_or_else(|| self.expected(&format!("text of 1 to {MAX_NAME_CHARS} characters")))
    }

    /// One of `choices`; the first if the field is left out.
    fn choice(&self, choices: &[&'static str]) -> Result<&'static str, String> {
        let chosen = |choice: &&&str| self.value.is_none_or(|value| value.as_str() == Some(choice));
        choices.iter().find(chosen).copied().ok_or_else(|| {
            let choices: Vec<String> = choices.iter().map(|choice| quoted(choice)).collect();
            self.expected(&listed(&choices.iter().map(String::as_str).collect::<Vec<_>>(), "or"))
        })
    }

    /// `claims` with this object's members put in, its nulls taken out and its times made absolute.
    fn laid_over(&self, mut claims: Json) -> Result<Json, String> {
        let members = match self.value {
            None => return Ok(claims),
            Some(Json::Object(members)) if members.len() <= MAX_CLAIMS => members,
            Some(_) => {
                return Err(self.expected(&format!("an object of at most {MAX_CLAIMS} claims")));
            }
        };
        for (name, value) in members {
            match (name.as_str(), value) {
                (_, Json::Null) => claims.remove(name),
                ("iat" | "nbf" | "exp", _) => {
                    let offset = value.as_i64().filter(|offset| offset.abs() <= MAX_OFFSET);
                    let relative = "whole seconds from the receiver's clock, such as -90 or 300";
                    let offset = offset.ok_or_else(|| self.member(name).expected(relative))?;
                    claims.set(name, (NOW + offset).into());
                }
                _ => claims.set(name, value.clone()),
            }
        }
        match claims.to_string().len() <= MAX_CLAIM_BYTES {
            true => Ok(claims),
            false => Err(self.expected("claims within the limit of 45 KiB, to fit in a token")),
        }
    }
}
