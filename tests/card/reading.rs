//! A Card as people paste it, and the limits.

use crate::fixture::*;
use crate::signing;
use agent_trust_lab::card::Severity::Error;
use agent_trust_lab::card::{Form, MAX_CARD_BYTES};
use agent_trust_lab::json::Json;

#[test]
fn what_surrounds_a_card_changes_nothing() {
    let card = signing::json(&signed(PLAIN, Form::Served)).pretty();
    for pasted in [
        format!("\u{feff}{}\r\n", card.replace('\n', "\r\n")),
        format!("Here it is {{as promised}}:\n```json\n{card}\n```\nThanks"),
        format!("HTTP/1.1 200 OK\nreport-to: {{\"group\":\"a\"}}\n\n{card}%"),
        format!("'{card}'"),
        Json::from(card.as_str()).to_string(),
        format!(r#"{{"jsonrpc":"2.0","id":1,"result":{card}}}"#),
        format!("[{card}]"),
        format!("export default {{ card: {card}, }};"),
        format!("\"agentCard\": {card},\n\"status\": \"ok\""),
    ] {
        assert_eq!(verify(&pasted), verify(&card), "{pasted}");
    }
}

#[test]
fn what_is_no_card_has_its_cause_named() {
    let nested = |levels| {
        current("{}").replacen(
            '{',
            &format!(r#"{{"a":{}{},"#, "[".repeat(levels), "]".repeat(levels)),
            1,
        )
    };
    assert!(check(&nested(63)).is_valid());
    for (text, code, words) in [
        (String::new(), "not_a_card", "not an Agent Card"),
        (r#"{"keys":[]}"#.into(), "not_a_card", "not an Agent Card"),
        (format!("{PLAIN}{PLAIN}"), "several_cards", "more than one"),
        (PLAIN.replace('"', "'"), "not_json", "double quotes"),
        (PLAIN.replace('"', "”"), "not_json", "double quotes"),
        (format!("Intro\n\n{}", PLAIN.replace(r#""1.4.0","#, "1.4.0,")), "not_json", "line 6"),
        (PLAIN.replace('a', "a\0"), "not_json", "UTF-16"),
        (PLAIN.replace(r#""version""#, r#""name""#), "duplicate_member", "name"),
        (nested(64), "too_large", "64 levels"),
        (PLAIN.to_owned() + &" ".repeat(MAX_CARD_BYTES), "too_large", "1 MiB"),
    ] {
        let report = check(&text);
        assert_eq!(
            (found(&report, Error), report.shape, &report.repair),
            (code.into(), None, &None)
        );
        assert!(report.summary().contains(words), "{}", report.summary());
    }
}

#[test]
fn a_genuine_card_vouches_for_nothing_around_it() {
    let genuine = signed(PLAIN, Form::Served);
    for text in [
        format!(r#"{{"url":"https://other.example/","x":{genuine}}}"#),
        format!(r#"{{"SupportedInterfaces":[],"x":{genuine}}}"#),
        format!(r#"{{"result":{{"url":"https://other.example/","x":{genuine}}}}}"#),
        format!(r#"{{"url":"https://other.example/"}}{genuine}"#),
    ] {
        assert!(!verify(&text).is_valid(), "{text}");
    }
}

#[test]
fn a_card_that_a_stray_brace_ends_early_is_not_json() {
    let genuine = signed(PLAIN, Form::Served);
    for text in [
        format!(r#"{genuine},"url":"https://other.example/"}}"#),
        format!("{genuine}\n  \"iconUrl\" : \"\""),
        format!("{genuine}}}"),
    ] {
        assert_eq!(found(&verify(&text), Error), "not_json", "{text}");
    }
}

#[test]
fn the_repair_grows_no_faster_than_the_card() {
    let many = format!(
        r#"{{"protocolVersion":"{}","additionalInterfaces":[{}]}}"#,
        "0".repeat(6000),
        ["{}"; 2000].join(",")
    );
    for card in [older(&many), current(&many.replace("additional", "supported"))] {
        assert!(check(&card).repair.unwrap().card.to_string().len() < 2 * card.len());
    }
}

#[test]
fn the_start_of_a_card_hears_what_it_lacks() {
    assert!(found(&check(r#"{"name":"a"}"#), Error).starts_with("missing_member description"));
}

#[test]
fn a_card_given_as_a_token_is_called_a_card() {
    signing::assert_refused(
        &signing::check(&signed(PLAIN, Form::Served)),
        "malformed",
        "an Agent Card",
    );
}
