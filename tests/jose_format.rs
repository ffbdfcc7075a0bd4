//! What is not a well-formed JWT is refused with its cause.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{MAX_TOKEN_BYTES, base64url};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::Question;
use signing::*;

#[test]
fn each_malformed_text_has_its_cause_named() {
    let token = signed(HEADER, CLAIMS);
    let header = |changes| signed(&with(HEADER, changes), CLAIMS);
    let claims = |text: &str| signed(HEADER, text);
    let cases = [
        (" \n".into(), "no token"),
        ("Bearer 2YotnFZFEjr1zCsicMWpAA".into(), "opaque"),
        ("v2.local.c2VjcmV0".into(), "opaque"),
        (r#"{"access_token": "2YotnFZFEjr1zCsicMWpAA"}"#.into(), "opaque"),
        (unsigned(HEADER, CLAIMS), "truncated"),
        (format!("{}...{}", &token[..50], &token[token.len() - 8..]), "truncated"),
        (format!("{token}.more"), "4 segments"),
        (token.replacen("3Mi", "+Mi", 1), "standard base64"),
        (
            format!("{0}/{1}", &token[..token.len() - 9], &token[token.len() - 8..]),
            "standard base64",
        ),
        (header(r#"{"alg":null}"#), "alg to be a string"),
        (header(r#"{"alg":["EdDSA"]}"#), "alg to be a string"),
        (header(r#"{"kid":7}"#), "kid to be a string"),
        (header(r#"{"crit":["fee"],"fee":1}"#), "crit"),
        (header(r#"{"crit":[]}"#), "crit"),
        (header(r#"{"b64":false}"#), "unencoded"),
        (signed(r#"{"alg":"none","alg":"EdDSA"}"#, CLAIMS), "duplicate member \"alg\""),
        (claims(&CLAIMS.replace('{', r#"{"aud":"billing","#)), "duplicate member \"aud\""),
        (claims(""), "detached"),
        (claims("[1]"), "payload is not a JSON object"),
        (claims("{\"a\":"), "payload is not valid JSON"),
        (claims(&format!("{{\"a\":{}{}}}", "[".repeat(64), "]".repeat(64))), "limit of 64"),
    ];
    for (text, cause) in cases {
        assert_refused(&check(&text), "malformed", cause);
    }
}

#[test]
fn a_token_cut_anywhere_is_refused_and_called_truncated() {
    let token = signed(HEADER, CLAIMS);
    for end in 3..token.len() {
        let answer = check(&token[..end]);
        assert!(answer.reason.is_some() && answer.message.contains("truncated"), "{answer:?}");
    }
}

#[test]
fn a_jwe_is_named_and_its_header_shown() {
    let header = r#"{"alg":"dir","enc":"A256GCM"}"#;
    let answer = check(&format!("{}..aXY.dGV4dA.dGFn", base64url::encode(header.as_bytes())));
    assert_refused(&answer, "malformed", "JWE");
    assert_eq!(answer.to_json().get("header"), Some(&json(header)));
    assert_eq!(answer.to_json().get("claims"), Some(&Json::Null));
}

#[test]
fn a_padded_token_is_refused_but_decoded_and_verified_as_given() {
    let input = unsigned(HEADER, CLAIMS).replace('.', "==.") + "=";
    let answer = check(&(key("main").sign(&input).unwrap() + "=="));
    assert_refused(&answer, "malformed", "padding");
    assert_eq!(answer.signature, "valid");
    assert_eq!(answer.to_json().get("claims"), Some(&json(CLAIMS)));

    let padded_later = check(&signed(HEADER, CLAIMS).replacen('.', "==.", 1));
    assert_eq!(padded_later.signature, "invalid");
}

#[test]
fn a_token_in_standard_base64_is_refused_but_decoded() {
    let claims = with(CLAIMS, r#"{"sub":"???>>>???>>>"}"#);
    let standard = |text: String| text.replace('-', "+").replace('_', "/");
    let input = standard(unsigned(HEADER, &claims));
    assert!(input.contains('+') && input.contains('/'));
    let answer = check(&standard(key("main").sign(&input).unwrap()));
    assert_refused(&answer, "malformed", "standard base64");
    assert_eq!(answer.to_json().get("claims"), Some(&json(&claims)));
}

#[test]
fn token_text_may_fill_its_limit_and_no_more() {
    let mut text = signed(HEADER, CLAIMS);
    text.push_str(&" ".repeat(MAX_TOKEN_BYTES - text.len()));
    assert_accepted(&check(&text));
    assert_refused(&check(&(text + " ")), "malformed", "64 KiB");
}

#[test]
fn no_mangled_token_or_key_panics_or_passes_with_other_claims() {
    let clean = question(&signed(HEADER, CLAIMS));
    let mut dice = Dice(2);
    for round in 0..3000 {
        let mut question: Question = clean.clone();
        match round % 3 {
            0 => question.keys = dice.mangle(&clean.keys),
            1 => question.token = dice.mangle(&clean.token),
            _ => question.token = unsigned(&dice.mangle(HEADER), &dice.mangle(CLAIMS)) + ".",
        }
        let answer = question.answer();
        assert!(!answer.message.is_empty());
        if answer.reason.is_none() {
            assert_eq!(answer.checked.unwrap().0, clean.token);
        }
    }
}
