//! What stands beside the exported code for a reader's own token and keys.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::export::{Bench, Library, Offer, SafePolicy};
use agent_trust_lab::jose::{Algorithm, KeySet, SigningKey, base64url};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::{Keyring, Policy, SecretEncoding};

const NOW: f64 = 1000.0;
const HEADER: &str = r#"{"alg":"ES256"}"#;
const SECRET: &str = "0123456789abcdef0123456789abcdef";

fn offer(library: &str, algorithms: &[Algorithm], leeway: u32, jwks: &str) -> Offer {
    let policy = Policy { leeway, ..Policy::new("https://id.example", "payments") };
    let closed = SafePolicy::review(&policy, algorithms, "", jwks).closed.unwrap();
    Offer::new(Library::with_id(library).unwrap(), &closed)
}

/// The notes never depend on the signature.
fn token(header: &str, claims: &str) -> String {
    [header.as_bytes(), claims.as_bytes(), &[0; 64]].map(base64url::encode).join(".")
}

fn notes(library: &str, token: &str, leeway: u32, keys: Option<&KeySet>) -> Vec<String> {
    let bench = Bench { token, keys, leeway, now: NOW, ..Bench::default() };
    offer(library, &[Algorithm::ES256], leeway, "jwks.json").advice(bench).notes
}

fn p256() -> Json {
    SigningKey::p256(&[7; 32]).unwrap().public_jwk("k1")
}

#[test]
fn a_difference_is_noted_for_exactly_the_libraries_that_have_it() {
    let measured = Json::parse(include_str!("../src/export/differences.json")).unwrap();
    let deep = format!(r#"{{"x":{}{}}}"#, "[".repeat(70), "]".repeat(70));
    let mut unused_bits = token(HEADER, "{}");
    unused_bits.replace_range(unused_bits.len() - 1.., "B");
    let nine = KeySet::read(&p256().to_string().repeat(9)).unwrap();
    for (id, token, leeway, keys) in [
        ("exp-edge", token(HEADER, r#"{"exp":970}"#), 30, None),
        ("nbf-edge", token(HEADER, r#"{"nbf":1030}"#), 30, None),
        ("exp-instant", token(HEADER, r#"{"exp":1000}"#), 0, None),
        ("iat-after-exp", token(HEADER, r#"{"exp":2000,"iat":2001}"#), 30, None),
        ("negative-nbf", token(HEADER, r#"{"nbf":-1}"#), 30, None),
        ("aud-type", token(HEADER, r#"{"aud":[7,"payments"]}"#), 30, None),
        ("sub-type", token(HEADER, r#"{"sub":{}}"#), 30, None),
        ("jti-type", token(HEADER, r#"{"jti":7}"#), 30, None),
        ("header-type", token(r#"{"alg":"ES256","typ":1}"#, "{}"), 30, None),
        ("null-header", token(r#"{"alg":"ES256","crit":null}"#, "{}"), 30, None),
        ("null-header", token(r#"{"alg":"ES256","kid":null}"#, "{}"), 30, None),
        ("duplicate", token(HEADER, r#"{"a":1,"a":2}"#), 30, None),
        ("surrogate", token(HEADER, r#"{"a":"\ud800"}"#), 30, None),
        ("depth", token(HEADER, &deep), 30, None),
        ("unused-bits", unused_bits, 30, None),
        ("many-keys", token(HEADER, "{}"), 30, Some(&nine)),
    ] {
        let mut noted = Library::ALL.map(Library::id).to_vec();
        noted.retain(|library| !notes(library, &token, leeway, keys).is_empty());
        assert_eq!(Some(noted), measured.get(id).unwrap().as_list(), "{id}");
    }
}

#[test]
fn an_ordinary_token_or_broken_text_gets_no_note() {
    let claims = r#"{"exp":2000,"nbf":900,"iat":900,"aud":["a","b"],"sub":"s","jti":"j"}"#;
    for text in [token(HEADER, claims), token(HEADER, "{broken"), "opaque".into(), String::new()] {
        for library in Library::ALL {
            assert_eq!(notes(library.id(), &text, 30, None), [""; 0], "{text}");
        }
    }
}

#[test]
fn a_token_that_the_exported_policy_refuses_is_noted() {
    for (token, leeway, words) in [
        (token(HEADER, r#"{"cnf":null}"#), 30, "bound"),
        (token(r#"{"alg":"HS256"}"#, "{}"), 30, "alg HS256"),
        (token(HEADER, r#"{"exp":900}"#), 120, "30 s of leeway"),
    ] {
        let notes = notes("jose", &token, leeway, None);
        assert!(matches!(&notes[..], [note] if note.contains(words)), "{notes:?}");
    }
}

#[test]
fn an_algorithm_that_a_library_lacks_is_left_out_and_named() {
    let all = [Algorithm::ES256, Algorithm::EDDSA, Algorithm::ED25519];
    for (library, kept) in [("spring", 1), ("pyjwt", 2), ("jose", 3)] {
        let offer = offer(library, &all, 30, "k");
        assert!(offer.code.is_ok());
        assert_eq!(offer.policy.algorithms(), &all[..kept]);
        assert_eq!(offer.advice(Bench::default()).notes.concat().contains("Ed25519"), kept < 3);
    }
    assert!(offer("spring", &all[1..], 30, "k").code.unwrap_err().contains("cannot verify EdDSA"));
}

#[test]
fn the_key_file_holds_a_secret_only_when_the_code_uses_it() {
    let file = |keys: &str| {
        let keyring = Keyring::read(keys, SECRET, SecretEncoding::Text);
        let keys = keyring.set().unwrap();
        let bench = Bench { keys: Some(keys), ..Bench::default() };
        let file = offer("pyjwt", &keys.algorithms(), 30, "k").advice(bench).key_file.unwrap();
        (KeySet::read(&file.text()).unwrap(), file.caption())
    };
    let (keys, caption) = file("");
    assert_eq!(Ok(&keys), Keyring::read("", SECRET, SecretEncoding::Text).set());
    assert!(caption.contains("shared secret"), "{caption}");
    let (keys, caption) = file(&p256().to_string());
    assert_eq!(keys, KeySet::from_json(&p256()).unwrap());
    assert!(caption.contains("public"), "{caption}");
}

#[test]
fn a_compressed_point_is_written_in_full() {
    let jwk = p256();
    let [x, y] = ["x", "y"].map(|name| base64url::decode(jwk.text(name).unwrap()).unwrap());
    let prefix = base64url::decode("MDkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDIgA").unwrap();
    let spki = [prefix, vec![2 + (y[31] & 1)], x].concat();
    let set = KeySet::read(&base64url::encode(&spki).replace('-', "+").replace('_', "/")).unwrap();
    let written = set.keys[0].to_jwk().unwrap();
    assert_eq!([written.text("x"), written.text("y")], [jwk.text("x"), jwk.text("y")]);
}

#[test]
fn a_url_is_noted_when_it_is_http_or_the_keys_were_pasted_in_another_form() {
    let notes = |key_text: &str, url| {
        let keys = KeySet::read(key_text).unwrap();
        let bench = Bench { key_text, keys: Some(&keys), ..Bench::default() };
        offer("jose", &[Algorithm::ES256], 30, url).advice(bench).notes.concat()
    };
    let jwks = format!(r#"{{"keys":[{}]}}"#, p256());
    assert_eq!(notes(&jwks, "https://id.example/k"), "");
    assert!(notes(&jwks, "http://localhost/k").contains("development"));
    assert!(notes(&p256().to_string(), "https://id.example/k").contains("another form"));
}
