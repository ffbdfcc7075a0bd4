//! The workbench's token form: its fields, the policy that they spell, and the samples.

use crate::export::{Review, SafePolicy};
use crate::jose::{KeySet, KeysError};
use crate::json::Json;
use crate::lessons::tokens::NOW;
use crate::receiver::{Expected, Policy, Question, time};
use crate::ui::Shell;
use leptos::prelude::*;

/// Each sample's name, and its place in the token lesson's cast.
pub(super) const SAMPLES: [(&str, usize); 5] =
    [("Valid", 0), ("Expired", 1), ("For another agent", 2), ("Self-signed", 3), ("Edited", 4)];

#[derive(Clone, Copy)]
pub(super) struct Form {
    shell: Shell,
    pub token: RwSignal<String>,
    pub keys: RwSignal<String>,
    pub secret: RwSignal<String>,
    pub issuer: RwSignal<String>,
    pub audience: RwSignal<String>,
    pub any_issuer: RwSignal<bool>,
    pub any_audience: RwSignal<bool>,
    pub algorithms: RwSignal<String>,
    pub leeway: RwSignal<String>,
    pub clock: RwSignal<String>,
    /// Read once, not on every edit of another field.
    pub key_set: Memo<Result<KeySet, KeysError>>,
}

impl Form {
    pub fn new(shell: Shell) -> Self {
        let [token, keys, secret, issuer, audience, algorithms, clock] =
            [(); 7].map(|()| RwSignal::new(String::new()));
        Self {
            shell,
            token,
            keys,
            secret,
            issuer,
            audience,
            any_issuer: RwSignal::new(false),
            any_audience: RwSignal::new(false),
            algorithms,
            leeway: RwSignal::new(Policy::DEFAULT_LEEWAY.to_string()),
            clock,
            key_set: Memo::new(move |_| Question::read_keys(&keys.read(), &secret.read())),
        }
    }

    pub fn policy(self) -> Result<Policy, String> {
        let expected = |text: RwSignal<String>, waived: RwSignal<bool>| match text.get() {
            _ if waived.get() => Expected::Waived,
            text if text.is_empty() => Expected::Unset,
            text => Expected::Value(text),
        };
        let algorithms = self.algorithms.read();
        let names: Vec<&str> =
            algorithms.split([',', ' ']).filter(|name| !name.is_empty()).collect();
        Ok(Policy {
            algorithms: Question::algorithms(&names)?,
            issuer: expected(self.issuer, self.any_issuer),
            audience: expected(self.audience, self.any_audience),
            leeway: Question::leeway(&Json::parse(&self.leeway.read()).unwrap_or_default())?,
            ..Policy::default()
        })
    }

    /// What stands between the form's policy and a safe one.
    pub fn review(self, jwks: &str) -> Review {
        let fitting = self.key_set.read().as_ref().map(KeySet::algorithms).unwrap_or_default();
        match self.policy() {
            Ok(policy) => SafePolicy::review(&policy, &fitting, &self.audience.read(), jwks),
            Err(fault) => Review { holes: vec![fault], closed: None },
        }
    }

    pub fn now(self) -> Result<f64, String> {
        match self.clock.read().trim() {
            "" => Ok(crate::api::unix_now()),
            text => time::read_instant(text),
        }
    }

    /// Loads a token of the lesson, with the policy and the clock that it was made for.
    pub fn load_sample(self, index: usize) {
        let Some(tokens) =
            self.shell.catalog.get_value().open("tokens").ok().and_then(|entry| entry.tokens)
        else {
            return;
        };
        self.clear();
        self.token.set(tokens.token(index).into());
        self.keys.set(tokens.jwks().pretty());
        self.issuer.set(tokens.scenario().issuer.clone());
        self.audience.set(tokens.scenario().audience.clone());
        self.clock.set(time::date(NOW as f64));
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
        ] {
            field.set(String::new());
        }
        self.leeway.set(Policy::DEFAULT_LEEWAY.to_string());
        self.any_issuer.set(false);
        self.any_audience.set(false);
    }
}
