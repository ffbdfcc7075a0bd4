//! The JSON reader: its limits, and agreement with serde_json on everything else.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::json::{Json, JsonError, MAX_DEPTH};
use signing::{Dice, json};

const SAMPLE: &str = r#" { "a" : [1, -2.50e3, true, false, null, [], {}], "b,:": "]}\"\\\u00e9😀",
    "c": {"": {"a": [[0]]}} } "#;

#[test]
fn members_keep_their_order_and_numbers_their_digits() {
    let text = r#"{"z":12345678901234567890123,"a":1.50E+3,"m":[9007199254740991,1e999]}"#;
    assert_eq!(json(text).to_string(), text);
    let safe = r#"{"z":"12345678901234567890123","a":1.50E+3,"m":[9007199254740991,"1e999"]}"#;
    assert_eq!(json(text).lossless().to_string(), safe);
}

#[test]
fn a_duplicate_member_is_refused_at_any_depth_and_in_any_spelling() {
    for text in [r#"{"a":1,"a":1}"#, r#"[{"b":{"a":1,"c":2,"\u0061":3}}]"#] {
        assert!(
            matches!(Json::parse(text), Err(JsonError::Duplicate(name, _)) if name == "a"),
            "{text}"
        );
    }
    assert!(Json::parse(r#"{"a":{"a":1},"A":"a"}"#).is_ok());
}

#[test]
fn nesting_stops_at_the_limit() {
    for (open, close) in [("[", "]"), (r#"{"a":"#, "}")] {
        let nested = |depth| Json::parse(&[open.repeat(depth), close.repeat(depth)].join("0"));
        assert!(nested(MAX_DEPTH).is_ok());
        assert_eq!(nested(MAX_DEPTH + 1), Err(JsonError::TooDeep));
        assert_eq!(nested(100_000), Err(JsonError::TooDeep));
    }
}

#[test]
fn a_prefix_leaves_what_follows() {
    assert_eq!(Json::parse_prefix(" {\"a\":\"}\"} ,x"), Ok((json(r#"{"a":"}"}"#), " ,x")));
    assert!(Json::parse("{} x").is_err());
    assert!(Json::parse_prefix("{\"a\" 1}").is_err());
}

#[test]
fn mangled_text_reads_as_serde_json_reads_it() {
    let theirs = |text: &str| serde_json::from_str::<serde_json::Value>(text);
    let (mut dice, mut read) = (Dice(1), 0);
    for _ in 0..10_000 {
        let text = dice.mangle(SAMPLE).replace("e9", "e0");
        match (Json::parse(&text), theirs(&text)) {
            (Ok(ours), Ok(value)) => {
                assert_eq!(theirs(&ours.to_string()).unwrap(), value, "{text}");
                assert_eq!(json(&ours.pretty()), ours);
                read += 1;
            }
            (Ok(_), Err(error)) => assert!(error.to_string().contains("out of range"), "{text}"),
            (Err(error), Ok(_)) => assert!(matches!(error, JsonError::Duplicate(..)), "{text}"),
            (Err(_), Err(_)) => {}
        }
    }
    assert!(read > 300, "{read}");
}
