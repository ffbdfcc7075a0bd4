//! The test kit, judged by this crate's own receiver.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::export::{KitMaker, KitSettings, test_keys, test_kit};
use agent_trust_lab::jose::{Algorithm, KeySet};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::{Algorithms, Facts, Policy};

const NOW: i64 = 1_800_000_000;

fn settings(algorithms: &[&str], leeway: u32) -> KitSettings {
    let algorithms = algorithms.iter().map(|name| Algorithm::named(name).unwrap()).collect();
    let (issuer, audience) = ("https://id.example".into(), "payments".into());
    KitSettings { issuer, audience, algorithms, leeway, now: NOW }
}

fn make(settings: &KitSettings, seed: u8) -> Json {
    KitMaker::new(settings.clone(), [seed; 32]).unwrap().finish().unwrap()
}

fn cases(kit: &Json) -> &[Json] {
    kit.get("cases").unwrap().items()
}

/// Each case's reason for refusal, `delay` seconds after the kit's instant.
fn reasons(kit: &Json, settings: &KitSettings, delay: i64) -> Vec<Option<&'static str>> {
    let keys = KeySet::from_json(kit.get("jwks").unwrap()).unwrap();
    let policy = Policy {
        algorithms: Algorithms::Only(settings.algorithms.clone()),
        leeway: settings.leeway,
        ..Policy::new(&settings.issuer, &settings.audience)
    };
    let decide = |case: &Json| {
        let facts = Facts::gather(case.text("token").unwrap(), &keys);
        facts.decide(&policy, (NOW + delay) as f64).reason()
    };
    cases(kit).iter().map(decide).collect()
}

/// The ids of the cases that a receiver with these settings decides against the kit's word.
fn mismatches<'a>(kit: &'a Json, settings: &KitSettings, delay: i64) -> Vec<&'a str> {
    let decided = cases(kit).iter().zip(reasons(kit, settings, delay));
    let wrong = decided
        .filter(|(case, reason)| reason.is_none() != (case.text("expect") == Some("accept")));
    wrong.map(|(case, _)| case.text("id").unwrap()).collect()
}

fn call(arguments: &str) -> Result<Json, String> {
    test_kit(&Json::parse(arguments).unwrap(), NOW as f64 + 0.5, [1; 32])
}

#[test]
fn each_case_is_refused_for_its_own_flaw() {
    let settings = settings(&["ES256"], 30);
    let kit = make(&settings, 1);
    let ids = cases(&kit).iter().map(|case| case.text("id").unwrap());
    let found: Vec<_> = ids.zip(reasons(&kit, &settings, 0)).collect();
    let expected = [
        ("Q1", None),
        ("Q2", Some("expired")),
        ("Q3", Some("wrong_audience")),
        ("Q4", Some("key_not_found")),
        ("Q5", Some("bad_signature")),
        ("Q6", None),
        ("Q7", Some("algorithm_not_allowed")),
        ("Q8", None),
        ("no-exp", Some("missing_expiry")),
        ("no-aud", Some("wrong_audience")),
        ("wrong-issuer", Some("wrong_issuer")),
        ("not-yet-valid", Some("not_yet_valid")),
        ("embedded-jwk", Some("key_not_found")),
    ];
    assert_eq!(found, expected);
}

#[test]
fn every_algorithm_has_a_passing_case() {
    for names in [&["RS256"][..], &["Ed25519"], &["RS256", "ES256", "EdDSA", "Ed25519", "ES256"]] {
        let settings = settings(names, 30);
        let kit = make(&settings, 2);
        assert_eq!(mismatches(&kit, &settings, 0), [""; 0]);
        for dropped in &settings.algorithms {
            let mut narrower = settings.clone();
            narrower.algorithms.retain(|algorithm| algorithm != dropped);
            assert!(!mismatches(&kit, &narrower, 0).is_empty(), "{}", dropped.name());
        }
    }
}

