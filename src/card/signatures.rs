//! Verifying a Card's signatures under each form.

use super::AgentCard;
use super::coverage::uncovered;
use super::forms::Form;
use super::path::Path;
use crate::jose::selection::{NoKey, search};
use crate::jose::{Algorithm, FormatError, Jws, Key, KeySet, Suite};
use crate::json::Json;
use crate::words::quoted;
use std::fmt;

/// The most signatures on one Card.
pub const MAX_SIGNATURES: usize = 16;

/// What a Card's signatures show together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignatureState {
    /// One verifies, and covers all that matters.
    Valid,
    /// One verifies, and leaves out something that matters. That is a failure.
    Partial,
    /// None verifies.
    Invalid,
    /// There is none.
    Absent,
    /// There is no key to verify with, or there are too many signatures.
    Unchecked,
}

impl SignatureState {
    /// Its name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Valid => "valid",
            Self::Partial => "partial",
            Self::Invalid => "invalid",
            Self::Absent => "absent",
            Self::Unchecked => "unchecked",
        }
    }
}

/// A Card's signatures, each verified once.
#[derive(Clone, Debug)]
pub struct Signatures {
    /// In the Card's order. None are tried past [`MAX_SIGNATURES`].
    pub each: Vec<Signature>,
    pub(super) count: usize,
    pub(super) readings: Vec<Reading>,
}

/// Bytes that could have been signed, and the forms that give them.
#[derive(Clone, Debug)]
pub(super) struct Reading {
    pub forms: Vec<Form>,
    pub bytes: String,
    /// What matters and is not in them.
    pub gaps: Vec<Path>,
}

/// One entry of `signatures`.
#[derive(Clone, Debug)]
pub struct Signature {
    /// Its protected header, or null if that cannot be read.
    pub header: Json,
    /// The key that made it and the forms that it is over, or why it proves nothing.
    pub proof: Result<(Key, Vec<Form>), Unproved>,
    /// A fault that makes it invalid even if it matches.
    pub(super) flaw: Option<String>,
    /// Whether it is padded, or in the wrong alphabet.
    pub(super) is_misspelled: bool,
    /// Whether its two headers share a name.
    pub(super) overlaps: bool,
}

/// Why a signature proves nothing. `Display` is a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unproved {
    /// It is not a JWS; holds why.
    Malformed(String),
    /// No keys were given.
    NoKeys,
    /// None of the keys could have made it; holds why.
    NoSuchKey(String),
    /// This key did not make it over any form of this Card.
    Mismatch(Key),
}

impl Signatures {
    /// Verifies each signature of `card` with the keys that `keys_for` gives for its header.
    pub fn verify<'a>(
        card: &AgentCard,
        suite: Suite,
        keys_for: &dyn Fn(&Json) -> &'a KeySet,
    ) -> Self {
        let entries = card.0.get("signatures").map(Json::items).unwrap_or_default();
        let readings = readings(card);
        let tried = entries.iter().filter(|_| entries.len() <= MAX_SIGNATURES);
        let each =
            tried.map(|entry| Signature::verify(entry, &readings, suite, keys_for)).collect();
        Self { each, count: entries.len(), readings }
    }

    /// Of the valid signatures over one of `forms`, the one that leaves least out: its form, and
    /// what it leaves out.
    pub fn best(&self, forms: &[Form]) -> Option<(Form, &[Path])> {
        let sound = self.each.iter().filter(|one| one.flaw.is_none());
        let proved = sound.flat_map(Signature::forms).filter(|form| forms.contains(form));
        proved
            .filter_map(|form| Some((*form, &self.reading(*form)?.gaps[..])))
            .min_by_key(|best| best.1.len())
    }

    /// What they show together, under any form.
    pub fn state(&self) -> SignatureState {
        let lacks_keys = |one: &Signature| one.proof == Err(Unproved::NoKeys);
        match self.best(&Form::ALL) {
            Some((_, [])) => SignatureState::Valid,
            Some(_) => SignatureState::Partial,
            None if self.count == 0 => SignatureState::Absent,
            None if self.each.is_empty() || self.each.iter().any(lacks_keys) => {
                SignatureState::Unchecked
            }
            None => SignatureState::Invalid,
        }
    }

    /// The bytes that `form` signs, if it has any for this Card.
    pub fn bytes(&self, form: Form) -> Option<&str> {
        Some(&self.reading(form)?.bytes)
    }

    pub(super) fn reading(&self, form: Form) -> Option<&Reading> {
        self.readings.iter().find(|reading| reading.forms.contains(&form))
    }
}

