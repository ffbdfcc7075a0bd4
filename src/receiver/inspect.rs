//! Checking a reader's own token: pasted text in, one verdict with every check out.

use super::refusal::{FOR_GRAPH, is_for_graph};
use super::time::LATEST;
use super::{Algorithms, Expected, Facts, Policy};
use crate::evidence::{Check, Status, listed, quoted};
use crate::jose::{Algorithm, Found, KeySet, KeysError, MAX_KEY_BYTES, tokens_in};
use crate::json::Json;

/// Header members that offer a key of the token's own choosing (RFC 8725 §3.10).
const SELF_DECLARED_KEYS: [&str; 4] = ["jku", "jwk", "x5u", "x5c"];
const ARGUMENTS: [&str; 8] =
    ["token", "keys", "secret", "issuer", "audience", "algorithms", "leeway", "now"];

/// "Would my agent accept this token?", with token and keys as they were pasted.
#[derive(Clone, Default, PartialEq)]
pub struct Question {
    /// Text that holds the token.
    pub token: String,
    /// A JWKS, JWKs or PEM.
    pub keys: String,
    /// A shared secret, or nothing.
    pub secret: String,
    /// The rules to apply.
    pub policy: Policy,
    /// The receiver's clock, in Unix seconds.
    pub now: f64,
}

/// The answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Inspection {
    /// The stable code of the first failure; none on acceptance.
    pub reason: Option<&'static str>,
    /// The verdict in a sentence.
    pub message: String,
    /// `valid`, `invalid` or `unchecked`.
    pub signature: &'static str,
    /// Every check.
    pub checks: Vec<Check>,
    /// What is worth knowing but decides nothing.
    pub remarks: Vec<String>,
    /// The tokens in the text. With several, none is checked until one is chosen.
    pub found: Vec<Found>,
    /// The token that was checked, and its facts.
    pub checked: Option<(String, Facts)>,
}

impl Question {
    /// The most leeway that may be asked for: a day, enough to examine an old failure.
    pub const MAX_LEEWAY: u32 = 86_400;

    /// Reads the arguments of `checkToken`. `clock` stands in for a missing `now`.
    pub fn from_json(arguments: &Json, clock: f64) -> Result<Self, String> {
        let mut question = Self { now: clock, ..Self::default() };
        for (name, value) in arguments.arguments(&ARGUMENTS)? {
            let misuse = |expected: &str| format!("{name} must be {expected}.");
            let text = || value.as_str().map(str::to_owned).ok_or_else(|| misuse("text"));
            let expected = || match value {
                Json::Bool(false) => Ok(Expected::Waived),
                Json::String(text) if text.is_empty() => Ok(Expected::Unset),
                Json::String(text) => Ok(Expected::Value(text.clone())),
                _ => Err(misuse("text, or false to waive the check")),
            };
            match name {
                "token" => question.token = text()?,
                "keys" if matches!(value, Json::Object(_) | Json::Array(_)) => {
                    question.keys = value.to_string()
                }
                "keys" => question.keys = text()?,
                "secret" => question.secret = text()?,
                "issuer" => question.policy.issuer = expected()?,
                "audience" => question.policy.audience = expected()?,
                "algorithms" => {
                    let names = value.as_list().filter(|names| !names.is_empty());
                    let names =
                        names.ok_or_else(|| misuse("a list of names, such as [\"ES256\"]"))?;
                    question.policy.algorithms = Self::algorithms(&names)?;
                }
                "leeway" => question.policy.leeway = Self::leeway(value)?,
                _ => {
                    let now = value.as_f64().filter(|now| (0.0..=LATEST).contains(now));
                    question.now = now.ok_or_else(|| misuse("Unix seconds, not milliseconds"))?;
                }
            }
        }
        Ok(question)
    }

    /// Reads a list of algorithms. An empty one means those that fit the keys.
    pub fn algorithms(names: &[&str]) -> Result<Algorithms, String> {
        let read = names.iter().map(|name| Algorithm::among(&Algorithm::ALL, name));
        let list = read.collect::<Result<Vec<_>, _>>()?;
        Ok(if list.is_empty() { Algorithms::FitKeys } else { Algorithms::Only(list) })
    }

    /// Reads a leeway.
    pub fn leeway(value: &Json) -> Result<u32, String> {
        let valid = value.as_whole_up_to(Self::MAX_LEEWAY);
        valid.ok_or_else(|| format!("leeway must be whole seconds from 0 to {}.", Self::MAX_LEEWAY))
    }

    /// Reads the keys and the secret as one set.
    pub fn read_keys(keys: &str, secret: &str) -> Result<KeySet, KeysError> {
        if secret.len() > MAX_KEY_BYTES {
            return Err(KeysError::TooLong);
        }
        let mut set = KeySet::read(keys)?;
        if !secret.is_empty() {
            set.add_secret(secret);
        }
        Ok(set)
    }

