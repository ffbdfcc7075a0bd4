//! The test kit, judged by this crate's own receiver.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::export::{Flaw, KeyMaker, Kit, KitMaker, KitSettings, test_keys, test_kit};
use agent_trust_lab::jose::{Algorithm, KeySet, base64url, digest};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::{Expected, Facts, Policy, Question};

const NOW: i64 = 1_800_000_000;
const NAMES: &str = r#""issuer": "https://id.example", "audience": "payments""#;

fn settings(algorithms: &[&str], leeway: u32) -> KitSettings {
    let algorithms = algorithms.iter().map(|name| Algorithm::named(name).unwrap()).collect();
    let policy = Policy::new("https://id.example", "payments");
    KitSettings { algorithms, leeway, ..KitSettings::testing(&policy) }
}

fn make(settings: &KitSettings, seed: u8) -> Json {
    KitMaker::new(settings.clone(), NOW, [seed; 32]).unwrap().finish().unwrap()
}

fn typed(settings: &KitSettings) -> Kit {
    let keys = KeyMaker::new(&settings.algorithms, [1; 32]).unwrap().finish();
    Kit::new(settings.clone(), keys).unwrap()
}

fn claims_of(token: &str) -> Json {
    let bytes = base64url::decode(token.split('.').nth(1).unwrap()).unwrap();
    Json::parse(&String::from_utf8(bytes).unwrap()).unwrap()
}

fn cases(kit: &Json) -> &[Json] {
    kit.get("cases").unwrap().items()
}

/// Each case's reason for refusal, `delay` seconds after the kit's instant.
fn reasons(kit: &Json, settings: &KitSettings, delay: i64) -> Vec<Option<&'static str>> {
    let keys = KeySet::from_json(kit.get("jwks").unwrap()).unwrap();
    let policy = settings.policy();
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
        ("valid-at+jwt", None),
        ("id-use", Some("wrong_kind")),
        ("id-typ", Some("wrong_kind")),
        ("id-at-hash", Some("wrong_kind")),
        ("id-c-hash", Some("wrong_kind")),
        ("refresh-typ", Some("wrong_kind")),
        ("offline-typ", Some("wrong_kind")),
        ("logout-typ", Some("wrong_kind")),
        ("logout-header", Some("wrong_kind")),
        ("logout-events", Some("wrong_kind")),
        ("bound-key", Some("proof_required")),
        ("bound-cert", Some("proof_required")),
    ];
    assert_eq!(found, expected);
}

