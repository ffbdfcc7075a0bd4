//! Pasted text, against the lesson's keys: only what the issuer signed has a valid signature.
#![no_main]

use agent_trust_lab::jose::{KeySet, Paste, base64url};
use agent_trust_lab::json::Json;
use agent_trust_lab::lessons::{token_detail, tokens::Tokens};
use agent_trust_lab::receiver::{Inspection, Keyring, Pasted, Policy};
use agent_trust_lab::urls::parse_url;

thread_local! {
    static LESSON: Tokens = Tokens::built_in().unwrap();
    static KEYS: Keyring = LESSON.with(|lesson| KeySet::from_json(lesson.jwks()).unwrap().into());
}

fn inspect(text: &str) {
    let (policy, now) = (Policy::new("https://id.agents.example", "payments"), 1.8e9);
    let first = Paste::read(text).map(|paste| paste.tokens[0].token.clone()).ok();
    let pasted = Pasted { token: text, chosen: first.as_deref(), ..Pasted::default() };
    let answer = KEYS.with(|keys| Inspection::new(pasted, keys, &policy, now, parse_url));
    assert!(!answer.message.is_empty());
    assert!(answer.reason.is_some() || answer.signature == "valid");
    answer.to_json().to_string();
    let Some((token, facts)) = &answer.checked else { return };
    token_detail(token, facts, now);
    if answer.signature == "valid" {
        let input = facts.jws().unwrap().signing_input();
        let signed = |index| LESSON.with(|it| it.token(index).as_bytes().starts_with(input));
        assert!((0..8).any(signed));
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    inspect(text);
    // Mutated base64 is rarely JSON, so two lines are also read as a header and claims.
    if let Some((header, claims)) = text.split_once('\n').filter(|_| text.starts_with('{')) {
        let [header, claims] = [header, claims].map(|part| base64url::encode(part.as_bytes()));
        inspect(&format!("{header}.{claims}."));
    }
    if let Ok(value) = Json::parse(text) {
        assert_eq!(Json::parse(&value.pretty()), Ok(value));
    }
});
