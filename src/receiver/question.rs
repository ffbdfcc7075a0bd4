//! "Would my agent accept this token?", and the arguments of `checkToken` that ask it.

use super::scope::read_scopes;
use super::time::{read_instant, unix_seconds};
use super::{
    Algorithms, AudienceClaim, Expected, Inspection, Keyring, Kind, Pasted, Policy, SecretEncoding,
};
use crate::jose::Algorithm;
use crate::json::Json;
use crate::urls::{UrlParser, parse_url};
use crate::words::{listed, quoted};

/// The most issuers, audiences or scopes in one policy.
pub const MAX_NAMES: usize = 100;

/// A token with the keys and rules to judge it by, all as they were pasted.
#[derive(Clone, Default, PartialEq)]
pub struct Question {
    /// Text that holds the token.
    pub token: String,
    /// A JWKS, JWKs or PEM.
    pub keys: String,
    /// A shared secret, or nothing.
    pub secret: String,
    /// How to read the secret.
    pub secret_encoding: SecretEncoding,
    /// Text that holds a DPoP proof, unless the token's text does.
    pub proof: String,
    /// The request's method, unless the token's text gives it.
    pub method: String,
    /// The request's URL, unless the token's text gives it.
    pub url: String,
    /// The client's certificate, for a token that is bound to one.
    pub certificate: String,
    /// The rules to apply.
    pub policy: Policy,
    /// The receiver's clock, in Unix seconds.
    pub now: f64,
}

const TOKEN_ARGUMENTS: [&str; 4] = ["token", "keys", "secret", "secretEncoding"];
const REQUEST_ARGUMENTS: [&str; 5] = ["now", "proof", "method", "url", "certificate"];

impl Question {
    /// The most leeway that may be asked for: a day, enough to examine an old failure.
    pub const MAX_LEEWAY: u32 = 86_400;

    /// The arguments that spell a policy, which the exports and the test kit take too.
    pub(crate) const POLICY_ARGUMENTS: [&str; 7] =
        ["issuer", "audience", "audienceClaim", "kind", "scopes", "algorithms", "leeway"];

    /// Reads the arguments of `checkToken`. `clock` stands in for a missing `now`.
    pub fn from_json(arguments: &Json, clock: f64) -> Result<Self, String> {
        let mut question = Self { now: clock, ..Self::default() };
        let names = [&TOKEN_ARGUMENTS[..], &Self::POLICY_ARGUMENTS, &REQUEST_ARGUMENTS].concat();
        for (name, value) in arguments.arguments(&names)? {
            question.set(Argument { name, value })?;
        }
        Ok(question)
    }

    fn set(&mut self, argument: Argument<'_>) -> Result<(), String> {
        let (policy, value) = (&mut self.policy, argument.value);
        match argument.name {
            "token" => self.token = argument.text()?,
            "keys" if matches!(value, Json::Object(_) | Json::Array(_)) => {
                self.keys = value.to_string();
            }
            "keys" => self.keys = argument.text()?,
            "secret" => self.secret = argument.text()?,
            "secretEncoding" => {
                self.secret_encoding =
                    argument.among(&SecretEncoding::ALL, SecretEncoding::name)?;
            }
            "proof" => self.proof = argument.text()?,
            "method" => self.method = argument.text()?,
            "url" => self.url = argument.text()?,
            "certificate" => self.certificate = argument.text()?,
            "issuer" => policy.issuer = argument.expected()?,
            "audience" => policy.audience = argument.expected()?,
            "audienceClaim" => {
                policy.audience_claim = argument.among(&AudienceClaim::ALL, AudienceClaim::name)?;
            }
            "kind" => policy.kind = Some(argument.among(&Kind::ALL, Kind::name)?),
            "scopes" => {
                let items = argument.texts().filter(|items| items.iter().all(|it| !is_blank(it)));
                let example = "a list of names, such as [\"payments:write\"]";
                policy.scopes = Self::scopes(&items.ok_or_else(|| argument.misuse(example))?)?;
            }
            "algorithms" => {
                let misuse = || argument.misuse("a list of names, such as [\"ES256\"]");
                policy.algorithms = Self::algorithms(&argument.texts().ok_or_else(misuse)?)?;
                if policy.algorithms == Algorithms::FitKeys {
                    return Err(misuse());
                }
            }
            "leeway" => policy.leeway = Self::leeway(value)?,
            _ => self.now = argument.instant(self.now)?,
        }
        Ok(())
    }

