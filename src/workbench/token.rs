//! The form that checks a token: its fields, the policy that they spell, and its answer.

use super::{Answer, Tone, Verdict};
use crate::card::AgentCard;
use crate::export::{Advice, Bench, Offer, Review, SafePolicy};
use crate::jose::{Found, KeySet, Paste};
use crate::json::Json;
use crate::lessons::{Block, NOW, Sample, token_detail};
use crate::receiver::{
    AudienceClaim, Expected, Inspection, Keyring, Kind, Needs, Pasted, Policy, Question,
    SecretEncoding, time,
};
use crate::urls::UrlParser;

/// A text field of the form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the argument of checkToken that has its name")]
pub enum TokenField {
    Token,
    Keys,
    Secret,
    Scopes,
    Algorithms,
    Leeway,
    Clock,
    Proof,
    Method,
    Url,
    Certificate,
}

/// Whose names a list holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The trusted issuers.
    Issuer,
    /// The receiver's own names.
    Audience,
}

/// The names that a claim may have, a field each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// The text of each field. There is always one.
    pub texts: Vec<String>,
    /// Whether any name will do.
    pub is_waived: bool,
}

/// Which groups of rarer fields are unfolded.
pub type Folds = Needs;

/// The token form. After changing it, call [`check`](Self::check) for its new answer.
#[derive(Clone)]
pub struct TokenForm {
    texts: [String; 11],
    names: [Names; 2],
    /// The kind of token to take.
    pub kind: Kind,
    /// The claim that must hold the audience.
    pub audience_claim: AudienceClaim,
    secret_encoding: SecretEncoding,
    /// Which of several tokens to check: the token itself, as a place in the list would outlive the text.
    pub chosen: Option<String>,
    /// Each unfolds when it comes to matter, and only the reader folds it again.
    pub folds: Folds,
    needs: Needs,
    /// Read again only when its own fields change.
    keyring: Keyring,
    /// The sample token that the clock was set for.
    sample: Option<String>,
    answer: Answer,
    found: Vec<Found>,
    /// The token that the answer is about, or nothing.
    checked: String,
    holds_card: bool,
    status: String,
    checked_at: f64,
    /// The forms that samples have replaced, the latest last.
    replaced: Vec<TokenForm>,
    /// Whether the reader has typed since the form was emptied or a sample was loaded.
    is_own: bool,
}

impl Default for TokenForm {
    fn default() -> Self {
        let mut texts: [String; 11] = Default::default();
        texts[TokenField::Leeway as usize] = Policy::DEFAULT_LEEWAY.to_string();
        Self {
            texts,
            names: [(); 2].map(|()| Names { texts: vec![String::new()], is_waived: false }),
            kind: Kind::default(),
            audience_claim: AudienceClaim::default(),
            secret_encoding: SecretEncoding::default(),
            chosen: None,
            folds: Folds::default(),
            needs: Needs::default(),
            keyring: KeySet::default().into(),
            sample: None,
            answer: Answer::Waiting(String::new()),
            found: Vec::new(),
            checked: String::new(),
            holds_card: false,
            status: String::new(),
            checked_at: 0.0,
            replaced: Vec::new(),
            is_own: false,
        }
    }
}

impl TokenForm {
    /// What a field holds.
    pub fn text(&self, field: TokenField) -> &str {
        &self.texts[field as usize]
    }

    /// Takes what the reader has typed or pasted.
    pub fn set(&mut self, field: TokenField, text: String) {
        self.texts[field as usize] = text;
        self.is_own = true;
        match field {
            TokenField::Token => self.retire_sample_clock(),
            TokenField::Keys | TokenField::Secret => self.read_keys(),
            _ => {}
        }
    }

    /// The issuers or the audiences.
    pub fn names(&self, role: Role) -> &Names {
        &self.names[role as usize]
    }

    /// The same, to change.
    pub fn names_mut(&mut self, role: Role) -> &mut Names {
        self.is_own = true;
        &mut self.names[role as usize]
    }

    /// How the secret is read.
    pub fn secret_encoding(&self) -> SecretEncoding {
        self.secret_encoding
    }

    /// Reads the secret in another way.
    pub fn set_secret_encoding(&mut self, encoding: SecretEncoding) {
        self.secret_encoding = encoding;
        self.read_keys();
    }