#[test]
fn expectations_hold_at_any_leeway_and_for_minutes() {
    for leeway in (0..=8).chain([30, 60, 300, 86_400]) {
        let settings = settings(&["EdDSA"], leeway);
        let kit = make(&settings, 3);
        for delay in [-1, 0, 1, 240] {
            assert_eq!(mismatches(&kit, &settings, delay), [""; 0], "{leeway} s, {delay} s later");
        }
    }
}

#[test]
fn a_leeway_a_few_seconds_off_is_noticed() {
    let kit = make(&settings(&["EdDSA"], 30), 4);
    assert_eq!(mismatches(&kit, &settings(&["EdDSA"], 34), 0), ["Q2"]);
    assert_eq!(mismatches(&kit, &settings(&["EdDSA"], 26), 0), ["Q6"]);
}

#[test]
fn the_other_name_is_never_the_readers_own() {
    let mut settings = settings(&["EdDSA"], 30);
    settings.issuer = "https://other.invalid".into();
    settings.audience = settings.issuer.clone();
    assert_eq!(mismatches(&make(&settings, 5), &settings, 0), [""; 0]);
}

#[test]
fn keys_follow_the_seed_and_no_secret_is_in_the_kit() {
    let settings = settings(&["ES256"], 30);
    let kit = make(&settings, 6);
    assert_ne!(kit.get("jwks"), make(&settings, 7).get("jwks"));
    let keys = test_keys(&Json::object(vec![]), [6; 32]).unwrap();
    assert_eq!(kit.get("jwks"), keys.get("jwks"));
    let private = keys.get("privateKeys").unwrap().get("trustLabKeys").unwrap().items();
    assert_eq!(private.len(), 2);
    assert!(private.iter().all(|key| !kit.to_string().contains(key.text("secret").unwrap())));
}

#[test]
fn saved_keys_mint_the_same_kit() {
    let keys = test_keys(&Json::parse(r#"{"algorithms": ["RS256", "EdDSA"]}"#).unwrap(), [8; 32]);
    let saved = keys.unwrap().get("privateKeys").unwrap().to_string();
    let names = format!(
        r#""issuer": "https://id.example", "audience": "payments", "privateKeys": {saved}"#
    );
    assert_eq!(call(&format!("{{{names}}}")), Ok(make(&settings(&["RS256", "EdDSA"], 30), 8)));
    let narrower = call(&format!(r#"{{{names}, "algorithms": ["EdDSA"]}}"#));
    assert!(narrower.unwrap_err().contains("RS256"));
}

#[test]
fn an_algorithm_that_the_kit_cannot_sign_is_noted() {
    let kit = make(&settings(&["PS256", "ES256"], 30), 9);
    assert_eq!(kit.get("algorithms").unwrap().to_string(), r#"["ES256"]"#);
    assert!(kit.get("notes").unwrap().to_string().contains("No case is signed with PS256."));
}

#[test]
fn misuse_is_named() {
    let damaged = |secret: &str| {
        let key = format!(r#"{{"alg": "RS256", "kid": "k", "secret": "{secret}"}}"#);
        format!(r#""privateKeys": {{"trustLabKeys": [{key}, {key}]}}"#)
    };
    for (argument, message) in [
        (r#""algorithms": ["HS256"]"#, "ES256, RS256, EdDSA or Ed25519"),
        (r#""algorithms": ["none"]"#, "\"none\""),
        (r#""algorithms": []"#, "list of names"),
        (r#""leeway": -1"#, "whole seconds"),
        (r#""now": 1800000000000"#, "not milliseconds"),
        (r#""token": "x""#, "privateKeys"),
        (r#""privateKeys": "{""#, "private keys"),
        (&damaged("AAAA"), "private keys"),
        (&damaged(&"A".repeat(342)), "private keys"),
    ] {
        let error =
            call(&format!(r#"{{"issuer": "i", "audience": "a", {argument}}}"#)).unwrap_err();
        assert!(error.contains(message), "{argument}: {error}");
    }
    assert!(call(r#"{"issuer": "i", "audience": false}"#).unwrap_err().contains("audience"));
}
