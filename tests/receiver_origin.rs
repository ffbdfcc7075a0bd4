//! The algorithm, key and signature checks.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{Algorithm, KeySet, base64url};
use agent_trust_lab::lessons::tokens::Tokens;
use agent_trust_lab::receiver::{
    Algorithms, Facts, Inspection, KeySource, Pasted, Policy, Question,
};
use agent_trust_lab::urls::parse_url;
use signing::*;

const NO_ID: &str = r#"{"kid":null}"#;

fn against(header_changes: &str, keys: &[String]) -> Inspection {
    let token = signed(&with(HEADER, header_changes), CLAIMS);
    Question { keys: jwks(keys), ..question(&token) }.answer()
}

#[test]
fn none_is_refused_in_any_letter_case_and_other_algorithms_as_unsupported() {
    for (names, words) in [
        (["none", "None", "NONE", "nOnE"], "unsigned"),
        (["ES256K", "eddsa", "EdDSA ", ""], "unsupported"),
    ] {
        for name in names {
            let answer = check(&(unsigned(&format!(r#"{{"alg":"{name}"}}"#), CLAIMS) + "."));
            assert_refused(&answer, "algorithm_not_allowed", words);
            assert_eq!(answer.signature, "unchecked");
        }
    }
}

#[test]
fn a_trusted_none_needs_no_key_and_no_signature() {
    let policy = Policy { algorithms: Algorithms::Header, ..Policy::new(ISSUER, "payments") };
    let reason =
        |token: &str| Facts::gather(token, &KeySet::default()).decide(&policy, NOW).reason();
    let header = r#"{"alg":"none"}"#;
    assert_eq!(reason(&(unsigned(header, CLAIMS) + ".")), None);
    assert_eq!(reason(&signed(header, CLAIMS)), Some("bad_signature"));
}

#[test]
fn a_key_serves_only_its_own_kind_and_its_own_alg() {
    let any = [jwk("main", r#"{"alg":null}"#)];
    for algorithm in Algorithm::ALL {
        let changes = format!(r#"{{"alg":"{}"}}"#, algorithm.name());
        let fits = [Algorithm::EDDSA, Algorithm::ED25519].contains(&algorithm);
        let reason = Some("algorithm_not_allowed").filter(|_| !fits);
        assert_eq!(against(&changes, &any).reason, reason, "{changes}");

        // Listing an algorithm does not make a key fit it.
        let mut asked = question(&signed(&with(HEADER, &changes), CLAIMS));
        asked.policy.algorithms = Algorithms::Only(Algorithm::ALL.into());
        let reason = Some("key_not_found").filter(|_| algorithm != Algorithm::EDDSA);
        assert_eq!(asked.answer().reason, reason, "{changes}");
    }
    let mut asked = question(&signed(HEADER, CLAIMS));
    asked.policy.algorithms = Algorithms::Only(vec![Algorithm::ES256]);
    assert_refused(&asked.answer(), "algorithm_not_allowed", "EdDSA is not on the list: ES256");
}

#[test]
fn a_kid_picks_the_keys_that_have_it_or_else_those_that_have_none() {
    let impostor = jwk("other", r#"{"kid":"main"}"#);
    assert_accepted(&against("{}", &[impostor.clone(), jwk("main", "{}")]));
    assert_accepted(&against("{}", &[jwk("other", "{}"), jwk("main", NO_ID)]));
    assert_refused(&against("{}", &[impostor, jwk("main", NO_ID)]), "bad_signature", "\"main\"");

    let renamed = [jwk("main", r#"{"kid":"Main"}"#), jwk("other", "{}")];
    assert_refused(&against("{}", &renamed), "key_not_found", r#"have "Main" and "other""#);
    assert_refused(&against("{}", &[]), "key_not_found", "No key is given");
}

#[test]
fn keys_are_tried_in_turn_up_to_a_limit() {
    for (header, key, limit) in [(NO_ID, "{}", 8), ("{}", NO_ID, 32)] {
        let mut keys = vec![jwk("other", key); limit - 1];
        assert_refused(&against(header, &keys), "bad_signature", "none of the");
        keys.extend([jwk("main", key), r#"{"kty":"oct","k":"AA"}"#.into()]);
        assert_accepted(&against(header, &keys));
        keys.push(jwk("other", key));
        assert_refused(&against(header, &keys), "ambiguous_key", &format!("limit of {limit}"));
    }
}

#[test]
fn a_key_that_the_token_offers_is_pointed_out_and_never_used() {
    for (name, value) in [
        ("jwk", jwk("main", "{}")),
        ("jku", r#""https://keys.example""#.into()),
        ("x5u", r#""https://keys.example""#.into()),
        ("x5c", r#"["MAA="]"#.into()),
    ] {
        let answer = against(&format!(r#"{{"{name}":{value}}}"#), &[jwk("other", NO_ID)]);
        assert_eq!(answer.reason, Some("bad_signature"));
        assert!(answer.remarks[0].contains(name));
    }
}

#[test]
fn only_a_jku_policy_follows_jku() {
    let web = [("https://keys.example".into(), KeySet::read(&jwk("main", "{}")).unwrap())];
    let reason = |changes, keys| {
        let policy = Policy { keys, ..Policy::new(ISSUER, "payments") };
        let facts = Facts::gather(&signed(&with(HEADER, changes), CLAIMS), &KeySet::default());
        facts.following_jku(&web).decide(&policy, NOW).reason()
    };
    assert_eq!(reason(r#"{"jku":"https://keys.example"}"#, KeySource::Jku), None);
    assert!(reason(r#"{"jku":"https://keys.example"}"#, KeySource::Pinned).is_some());
    assert_eq!(reason(r#"{"jku":"https://other.example"}"#, KeySource::Jku), Some("key_not_found"));
}

#[test]
fn a_graph_token_is_explained_with_or_without_its_key() {
    let nonce = r#"{"nonce":"n"}"#;
    assert_refused(&against(nonce, &[jwk("other", NO_ID)]), "bad_signature", "only Graph");
    assert!(against(nonce, &[]).remarks[0].contains("only Graph"));
    assert_accepted(&against(nonce, &[jwk("main", "{}")]));
}

#[test]
fn changing_any_byte_of_a_signed_token_never_passes() {
    let lesson = Tokens::built_in().unwrap();
    let keys = keyring(&(lesson.jwks().to_string() + &jwk("main", "{}")), "");
    // The laxest policy that still verifies, so that no other check can hide a fault.
    let policy = Policy { algorithms: Algorithms::Header, ..Policy::default() };
    let verifies = |token: &str| {
        let pasted = Pasted { token, ..Pasted::default() };
        Inspection::new(pasted, &keys, &policy, NOW, parse_url).signature == "valid"
    };
    let alphabet = base64url::encode(&(0..=255).collect::<Vec<u8>>()) + "-_";
    let mut dice = Dice(7);
    for token in [lesson.token(0), lesson.token(7), &signed(HEADER, CLAIMS)] {
        assert!(verifies(token));
        for at in 0..token.len() {
            let mut bytes = vec![dice.pick(alphabet.as_bytes()), dice.pick(b".= +/\n\0")];
            // A segment's last character has unused bits, which must not be free to change.
            if matches!(token.as_bytes().get(at + 1), None | Some(b'.')) {
                bytes = (0..128).collect();
            }
            for byte in bytes.into_iter().filter(|byte| *byte != token.as_bytes()[at]) {
                let changed = format!("{}{}{}", &token[..at], char::from(byte), &token[at + 1..]);
                assert!(!verifies(&changed), "{changed}");
            }
        }
    }
}
