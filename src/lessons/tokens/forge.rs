//! The reader's own request: any token of the cast, edited and sealed again.

use super::mint::{STRANGER_JKU, Signer};
use super::{Case, Tokens, exchange, id};
use crate::jose::{Algorithm, FormatError, MAX_TOKEN_BYTES, signature_of, signing_input};
use crate::json::Json;
use crate::lessons::{Block, Exchange, Guest, Row, Settings, replay};
use crate::receiver::Facts;
use std::sync::Arc;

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
#[derive(Clone)]
pub struct Forge {
    lesson: Arc<Tokens>,
    /// The index of the token that it starts from.
    pub original: usize,
    /// The header, as typed.
    pub header: String,
    /// The claims, as typed.
    pub claims: String,
    /// What signs it.
    pub seal: Seal,
    /// Why it could not be sent, or nothing.
    pub problem: String,
    /// What "start from" has replaced, the latest last.
    replaced: Vec<(usize, String, String, Seal)>,
}

struct Forged {
    lesson: Arc<Tokens>,
    case: Case,
}

impl Forge {
    /// The token at `original`, ready to edit.
    pub fn new(lesson: Arc<Tokens>, original: usize) -> Self {
        let facts = lesson.cases.get(original).map(|case| &case.facts);
        let part = |of: fn(&Facts) -> Option<&Json>| {
            facts.and_then(of).map(Json::pretty).unwrap_or_default()
        };
        let (header, claims) = (part(Facts::header), part(Facts::unverified_claims));
        Self {
            lesson,
            original,
            header,
            claims,
            seal: Seal::Keep,
            problem: String::new(),
            replaced: Vec::new(),
        }
    }

    /// Starts again, from the token at `original`. The reader's edits can be had back.
    pub fn start_from(&mut self, original: usize) {
        let old = std::mem::replace(self, Self::new(Arc::clone(&self.lesson), original));
        let unedited = Self::new(old.lesson, old.original);
        self.replaced = old.replaced;
        if (&old.header, &old.claims) != (&unedited.header, &unedited.claims) {
            self.replaced.push((old.original, old.header, old.claims, old.seal));
        }
    }

    /// Whether there are edits to have back.
    pub fn can_undo(&self) -> bool {
        !self.replaced.is_empty()
    }

    /// Brings back the edits that were replaced last.
    pub fn undo(&mut self) {
        if let Some(draft) = self.replaced.pop() {
            (self.original, self.header, self.claims, self.seal) = draft;
        }
    }

    /// Changes the seal, and writes into the header what a forger would put there for it.
    pub fn reseal(&mut self, seal: Seal) {
        self.seal = seal;
        let Ok(mut header) = Json::parse(&self.header) else { return };
        let original = self.lesson.cases.get(self.original).and_then(|case| case.facts.header());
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
        self.header = header.pretty();
    }

    /// The request to send. With none, [`Self::problem`] says what is wrong with the typed JSON.
    pub fn finish(&mut self) -> Option<Arc<dyn Guest>> {
        let made = self.make();
        self.problem = made.as_ref().err().cloned().unwrap_or_default();
        Some(Arc::new(Forged { lesson: Arc::clone(&self.lesson), case: made.ok()? }))
    }

    fn make(&self) -> Result<Case, String> {
        if self.header.len() + self.claims.len() > MAX_TOKEN_BYTES {
            return Err(FormatError::TooLong.to_string());
        }
        let read = |what, text| Json::parse(text).map_err(|error| format!("The {what} {error}."));
        let input = signing_input(&read("header", &self.header)?, &read("payload", &self.claims)?);
        Ok(self.lesson.world.examine(match self.seal {
            Seal::Keep => format!("{input}.{}", signature_of(self.lesson.token(self.original))),
            Seal::Strip => format!("{input}."),
            Seal::OwnKey => Signer::of("stranger", Algorithm::ES256)?.key.sign(&input)?,
        }))
    }
}

impl Guest for Forged {
    /// It is never legitimate: at best it is a stolen token.
    fn row(&self, settings: &Settings) -> Row {
        let Tokens { cases, scenario, .. } = &*self.lesson;
        let original = cases.iter().position(|original| original.token == self.case.token);
        let label = if original.is_some() { "Yours: an exact copy" } else { "Yours: forged" };
        let mut row =
            self.case.row(&scenario.policy(settings), cases.len(), label, false, replay::DURATION);
        if let Some(index) = original.filter(|_| row.accepted()) {
            row.message = match scenario.requests[index].legitimate {
                true => "A bearer token works for whoever bears it: no check here can tell a copy from the original.".into(),
                false => format!("It gets in through the same hole as {}. A stricter policy would stop both.", id(index)),
            };
        }
        Row { badge: Some("not counted"), ..row }
    }

    fn exchange(&self, settings: &Settings, row: &Row) -> Exchange {
        let Tokens { cases, scenario, .. } = &*self.lesson;
        let is_copy = cases.iter().any(|original| original.token == self.case.token);
        exchange::present(exchange::forgery(is_copy), &self.case, scenario, settings, row)
    }

    fn detail(&self) -> Vec<Block> {
        self.lesson.token_blocks(&self.case)
    }
}
