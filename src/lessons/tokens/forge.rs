//! The reader's own request: any token of the cast, edited and sealed again.

use super::mint::{STRANGER_JKU, Signer};
use super::{Case, Tokens};
use crate::jose::{Algorithm, FormatError, MAX_TOKEN_BYTES, signature_of, signing_input};
use crate::json::Json;
use crate::lessons::{Row, Settings, replay};
use crate::receiver::Facts;

/// What the forger does about the signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    /// Leaves the original token's signature on.
    Keep,
    /// Sends none.
    Strip,
    /// Signs with a key of their own, which the in-memory web serves.
    OwnKey,
}

/// A token in the making.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forgery {
    /// The index of the token that it starts from.
    pub original: usize,
    /// The header, as typed.
    pub header: String,
    /// The claims, as typed.
    pub claims: String,
    /// What signs it.
    pub seal: Seal,
}

impl Tokens {
    /// The token at `original`, ready to edit.
    pub fn draft(&self, original: usize) -> Forgery {
        let facts = self.cases.get(original).map(|case| &case.facts);
        let part = |of: fn(&Facts) -> Option<&Json>| {
            facts.and_then(of).map(Json::pretty).unwrap_or_default()
        };
        let (header, claims) = (part(Facts::header), part(Facts::unverified_claims));
        Forgery { original, header, claims, seal: Seal::Keep }
    }

    /// Changes the seal, and writes into the header what a forger would put there for it.
    pub fn reseal(&self, forgery: &mut Forgery, seal: Seal) {
        forgery.seal = seal;
        let Ok(mut header) = Json::parse(&forgery.header) else { return };
        let original = self.cases.get(forgery.original).and_then(|case| case.facts.header());
        for name in ["alg", "kid", "jku"] {
            let value = match (seal, name) {
                (Seal::Strip, "alg") => Some("none".into()),
                (Seal::OwnKey, "alg") => Some(Algorithm::ES256.name().into()),
                (Seal::OwnKey, "kid") => Some(Signer::id("stranger", Algorithm::ES256).into()),
                (Seal::OwnKey, _) => Some(STRANGER_JKU.into()),
                _ => original.and_then(|header| header.get(name)).cloned(),
            };
            match value {
                Some(value) => header.set(name, value),
                None => header.remove(name),
            }
        }
        forgery.header = header.pretty();
    }

    /// Makes the token. An error says what is wrong with the typed JSON.
    pub fn forge(&self, forgery: &Forgery) -> Result<Case, String> {
        if forgery.header.len() + forgery.claims.len() > MAX_TOKEN_BYTES {
            return Err(FormatError::TooLong.to_string());
        }
        let read = |what, text| Json::parse(text).map_err(|error| format!("The {what} {error}."));
        let input =
            signing_input(&read("header", &forgery.header)?, &read("payload", &forgery.claims)?);
        Ok(self.world.examine(match forgery.seal {
            Seal::Keep => format!("{input}.{}", signature_of(self.token(forgery.original))),
            Seal::Strip => format!("{input}."),
            Seal::OwnKey => Signer::of("stranger", Algorithm::ES256)?.key.sign(&input)?,
        }))
    }

    /// The forged request under `settings`. It is never legitimate: at best it is a stolen token.
    pub fn forged_row(&self, case: &Case, settings: &Settings) -> Row {
        let stolen = self.cases.iter().any(|original| original.token == case.token);
        let label = if stolen { "Yours: an exact copy" } else { "Yours: forged" };
        let mut row = case.row(
            &self.scenario.policy(settings),
            self.cases.len(),
            label,
            false,
            replay::DURATION,
        );
        if stolen && row.accepted() {
            row.message = "A bearer token works for whoever bears it: no check can tell a copy from the original.".into();
        }
        row
    }
}
