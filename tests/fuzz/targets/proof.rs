//! A DPoP proof, a pasted request and a client certificate: none passes without the bound key.
#![no_main]

use agent_trust_lab::jose::{KeySet, SigningKey, base64url};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::{Inspection, Keyring, Pasted, Policy, Proof};
use agent_trust_lab::urls::parse_url;

const NOW: f64 = 1.8e9;

fn key(name: &str) -> SigningKey {
    SigningKey::ed25519(&SigningKey::fictional_seed(name))
}

/// A token that is bound by `method` to something that nobody holds.
fn bound(method: &str) -> String {
    let claims = format!(r#"{{"iss":"i","aud":"a","exp":1.9e9,"cnf":{{"{method}":"nobody"}}}}"#);
    let [header, claims] = [r#"{"alg":"EdDSA"}"#, &claims].map(|text| Json::parse(text).unwrap());
    key("issuer").mint(&header, &claims).unwrap()
}

thread_local! {
    static KEYS: Keyring = KeySet::from_json(&key("issuer").public_jwk("1")).unwrap().into();
    static TOKENS: [String; 2] = ["jkt", "x5t#S256"].map(bound);
}

fn refuse(pasted: Pasted<'_>) {
    let policy = Policy::new("i", "a");
    let answer = KEYS.with(|keys| Inspection::new(pasted, keys, &policy, NOW, parse_url));
    assert!(answer.reason.is_some() && !answer.message.is_empty());
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    TOKENS.with(|[by_key, by_certificate]| {
        refuse(Pasted { token: by_key, proof: text, ..Pasted::default() });
        refuse(Pasted { token: by_certificate, certificate: text, ..Pasted::default() });
        refuse(Pasted { token: &text.replace('@', by_key), ..Pasted::default() });
    });
    // A mutated proof never verifies, so three lines are also read as header, claims and URL.
    if let [header, claims, url] = text.lines().collect::<Vec<_>>()[..] {
        let header = header.replacen('@', &key("client").public_jwk("1").to_string(), 1);
        let input = [&header, claims].map(|part| base64url::encode(part.as_bytes())).join(".");
        match Proof::read(&key("client").sign(&input).unwrap()) {
            Ok(proof) => drop(proof.check_request("POST", url, parse_url)),
            Err(error) => assert!(!error.to_string().is_empty()),
        }
    }
});
