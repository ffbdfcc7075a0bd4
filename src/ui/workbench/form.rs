//! The workbench's token form: its fields, the policy that they spell, and the samples.

use crate::export::{Advice, Bench, Offer, Review, SafePolicy};
use crate::jose::{KeySet, Paste};
use crate::json::Json;
use crate::lessons::tokens::NOW;
use crate::receiver::{
    AudienceClaim, Expected, Inspection, Keyring, Kind, Pasted, Policy, Question, SecretEncoding,
    time,
};
use crate::ui::Shell;
use crate::ui::state::{State, blank};
use std::rc::Rc;

/// Each sample's name, and its place in the token lesson's cast.
pub(super) const SAMPLES: [(&str, usize); 5] =
    [("Valid", 0), ("Expired", 1), ("For another agent", 2), ("Self-signed", 3), ("Edited", 4)];

/// The keys last read, and what they were read from.
struct ReadKeys(([Rc<String>; 2], SecretEncoding), Rc<Keyring>);

#[derive(Clone, Copy)]
pub(super) struct Form {
    shell: Shell,
    pub token: State<String>,
    pub keys: State<String>,
    pub secret: State<String>,
    pub secret_encoding: State<SecretEncoding>,
    pub proof: State<String>,
    pub method: State<String>,
    pub url: State<String>,
    pub certificate: State<String>,
    pub scopes: State<String>,
    pub kind: State<Kind>,
    pub audience_claim: State<AudienceClaim>,
    pub issuer: State<Vec<String>>,
    pub audience: State<Vec<String>>,
    pub any_issuer: State<bool>,
    pub any_audience: State<bool>,
    pub algorithms: State<String>,
    pub leeway: State<String>,
    pub clock: State<String>,
    /// Which of several tokens to check: the token itself, as a place in the list would outlive the text.
    pub chosen: State<Option<String>>,
    read_keys: State<ReadKeys>,
    /// The sample token that the clock was set for.
    sample: State<String>,
}

impl Form {
    pub fn new(shell: Shell) -> Self {
        let [token, keys, secret, algorithms, clock] = [(); 5].map(|()| blank());
        let [issuer, audience] = [(); 2].map(|()| State::new(vec![String::new()]));
        Self {
            shell,
            token,
            keys,
            secret,
            secret_encoding: State::new(SecretEncoding::default()),
            proof: blank(),
            method: blank(),
            url: blank(),
            certificate: blank(),
            scopes: blank(),
            kind: State::new(Kind::default()),
            audience_claim: State::new(AudienceClaim::default()),
            issuer,
            audience,
            any_issuer: State::new(false),
            any_audience: State::new(false),
            algorithms,
            leeway: State::new(Policy::DEFAULT_LEEWAY.to_string()),
            clock,
            chosen: State::new(None),
            sample: blank(),
            read_keys: State::new(ReadKeys(
                ([keys.peek(), secret.peek()], SecretEncoding::default()),
                Rc::new(KeySet::default().into()),
            )),
        }
    }

    /// The keys, read again only when their own fields have changed.
    pub fn keyring(self) -> Rc<Keyring> {
        let source = ([self.keys.get(), self.secret.get()], *self.secret_encoding.get());
        if source != self.read_keys.peek().0 {
            let keys = Keyring::read(&source.0[0], &source.0[1], source.1);
            self.read_keys.set(ReadKeys(source, Rc::new(keys)));
        }
        self.read_keys.peek().1.clone()
    }

    pub fn policy(self) -> Result<Policy, String> {
        let expected = |what, text: State<Vec<String>>, waived: State<bool>| {
            let text = text.get();
            let names: Vec<&str> =
                text.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
            if *waived.get() { Ok(Expected::Waived) } else { Question::expected(what, &names) }
        };
        Ok(Policy {
            kind: Some(*self.kind.get()),
            algorithms: Question::algorithms(&[&self.algorithms.get()])?,
            issuer: expected("The issuer", self.issuer, self.any_issuer)?,
            audience: expected("The audience", self.audience, self.any_audience)?,
            audience_claim: *self.audience_claim.get(),
            scopes: Question::scopes(&[&self.scopes.get()])?,
            leeway: Question::leeway(&Json::parse(&self.leeway.get()).unwrap_or_default())?,
            ..Policy::default()
        })
    }

    pub fn inspect(self, policy: &Policy, now: f64) -> Inspection {
        let [token, proof, method, url, certificate] =
            [self.token, self.proof, self.method, self.url, self.certificate].map(State::get);
        let chosen = self.chosen.get();
        let pasted = Pasted {
            token: &token,
            chosen: chosen.as_deref(),
            proof: &proof,
            method: &method,
            url: &url,
            certificate: &certificate,
        };
        Inspection::new(pasted, &self.keyring(), policy, now, self.shell.catalog().parser)
    }

    /// What stands between the form's policy and a safe one.
    pub fn review(self, jwks: &str) -> Review {
        let fitting = self.keyring().set().map(KeySet::algorithms).unwrap_or_default();
        match self.policy() {
            Ok(policy) => SafePolicy::review(&policy, &fitting, &self.audience.get()[0], jwks),
            Err(fault) => Review { holes: vec![fault], closed: None },
        }
    }

    /// What the reader's own token and keys call for beside exported code.
    pub fn advice(self, offer: &Offer) -> Advice {
        offer.advice(Bench {
            token: &self.token.get(),
            chosen: self.chosen.get().as_deref(),
            key_text: &self.keys.get(),
            keys: self.keyring().set().ok(),
            leeway: self.policy().map_or(0, |policy| policy.leeway),
            now: self.now().unwrap_or_default(),
        })
    }

    pub fn now(self) -> Result<f64, String> {
        match self.clock.get().trim() {
            "" => Ok(crate::api::unix_now()),
            text => time::read_instant(text, crate::api::unix_now()),
        }
    }

    /// Loads a token of the lesson, with the policy and the clock that it was made for.
    pub fn load_sample(self, index: usize) {
        let Some(tokens) = self.shell.catalog().open("tokens").ok().and_then(|entry| entry.tokens)
        else {
            return;
        };
        self.clear();
        self.token.set(tokens.token(index).into());
        self.keys.set(tokens.jwks().pretty());
        self.issuer.set(vec![tokens.scenario().issuer.clone()]);
        self.audience.set(vec![tokens.scenario().audience.clone()]);
        self.clock.set(time::date(NOW as f64));
        self.sample.set(tokens.token(index).into());
    }

    /// Puts the clock back to now once another token is in the field, or an expired token could pass.
    pub fn retire_sample_clock(self) {
        let sample = self.sample.peek();
        let is_alone = |paste: Paste| paste.tokens.iter().all(|one| one.token == *sample);
        if !sample.is_empty() && !Paste::read(&self.token.get()).is_ok_and(is_alone) {
            self.sample.set(String::new());
            if *self.clock.peek() == time::date(NOW as f64) {
                self.clock.set(String::new());
            }
        }
    }

    pub fn clear(self) {
        for field in [
            self.token,
            self.keys,
            self.secret,
            self.algorithms,
            self.clock,
            self.proof,
            self.method,
            self.url,
            self.certificate,
            self.scopes,
        ] {
            field.set(String::new());
        }
        self.leeway.set(Policy::DEFAULT_LEEWAY.to_string());
        self.issuer.set(vec![String::new()]);
        self.audience.set(vec![String::new()]);
        self.chosen.set(None);
        self.kind.set(Kind::default());
        self.audience_claim.set(AudienceClaim::default());
        self.secret_encoding.set(SecretEncoding::default());
        self.any_issuer.set(false);
        self.any_audience.set(false);
    }
}
