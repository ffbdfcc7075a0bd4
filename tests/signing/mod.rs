//! A fictional issuer, and a receiver that trusts it.
#![allow(dead_code, reason = "each test binary uses its own part")]

use agent_trust_lab::jose::{SigningKey, base64url};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::{Inspection, Keyring, Pasted, Policy, Question};
use agent_trust_lab::urls::parse_url;

pub const NOW: f64 = 1_800_000_000.0;
pub const ISSUER: &str = "https://id.example";
pub const HEADER: &str = r#"{"alg":"EdDSA","kid":"main"}"#;
pub const CLAIMS: &str = r#"{"iss":"https://id.example","aud":"payments","exp":1800000300}"#;

pub fn json(text: &str) -> Json {
    Json::parse(text).unwrap()
}

/// `base` with the members of `changes` put in, and its nulls taken out.
pub fn with(base: &str, changes: &str) -> String {
    let mut object = json(base);
    for (name, value) in json(changes).members() {
        match value {
            Json::Null => object.remove(name),
            _ => object.set(name, value.clone()),
        }
    }
    object.to_string()
}

pub fn key(name: &str) -> SigningKey {
    SigningKey::ed25519(&SigningKey::fictional_seed(name))
}

/// The public JWK of the key called `name`, which is also its `kid`.
pub fn jwk(name: &str, changes: &str) -> String {
    with(&key(name).public_jwk(name).to_string(), changes)
}

pub fn jwks(keys: &[String]) -> String {
    format!(r#"{{"keys":[{}]}}"#, keys.join(","))
}

/// The first two segments, of exactly these texts.
pub fn unsigned(header: &str, claims: &str) -> String {
    [header, claims].map(|part| base64url::encode(part.as_bytes())).join(".")
}

pub fn signed(header: &str, claims: &str) -> String {
    key("main").sign(&unsigned(header, claims)).unwrap()
}

pub fn question(token: &str) -> Question {
    let (token, keys, policy) = (token.into(), jwk("main", "{}"), Policy::new(ISSUER, "payments"));
    Question { token, keys, policy, now: NOW, ..Question::default() }
}

pub fn check(token: &str) -> Inspection {
    question(token).answer()
}

/// Checks `chosen` of the tokens in what is `asked`.
pub fn choose(asked: &Question, chosen: &str) -> Inspection {
    let pasted = Pasted { token: &asked.token, chosen: Some(chosen), ..Pasted::default() };
    Inspection::new(pasted, &keyring(&asked.keys, ""), &asked.policy, NOW, parse_url)
}

pub fn keyring(keys: &str, secret: &str) -> Keyring {
    Keyring::read(keys, secret, Default::default())
}

#[track_caller]
pub fn assert_accepted(answer: &Inspection) {
    assert_eq!((answer.reason, answer.signature), (None, "valid"), "{}", answer.message);
}

#[track_caller]
pub fn assert_refused(answer: &Inspection, reason: &str, words: &str) {
    assert_eq!(answer.reason, Some(reason), "{}", answer.message);
    assert!(answer.message.contains(words), "{words:?} is not in: {}", answer.message);
}

/// A linear congruential sequence: the same on every run.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// `text` with a few stretches cut out, repeated or replaced.
    pub fn mangle(&mut self, text: &str) -> String {
        const SCRAPS: [&str; 12] =
            [".", "=", "\n", "\"", "{", "]", "\\", "é", "\u{feff}", "eyJ", "-----BEGIN ", "1e999"];
        let mut chars: Vec<char> = text.chars().collect();
        for _ in 0..=self.below(3) {
            let start = self.below(chars.len() + 1);
            let end = chars.len().min(start + self.below(9));
            let doubled = chars[start..end].repeat(2);
            let replacement = match self.below(3) {
                0 => Vec::new(),
                1 => doubled,
                _ => self.pick(&SCRAPS).chars().collect(),
            };
            chars.splice(start..end, replacement);
        }
        chars.into_iter().collect()
    }
}