    /// Checks the token.
    pub fn answer(&self) -> Inspection {
        let keys = Self::read_keys(&self.keys, &self.secret);
        Inspection::new(&self.token, keys.as_ref(), "", &self.policy, self.now)
    }
}

impl Inspection {
    /// Checks the one token in `text`, or the `chosen` one of several.
    pub fn new(
        text: &str,
        keys: Result<&KeySet, &KeysError>,
        chosen: &str,
        policy: &Policy,
        now: f64,
    ) -> Self {
        let (found, token, facts) = match tokens_in(text) {
            Err(error) => (Vec::new(), String::new(), Facts { token: Err(error) }),
            Ok(found) => {
                let one = found.iter().find(|one| found.len() == 1 || one.token == chosen);
                let Some(token) = one.map(|one| one.token.clone()) else {
                    return Self::several(found);
                };
                let facts = Facts::with_keys(&token, keys);
                (found, token, facts)
            }
        };
        let decision = facts.decide(policy, now);
        let mut remarks = remarks(&found, &facts, keys.ok(), policy);
        let mut message = decision.message();
        // Without these, the reader would go looking for another key.
        if let Some(jws) = facts.jws().filter(|_| decision.signature() == "unchecked") {
            remarks.extend(is_for_graph(jws).then(|| FOR_GRAPH.into()));
            let skipped = jws.header.text("kid").and_then(|id| keys.ok()?.why_skipped(id));
            if let Some(why) = skipped.filter(|why| !message.contains(why)) {
                message = format!("{message} {why}");
            }
        }
        Self {
            reason: decision.reason(),
            message,
            signature: decision.signature(),
            checks: decision.checks(),
            remarks,
            found,
            checked: Some((token, facts)),
        }
    }

    fn several(found: Vec<Found>) -> Self {
        let names: Vec<&str> = found.iter().filter_map(|one| one.name.as_deref()).take(8).collect();
        let names =
            if names.is_empty() { String::new() } else { format!(" ({})", names.join(", ")) };
        let message = format!("The text holds {} tokens{names}. Choose one.", found.len());
        Self {
            reason: Some("several_tokens"),
            checks: vec![Check::new("format", Status::Failed, message.clone())],
            message,
            signature: "unchecked",
            remarks: Vec::new(),
            found,
            checked: None,
        }
    }

    /// The result of `checkToken`.
    pub fn to_json(&self) -> Json {
        let facts = self.checked.as_ref().map(|(_, facts)| facts);
        let mut result = Json::object(vec![
            ("accepted", self.reason.is_none().into()),
            ("reason", self.reason.into()),
            ("message", self.message.as_str().into()),
            ("signature", self.signature.into()),
            ("checks", self.checks.iter().map(Check::to_json).collect()),
            ("remarks", self.remarks.iter().map(|remark| remark.as_str().into()).collect()),
            ("header", facts.and_then(Facts::header).map(Json::lossless).into()),
            ("claims", facts.and_then(Facts::unverified_claims).map(Json::lossless).into()),
        ]);
        if facts.is_none() {
            let candidate = |one: &Found| {
                let name = one.name.as_deref().into();
                Json::object(vec![("name", name), ("token", one.token.as_str().into())])
            };
            result.set("candidates", self.found.iter().map(candidate).collect());
        }
        result
    }
}

fn remarks(found: &[Found], facts: &Facts, keys: Option<&KeySet>, policy: &Policy) -> Vec<String> {
    const MOST_SKIPPED: usize = 5;
    let mut remarks = Vec::new();
    if let [Found { name: Some(name), .. }] = found
        && !name.starts_with("access")
    {
        remarks.push(format!("The token checked is the text's only JWT, its {}.", quoted(name)));
    }
    let offered = |name: &&str| facts.header().is_some_and(|header| header.get(name).is_some());
    let offered: Vec<&str> = SELF_DECLARED_KEYS.into_iter().filter(offered).collect();
    if !offered.is_empty() {
        let names = listed(&offered, "and");
        remarks.push(format!("The header offers a key of its own in {names}. It is never used."));
    }
    if let Some(keys) = keys {
        if keys.had_private {
            remarks.push("You gave a private key. Only its public half is used.".into());
        }
        remarks.extend(keys.skipped.iter().take(MOST_SKIPPED).cloned());
        if let more @ 1.. = keys.skipped.len().saturating_sub(MOST_SKIPPED) {
            remarks.push(format!("{more} more keys are skipped."));
        }
    }
    if policy.leeway > 60 {
        remarks.push("A leeway above 60 s is more than clock skew needs.".into());
    }
    remarks
}