    fn read_keys(&mut self) {
        self.keyring = Keyring::read(
            self.text(TokenField::Keys),
            self.text(TokenField::Secret),
            self.secret_encoding,
        );
    }

    /// Empties the form, and forgets what could be undone. What is unfolded stays so.
    pub fn clear(&mut self) {
        *self = Self { folds: self.folds, ..Self::default() };
    }

    /// Loads a token of a lesson, with the keys, names and clock that it was made for.
    pub fn load_sample(&mut self, sample: &Sample) {
        let mut replaced = std::mem::take(&mut self.replaced);
        replaced.extend(self.is_own.then(|| self.clone()));
        self.clear();
        self.set(TokenField::Token, sample.token.clone());
        self.set(TokenField::Keys, sample.keys.clone());
        self.set(TokenField::Scopes, sample.scope.into());
        self.set(TokenField::Clock, time::date(NOW as f64));
        self.folds.rules |= !sample.scope.is_empty();
        self.names_mut(Role::Issuer).texts = vec![sample.issuer.clone()];
        self.names_mut(Role::Audience).texts = vec![sample.audience.clone()];
        self.sample = Some(sample.token.clone());
        (self.replaced, self.is_own) = (replaced, false);
    }

    /// Whether a sample has replaced something that the reader typed.
    pub fn can_undo(&self) -> bool {
        !self.replaced.is_empty()
    }

    /// Brings that back.
    pub fn undo(&mut self) {
        if let Some(form) = self.replaced.pop() {
            *self = Self { replaced: std::mem::take(&mut self.replaced), ..form };
        }
    }

    /// Puts the clock back to now once another token is in the field, or an expired token could pass.
    fn retire_sample_clock(&mut self) {
        let Some(sample) = &self.sample else { return };
        let is_alone = |paste: Paste| paste.tokens.iter().all(|one| one.token == *sample);
        if !Paste::read(self.text(TokenField::Token)).is_ok_and(is_alone) {
            self.sample = None;
            if self.text(TokenField::Clock) == time::date(NOW as f64) {
                self.set(TokenField::Clock, String::new());
            }
        }
    }

    fn policy(&self) -> Result<Policy, String> {
        let expected = |what, role| {
            let Names { texts, is_waived } = self.names(role);
            let names: Vec<&str> =
                texts.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
            if *is_waived { Ok(Expected::Waived) } else { Question::expected(what, &names) }
        };
        Ok(Policy {
            kind: Some(self.kind),
            algorithms: Question::algorithms(&[self.text(TokenField::Algorithms)])?,
            issuer: expected("The issuer", Role::Issuer)?,
            audience: expected("The audience", Role::Audience)?,
            audience_claim: self.audience_claim,
            scopes: Question::scopes(&[self.text(TokenField::Scopes)])?,
            leeway: Question::leeway(
                &Json::parse(self.text(TokenField::Leeway)).unwrap_or_default(),
            )?,
            ..Policy::default()
        })
    }

    /// Whether the token is judged at the present time, and not at one that the reader gave.
    pub fn follows_the_clock(&self) -> bool {
        let text = self.text(TokenField::Clock).trim();
        text.is_empty() || text.eq_ignore_ascii_case("now")
    }

    /// Judges the token. `clock` is the present, in Unix seconds.
    pub fn check(&mut self, clock: f64, parser: UrlParser) {
        let now = match self.follows_the_clock() {
            true => Ok(clock),
            false => time::read_instant(self.text(TokenField::Clock), clock),
        };
        self.found.clear();
        self.checked.clear();
        self.holds_card = false;
        self.answer = match self.policy().and_then(|policy| Ok((policy, now?))) {
            Err(mistake) => Answer::Mistake(mistake),
            Ok(_) if self.text(TokenField::Token).trim().is_empty() => Answer::Waiting(
                self.keyring.set().err().map(ToString::to_string).unwrap_or_default(),
            ),
            Ok((policy, now)) => Answer::Checked(self.judge(&policy, now, parser)),
        };
    }

    /// Whether there is a verdict that time alone could change.
    pub fn depends_on_the_clock(&self) -> bool {
        self.follows_the_clock() && self.answer.verdict().is_some()
    }

