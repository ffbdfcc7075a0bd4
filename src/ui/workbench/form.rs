//! The workbench's token form: its fields, the policy that they spell, and the samples.

use crate::export::{Review, SafePolicy};
use crate::jose::{Found, KeySet, KeysError, tokens_in};
use crate::json::Json;
use crate::lessons::tokens::NOW;
use crate::receiver::{Expected, Policy, Question, time};
use crate::ui::Shell;
use crate::ui::state::{State, blank};
use std::rc::Rc;

/// Each sample's name, and its place in the token lesson's cast.
pub(super) const SAMPLES: [(&str, usize); 5] =
    [("Valid", 0), ("Expired", 1), ("For another agent", 2), ("Self-signed", 3), ("Edited", 4)];

/// The key set last read, and the texts that it was read from.
struct ReadKeys([Rc<String>; 2], Rc<Result<KeySet, KeysError>>);

#[derive(Clone, Copy)]
pub(super) struct Form {
    shell: Shell,
    pub token: State<String>,
    pub keys: State<String>,
    pub secret: State<String>,
    pub issuer: State<String>,
    pub audience: State<String>,
    pub any_issuer: State<bool>,
    pub any_audience: State<bool>,
    pub algorithms: State<String>,
    pub leeway: State<String>,
    pub clock: State<String>,
    /// Which of several tokens to check: the token itself, as a place in the list would outlive the text.
    pub chosen: State<String>,
    read_keys: State<ReadKeys>,
    /// The sample token that the clock was set for.
    sample: State<String>,
}

impl Form {
    pub fn new(shell: Shell) -> Self {
        let [token, keys, secret, issuer, audience, algorithms, clock] = [(); 7].map(|()| blank());
        Self {
            shell,
            token,
            keys,
            secret,
            issuer,
            audience,
            any_issuer: State::new(false),
            any_audience: State::new(false),
            algorithms,
            leeway: State::new(Policy::DEFAULT_LEEWAY.to_string()),
            clock,
            chosen: blank(),
            sample: blank(),
            read_keys: State::new(ReadKeys(
                [keys.peek(), secret.peek()],
                Rc::new(Ok(KeySet::default())),
            )),
        }
    }

    /// The keys, read again only when their own fields have changed.
    pub fn key_set(self) -> Rc<Result<KeySet, KeysError>> {
        let texts = [self.keys.get(), self.secret.get()];
        if texts != self.read_keys.peek().0 {
            let set = Question::read_keys(&texts[0], &texts[1]);
            self.read_keys.set(ReadKeys(texts, Rc::new(set)));
        }
        self.read_keys.peek().1.clone()
    }

    pub fn policy(self) -> Result<Policy, String> {
        let expected = |text: State<String>, waived: State<bool>| match text.get() {
            _ if *waived.get() => Expected::Waived,
            text if text.is_empty() => Expected::Unset,
            text => Expected::Value(text.to_string()),
        };
        let algorithms = self.algorithms.get();
        let names: Vec<&str> =
            algorithms.split([',', ' ']).filter(|name| !name.is_empty()).collect();
        Ok(Policy {
            algorithms: Question::algorithms(&names)?,
            issuer: expected(self.issuer, self.any_issuer),
            audience: expected(self.audience, self.any_audience),
            leeway: Question::leeway(&Json::parse(&self.leeway.get()).unwrap_or_default())?,
            ..Policy::default()
        })
    }

    /// What stands between the form's policy and a safe one.
    pub fn review(self, jwks: &str) -> Review {
        let fitting = (*self.key_set()).as_ref().map(KeySet::algorithms).unwrap_or_default();
        match self.policy() {
            Ok(policy) => SafePolicy::review(&policy, &fitting, &self.audience.get(), jwks),
            Err(fault) => Review { holes: vec![fault], closed: None },
        }
    }

    pub fn now(self) -> Result<f64, String> {
        match self.clock.get().trim() {
            "" => Ok(crate::api::unix_now()),
            text => time::read_instant(text),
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
        self.issuer.set(tokens.scenario().issuer.clone());
        self.audience.set(tokens.scenario().audience.clone());
        self.clock.set(time::date(NOW as f64));
        self.sample.set(tokens.token(index).into());
    }

    /// Puts the clock back to now once another token is in the field, or an expired token could pass.
    pub fn retire_sample_clock(self) {
        let sample = self.sample.peek();
        let is_alone = |found: Vec<Found>| found.iter().all(|one| one.token == *sample);
        if !sample.is_empty() && !tokens_in(&self.token.get()).is_ok_and(is_alone) {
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
            self.issuer,
            self.audience,
            self.algorithms,
            self.clock,
            self.chosen,
        ] {
            field.set(String::new());
        }
        self.leeway.set(Policy::DEFAULT_LEEWAY.to_string());
        self.any_issuer.set(false);
        self.any_audience.set(false);
    }
}
