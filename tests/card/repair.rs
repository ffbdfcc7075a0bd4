//! The repaired Card.

use crate::fixture::*;
use crate::signing::json;
use agent_trust_lab::card::{Form, Repair};

fn repair(card: &str) -> Repair {
    check(card).repair.unwrap()
}

#[test]
fn a_sound_card_is_left_alone() {
    assert_eq!(repair(PLAIN), Repair { card: json(PLAIN), changes: vec![], decisions: vec![] });
}

#[test]
fn an_older_card_takes_the_new_shape_and_keeps_its_version() {
    let Repair { card, changes, decisions } = repair(&signed(&older("{}"), Form::Served));
    assert_eq!((card, decisions), (json(&PLAIN.replace(r#""1.0""#, r#""0.3""#)), vec![]));
    assert!(changes.len() >= 4 && changes.last().unwrap().contains("signed again"), "{changes:?}");
}

#[test]
fn what_has_one_meaning_is_mended_and_reported() {
    for changes in [
        r#"{"author":"x"}"#,
        r#"{"iconUrl":""}"#,
        r#"{"Signatures":[{"protected":"a","signature":"b"}]}"#,
        r#"{"capabilities":{}}"#,
        r#"{"capabilities":{"streaming":false,"extensions":[],"stateTransitionHistory":true}}"#,
        r#"{"defaultInputModes":null,"default_input_modes":["text/plain"]}"#,
        r#"{"url":"https://payments.agents.example/a2a"}"#,
        r#"{"securityRequirements":[{"bearer":["payments:write"]}]}"#,
        r#"{"securityRequirements":null,"security":[{"schemes":{"bearer":["payments:write"]}}]}"#,
        r#"{"securitySchemes":{"bearer":{"type":"http","scheme":"Bearer","bearerFormat":"JWT"}}}"#,
        r#"{"protocolVersion":"1.0.1","supportedInterfaces":[{"url":"https://payments.agents.example/a2a","transport":"jsonrpc"}]}"#,
    ] {
        let repaired = repair(&current(changes));
        assert_eq!((repaired.card, repaired.decisions), (json(PLAIN), vec![]), "{changes}");
        assert!(!repaired.changes.is_empty(), "{changes}");
    }
}

#[test]
fn what_only_the_author_knows_is_asked_and_not_invented() {
    for (card, place) in [
        (current(r#"{"description":null}"#), "description"),
        (
            current(r#"{"securityRequirements":[{"schemes":{"bearer":{"list":[]}}}]}"#),
            "securityRequirements[0]",
        ),
        (current(r#"{"url":"https://other.example/"}"#), "url"),
        (current(r#"{"security":[{}]}"#), "security"),
        (current(r#"{"default_input_modes":["image/png"]}"#), "default_input_modes"),
        (
            current(
                r#"{"url":"https://payments.agents.example/a2a","preferredTransport":"HTTP+JSON"}"#,
            ),
            "url",
        ),
        (
            older(
                r#"{"additionalInterfaces":[{"url":"https://agent.example/","transport":"GRPC","tenant":"t"}]}"#,
            ),
            "additionalInterfaces[0].url",
        ),
        (
            older(r#"{"supportsAuthenticatedExtendedCard":"false"}"#),
            "supportsAuthenticatedExtendedCard",
        ),
        (
            current(
                r#"{"securitySchemes":{"bearer":{"mtlsSecurityScheme":{"description":"m"},"type":"http","scheme":"Basic"}}}"#,
            ),
            "securitySchemes.bearer",
        ),
        (at("http://agent.example/"), "supportedInterfaces[0].url"),
        (older(r#"{"protocolVersion":null}"#), "protocolVersion"),
        (older(r#"{"protocolVersion":"1.0"}"#), "protocolVersion"),
        (older(r#"{"preferredTransport":"REST"}"#), "supportedInterfaces[0].url"),
    ] {
        let Repair { card: repaired, decisions, .. } = repair(&card);
        assert!(
            matches!(&decisions[..], [only] if only.starts_with(&format!("{place}: "))),
            "{decisions:?}"
        );
        assert!(!repaired.to_string().contains("other.example"));
    }
}

#[test]
fn no_required_credential_is_dropped() {
    let Repair { card, decisions, .. } = repair(&current(
        r#"{"securityRequirements":[{"schemes":{"bearer":{"list":["a"]}},"key":["b"]}]}"#,
    ));
    assert!(
        card.to_string().contains(r#""key":["b"]"#)
            && decisions[0].starts_with("securityRequirements[0]: ")
    );
}