    /// Whether the verdict on show is no longer the one at `clock`.
    pub fn is_stale(&self, clock: f64, parser: UrlParser) -> bool {
        let shown = self.answer.verdict().filter(|_| self.follows_the_clock());
        shown.zip(self.policy().ok()).is_some_and(|(verdict, policy)| {
            self.inspect(&policy, clock, parser).reason != verdict.reason
        })
    }

    fn inspect(&self, policy: &Policy, now: f64, parser: UrlParser) -> Inspection {
        let pasted = Pasted {
            token: self.text(TokenField::Token),
            chosen: self.chosen.as_deref(),
            proof: self.text(TokenField::Proof),
            method: self.text(TokenField::Method),
            url: self.text(TokenField::Url),
            certificate: self.text(TokenField::Certificate),
        };
        Inspection::new(pasted, &self.keyring, policy, now, parser)
    }

    fn judge(&mut self, policy: &Policy, now: f64, parser: UrlParser) -> Verdict {
        let inspection = self.inspect(policy, now, parser);
        self.unfold(inspection.needs());
        self.holds_card = inspection.reason.is_some()
            && !inspection.found.iter().any(|one| one.is_jwt)
            && AgentCard::find(self.text(TokenField::Token)).is_ok_and(|card| card.has_outline());
        if self.holds_card {
            self.status.clear();
            let message = "An Agent Card describes an agent. It is not a token, and has a checker of its own.".into();
            let (tone, heading) = (Tone::Pending, "This is an Agent Card");
            return Verdict {
                tone,
                heading,
                reason: inspection.reason,
                message,
                remarks: Vec::new(),
                blocks: Vec::new(),
            };
        }
        let Inspection { reason, message, remarks, signature, .. } = inspection;
        let (tone, heading) = match reason {
            None => (Tone::Yes, "Accepted"),
            Some(_) if inspection.awaits_input => (Tone::Pending, "Not accepted yet"),
            Some(_) => (Tone::No, "Refused"),
        };
        let mut blocks = vec![Block::Checks(inspection.checks)];
        blocks.extend(
            inspection.checked.iter().flat_map(|(token, facts)| token_detail(token, facts, now)),
        );
        self.status = format!("Signature {signature}. Checked at {}.", time::date(now));
        self.checked = inspection.checked.map(|(token, _)| token).unwrap_or_default();
        (self.found, self.checked_at) = (inspection.found, now);
        Verdict { tone, heading, reason, message, remarks, blocks }
    }

    fn unfold(&mut self, needs: Needs) {
        let before = std::mem::replace(&mut self.needs, needs);
        self.folds.secret |= needs.secret && !before.secret;
        self.folds.proof |= needs.proof && !before.proof;
        self.folds.rules |= needs.rules && !before.rules;
    }

    /// Whether the token field holds an Agent Card, and no token.
    pub fn holds_card(&self) -> bool {
        self.holds_card
    }

    /// The answer of the latest [`check`](Self::check).
    pub fn answer(&self) -> &Answer {
        &self.answer
    }

    /// Whether the signature held, and when the token was judged, in words.
    pub fn status(&self) -> &str {
        &self.status
    }

    /// The tokens to choose from, each with its name. None if the text holds only one.
    pub fn candidates(&self) -> Vec<(String, String)> {
        let named = |(index, one): (usize, &Found)| {
            (
                one.name().map_or_else(|| format!("Token {}", index + 1), str::to_owned),
                one.token.clone(),
            )
        };
        self.found.iter().enumerate().filter(|_| self.found.len() > 1).map(named).collect()
    }

    /// What stands between the form's policy and a safe one.
    pub fn review(&self, jwks: &str) -> Review {
        let fitting = self.keyring.set().map(KeySet::algorithms).unwrap_or_default();
        let audience = self.names(Role::Audience).texts.first().map_or("", String::as_str);
        match self.policy() {
            Ok(policy) => SafePolicy::review(&policy, &fitting, audience, jwks),
            Err(mistake) => Review { holes: vec![mistake], closed: None },
        }
    }

    /// What the reader's own token and keys call for beside exported code.
    pub fn advice(&self, offer: &Offer) -> Advice {
        offer.advice(Bench {
            token: &self.checked,
            key_text: self.text(TokenField::Keys),
            keys: self.keyring.set().ok(),
            leeway: self.policy().map_or(0, |policy| policy.leeway),
            now: self.checked_at,
        })
    }
}