    /// Reads algorithms, with commas or white space between them. None means those that fit the keys.
    pub fn algorithms(items: &[&str]) -> Result<Algorithms, String> {
        let names = items.iter().flat_map(|item| item.split(','));
        let names = names.flat_map(str::split_whitespace);
        let list: Vec<_> =
            names.map(|name| Algorithm::among(&Algorithm::ALL, name)).collect::<Result<_, _>>()?;
        Ok(if list.is_empty() { Algorithms::FitKeys } else { Algorithms::Only(list) })
    }

    /// Reads required scopes. An item may hold several, with white space between them.
    pub fn scopes(items: &[&str]) -> Result<Vec<String>, String> {
        read_scopes(items)
    }

    /// Reads the names that an issuer or audience may have. They stay exact.
    pub fn expected(what: &str, names: &[&str]) -> Result<Expected, String> {
        match names.len() {
            0 => Ok(Expected::Unset),
            1..=MAX_NAMES => Ok(Expected::OneOf(names.iter().map(|&name| name.into()).collect())),
            _ => Err(format!("{what} has more names than the limit of {MAX_NAMES}.")),
        }
    }

    /// Reads a leeway.
    pub fn leeway(value: &Json) -> Result<u32, String> {
        let valid = value.as_whole_up_to(Self::MAX_LEEWAY);
        valid.ok_or_else(|| format!("leeway must be whole seconds from 0 to {}.", Self::MAX_LEEWAY))
    }

    /// Checks the token.
    pub fn answer(&self) -> Inspection {
        self.answer_with(parse_url)
    }

    /// Checks the token, comparing a proof's URL by `parser`.
    pub fn answer_with(&self, parser: UrlParser) -> Inspection {
        let keys = Keyring::read(&self.keys, &self.secret, self.secret_encoding);
        let Self { token, proof, method, url, certificate, .. } = self;
        let pasted = Pasted { token, chosen: None, proof, method, url, certificate };
        Inspection::new(pasted, &keys, &self.policy, self.now, parser)
    }
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

#[derive(Clone, Copy)]
struct Argument<'a> {
    name: &'a str,
    value: &'a Json,
}

impl<'a> Argument<'a> {
    fn misuse(self, expected: &str) -> String {
        format!("{} must be {expected}.", self.name)
    }

    fn text(self) -> Result<String, String> {
        self.value.as_str().map(str::to_owned).ok_or_else(|| self.misuse("text"))
    }

    /// One string, or a list of them.
    fn texts(self) -> Option<Vec<&'a str>> {
        super::checks::names(Some(self.value)).iter().map(Json::as_str).collect()
    }

    fn among<T: Copy>(self, choices: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
        let chosen = choices.iter().find(|choice| Some(name(**choice)) == self.value.as_str());
        chosen.copied().ok_or_else(|| {
            let names: Vec<String> = choices.iter().map(|choice| quoted(name(*choice))).collect();
            self.misuse(&listed(&names, "or"))
        })
    }

    fn expected(self) -> Result<Expected, String> {
        match (self.value, self.texts()) {
            (Json::Bool(false), _) => Ok(Expected::Waived),
            (Json::String(text), _) if text.is_empty() => Ok(Expected::Unset),
            (_, Some(names)) if !names.is_empty() && !names.contains(&"") => {
                Question::expected(self.name, &names)
            }
            _ => {
                Err(self.misuse("text, or false to waive the check, or a non-empty list of names"))
            }
        }
    }

    fn instant(self, clock: f64) -> Result<f64, String> {
        match (self.value.as_str(), self.value.as_f64().and_then(unix_seconds)) {
            (Some(text), _) => {
                read_instant(text, clock).map_err(|fault| format!("now is wrong. {fault}"))
            }
            (_, Some(seconds)) => Ok(seconds),
            _ => Err(self.misuse("Unix seconds, not milliseconds or the digits of a date")),
        }
    }
}