/// Forms that agree are tried once, and cover what the fullest of them does.
fn readings(card: &AgentCard) -> Vec<Reading> {
    let mut readings: Vec<Reading> = Vec::new();
    for form in Form::ALL {
        let Some(kept) = form.of(card) else { continue };
        let Ok(bytes) = kept.canonical() else { continue };
        match readings.iter_mut().find(|reading| reading.bytes == bytes) {
            Some(same) => same.forms.push(form),
            None => readings.push(Reading {
                forms: vec![form],
                bytes,
                gaps: uncovered(card, form, &kept),
            }),
        }
    }
    readings
}

impl Signature {
    /// The forms that it matches.
    pub fn forms(&self) -> &[Form] {
        self.proof.as_ref().map_or(&[], |(_, forms)| forms)
    }

    fn verify<'a>(
        entry: &Json,
        readings: &[Reading],
        suite: Suite,
        keys_for: &dyn Fn(&Json) -> &'a KeySet,
    ) -> Self {
        let part = |name| entry.text(name).unwrap_or_default();
        let over =
            |bytes: &str| Jws::detached(part("protected"), bytes.as_bytes(), part("signature"));
        let bare = match over("") {
            Ok(bare) => bare,
            Err(error) => {
                let proof = Err(Unproved::Malformed(malformed(&error)));
                return Self {
                    header: Json::Null,
                    proof,
                    flaw: None,
                    is_misspelled: false,
                    overlaps: false,
                };
            }
        };
        let keys = keys_for(&bare.header);
        let mut proof = Err(Unproved::Malformed("The Card has no canonical form to sign.".into()));
        for reading in readings {
            let Ok(jws) = over(&reading.bytes) else { break };
            proof = match search(suite, &jws, keys) {
                Ok(trial) if trial.signature.is_ok() => Ok((trial.key, reading.forms.clone())),
                Ok(trial) => Err(Unproved::Mismatch(trial.key)),
                Err(why) => Err(Unproved::of(&why, &jws)),
            };
            if !matches!(proof, Err(Unproved::Mismatch(_))) {
                break;
            }
        }
        let overlap = overlap(&bare.header, entry);
        let flaw = bare.flaw().as_ref().map(malformed).or_else(|| overlap.clone());
        Self {
            is_misspelled: bare.compact().contains(['=', '+', '/']),
            overlaps: overlap.is_some(),
            header: bare.header,
            proof,
            flaw,
        }
    }
}

/// RFC 7515 §7.2.1 and §4.1.11: the unprotected header repeats no name, and has no `crit`.
fn overlap(protected: &Json, entry: &Json) -> Option<String> {
    let names =
        ["alg", "kid", "typ", "jku"].into_iter().filter(|name| protected.get(name).is_some());
    let repeated = names
        .chain(["crit"])
        .find(|name| entry.get("header").is_some_and(|it| it.get(name).is_some()))?;
    Some(format!("Its unprotected header may not have {repeated}."))
}

fn malformed(error: &FormatError) -> String {
    match error {
        FormatError::Padded | FormatError::StandardAlphabet => {
            "It is not in base64url without padding.".into()
        }
        FormatError::NotAnObject(_) => "Its protected header is not a JSON object.".into(),
        FormatError::CutShort(segment) => {
            format!("Its {} is cut short or was altered.", segment.name())
        }
        other => other.to_string(),
    }
}

impl Unproved {
    fn of(why: &NoKey, jws: &Jws) -> Self {
        let algorithm = jws.algorithm_name();
        Self::NoSuchKey(match why {
            NoKey::Empty(_) => return Self::NoKeys,
            _ if Algorithm::named(algorithm).is_none() => {
                format!("Its algorithm, {}, is not a supported one.", quoted(algorithm))
            }
            NoKey::UnknownId(present) => {
                let id = quoted(jws.header.text("kid").unwrap_or_default());
                format!("It names the key {id}, and the trusted keys are {present}.")
            }
            NoKey::Size(key, error, _) => format!("The {key} {error}."),
            NoKey::Ambiguous(count, _) => {
                format!("{count} keys fit it, and no kid tells them apart.")
            }
            _ => format!("No trusted key that it could name serves {algorithm}."),
        })
    }
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(why) | Self::NoSuchKey(why) => f.write_str(why),
            Self::NoKeys => write!(f, "No key is given, so it cannot be checked."),
            Self::Mismatch(key) => {
                write!(f, "The Card was changed after signing, or the {key} did not sign it.")
            }
        }
    }
}