/// The arguments of `testKit` for every mix of the policy's parts.
fn policy_shapes() -> Vec<Json> {
    let choices: [&[&str]; 5] = [
        &[NAMES, r#""issuer": ["i", "j", "k"], "audience": ["a", "b"]"#],
        &[r#""audienceClaim": "aud""#, r#""audienceClaim": "client_id""#],
        &[r#""kind": "access""#, r#""kind": "id""#],
        &[r#""scopes": null"#, r#""scopes": ["pay"]"#, r#""scopes": ["pay", "pay:refund"]"#],
        &[
            r#""claims": null"#,
            r#""claims": {"sub": "someone-else", "nonce": "n", "scp": "pay pay:refund"}"#,
            r#""claims": {"scope": null, "nbf": null, "scp": ["pay:refund", "read", "pay"]}"#,
        ],
    ];
    let mut shapes = vec![format!(r#""algorithms": ["EdDSA"], "now": {NOW}"#)];
    for options in choices {
        let extended = |shape| options.iter().map(move |option| format!("{shape}, {option}"));
        shapes = shapes.into_iter().flat_map(extended).collect();
    }
    shapes.iter().map(|shape| Json::parse(&format!("{{{shape}}}")).unwrap()).collect()
}

/// The reason that `flaw` is due, and `policy` without the one check that finds it.
fn due_and_waived(flaw: &Flaw, policy: &Policy) -> (&'static str, Option<Policy>) {
    let policy = policy.clone();
    let unsigned = Policy { verify_signature: false, ..policy.clone() };
    let (reason, waived) = match flaw {
        Flaw::NoExpiry => return ("missing_expiry", None),
        Flaw::Expired => ("expired", Policy { leeway: 600, ..policy }),
        Flaw::NotYetValid => ("not_yet_valid", Policy { leeway: 600, ..policy }),
        Flaw::OtherAudience | Flaw::NoAudience => {
            ("wrong_audience", Policy { audience: Expected::Waived, ..policy })
        }
        Flaw::OtherIssuer => ("wrong_issuer", Policy { issuer: Expected::Waived, ..policy }),
        Flaw::OwnJku | Flaw::OwnJwk => ("key_not_found", unsigned),
        Flaw::Edited => ("bad_signature", unsigned),
        Flaw::Unsigned => ("algorithm_not_allowed", unsigned),
        Flaw::OtherKind(_) => ("wrong_kind", Policy { kind: None, ..policy }),
        Flaw::BoundToKey | Flaw::BoundToCertificate => {
            ("proof_required", Policy { verify_possession: false, ..policy })
        }
        Flaw::NoScope => ("insufficient_scope", Policy { scopes: Vec::new(), ..policy }),
        Flaw::MissingScope(missing) => {
            let scopes = policy.scopes.iter().filter(|scope| *scope != missing).cloned().collect();
            ("insufficient_scope", Policy { scopes, ..policy })
        }
    };
    (reason, Some(waived))
}

#[test]
fn under_every_policy_check_token_agrees_and_a_case_has_one_flaw() {
    for mut arguments in policy_shapes() {
        let (json, shape) = (test_kit(&arguments, 0.0, [1; 32]).unwrap(), arguments.to_string());
        let claims = arguments.get("claims").unwrap().members().to_vec();
        arguments.remove("claims");
        arguments.set("keys", json.get("jwks").unwrap().clone());
        let question = Question::from_json(&arguments, 0.0).unwrap();
        let kit = typed(&KitSettings { claims, ..KitSettings::testing(&question.policy) });
        let keys = KeySet::from_json(&kit.keys().jwks()).unwrap();
        assert_eq!(kit.cases().len(), cases(&json).len());

        for (case, listed) in kit.cases().iter().zip(cases(&json)) {
            let (minted, id) = (kit.mint(case, NOW).unwrap(), &case.id);
            assert_eq!(listed.text("token"), Some(minted.token.as_str()));
            assert_eq!(listed.text("expect") == Some("accept"), minted.is_sound());
            let (due, waived) =
                case.flaw().map(|flaw| due_and_waived(flaw, &question.policy)).unzip();
            let asked = Question { token: minted.token.clone(), ..question.clone() };
            assert_eq!(asked.answer().reason, due, "{id} of {shape}");
            if let Some(policy) = waived.flatten() {
                let other =
                    Facts::gather(&minted.token, &keys).decide(&policy, NOW as f64).reason();
                assert_eq!(other, None, "a second flaw in {id} of {shape}");
            }
        }
    }
}

#[test]
fn a_receiver_that_lacks_part_of_the_policy_is_caught() {
    let names = |names: &[&str]| names.iter().map(|name| name.to_string()).collect::<Vec<_>>();
    let full = KitSettings {
        issuers: names(&["i", "j", "i"]),
        audiences: names(&["a", "b", "c"]),
        scopes: names(&["read", "pay"]),
        ..settings(&["EdDSA"], 30)
    };
    let kit = make(&full, 1);
    for (receiver, caught_by) in [
        (KitSettings { issuers: names(&["i"]), ..full.clone() }, &["valid-iss-2"][..]),
        (KitSettings { audiences: names(&["a", "b"]), ..full.clone() }, &["valid-aud-3"]),
        (KitSettings { scopes: names(&["read"]), ..full.clone() }, &["lacks-scope-2"]),
        (
            KitSettings { scopes: Vec::new(), ..full.clone() },
            &["no-scope", "lacks-scope-1", "lacks-scope-2"],
        ),
    ] {
        assert_eq!(mismatches(&kit, &receiver, 0), caught_by);
    }
}

#[test]
fn claims_are_laid_over_every_token_and_under_its_flaw() {
    let overlay = r#"{"tenant": 7, "aud": ["account", "payments"], "jti": null}"#;
    let kit = call(&format!(r#"{{{NAMES}, "claims": {overlay}}}"#)).unwrap();
    for case in cases(&kit) {
        let claims = claims_of(case.text("token").unwrap());
        assert_eq!((claims.get("tenant"), claims.get("jti")), (Some(&7_i64.into()), None));
        let audience = claims.get("aud").map(Json::to_string);
        let due = match case.text("id").unwrap() {
            "Q3" => Some(r#""https://other.invalid""#),
            "no-aud" => None,
            _ => Some(r#"["account","payments"]"#),
        };
        assert_eq!(audience.as_deref(), due);
    }
}

#[test]
fn a_case_is_minted_for_the_instant_given() {
    let kit = typed(&settings(&["ES256"], 30));
    let keys = KeySet::from_json(&kit.keys().jwks()).unwrap();
    let reason_at = |minted_at, judged_at: i64| {
        let token = kit.mint(&kit.cases()[0], minted_at).unwrap().token;
        Facts::gather(&token, &keys).decide(&kit.settings().policy(), judged_at as f64).reason()
    };
    assert_eq!(reason_at(NOW, NOW + 3600), Some("expired"));
    assert_eq!(reason_at(NOW + 3600, NOW + 3600), None);
}

#[test]
fn names_come_back_as_they_were_given() {
    let kit = call(r#"{"issuer": "i", "audience": ["a"]}"#).unwrap();
    assert_eq!(kit.text("issuer"), Some("i"));
    assert_eq!(kit.get("audience").unwrap().to_string(), r#"["a"]"#);
}

/// The file holds what the first release wrote: keys, and the SHA-256 of each token that it minted.
#[test]
fn the_first_releases_keys_open_and_mint_the_same_tokens() {
    let old = Json::parse(include_str!("export_kit/first_release.json")).unwrap();
    let saved = old.get("privateKeys").unwrap();
    let kit = call(&format!(r#"{{{NAMES}, "privateKeys": {saved}}}"#)).unwrap();
    assert_eq!(kit.get("jwks"), old.get("jwks"));
    let digests = cases(&kit).iter().map(|case| {
        (case.text("id").unwrap(), digest(case.text("token").unwrap().as_bytes()).into())
    });
    assert_eq!(Some(&Json::object(digests.take(15).collect())), old.get("tokenDigests"));
}

#[test]
fn every_algorithm_has_a_passing_case() {
    let all = Algorithm::ALL.map(Algorithm::name);
    for names in [&["PS384"][..], &["ES512"], &["HS256"], &["Ed25519", "Ed25519"], &all] {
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
    settings.issuers = vec!["https://other.invalid".into(), "https://another.invalid".into()];
    settings.audiences = settings.issuers.clone();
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
    let keys = test_keys(&Json::parse(r#"{"algorithms": ["PS256", "EdDSA"]}"#).unwrap(), [8; 32]);
    let saved = keys.unwrap().get("privateKeys").unwrap().to_string();
    let names = format!(r#"{NAMES}, "privateKeys": {saved}"#);
    let again = call(&format!("{{{names}}}")).unwrap();
    assert_eq!(cases(&again), cases(&make(&settings(&["PS256", "EdDSA"], 30), 8)));
    let narrower = call(&format!(r#"{{{names}, "algorithms": ["EdDSA"]}}"#));
    assert!(narrower.unwrap_err().contains("PS256"));
}

#[test]
fn the_notes_name_what_is_untested_what_is_secret_and_the_clock() {
    let keys = KeyMaker::new(&[Algorithm::ES256], [9; 32]).unwrap().finish();
    let notes = Kit::new(settings(&["PS256", "ES256"], 30), keys).unwrap().notes().join(" ");
    assert!(notes.contains("No case is signed with PS256.") && !notes.contains("secret"));

    let notes = make(&settings(&["HS384"], 30), 9).get("notes").unwrap().to_string();
    assert!(notes.contains("shared secret"));
    for library in ["Nimbus", "Spring Security", "PyJWT", "jose", "golang-jwt", "jsonwebtoken"] {
        assert!(notes.contains(&format!("Clock in {library}:")), "{library}");
    }
}

#[test]
fn misuse_is_named() {
    let damaged = |secret: &str| {
        let key = format!(r#"{{"alg": "RS256", "kid": "k", "secret": "{secret}"}}"#);
        format!(r#""privateKeys": {{"trustLabKeys": [{key}, {key}]}}"#)
    };
    for (argument, message) in [
        (r#""claims": ["sub"]"#, "must be an object"),
        (r#""claims": {"token_use": "id"}"#, "Q1 (wrong_kind)"),
        (r#""claims": {"exp": 5}"#, "Q1 (expired)"),
        (r#""scopes": ["pay"], "claims": {"scope": "read"}"#, "Q1 (insufficient_scope)"),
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
