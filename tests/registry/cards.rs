//! Cards, and their canonical form.

use crate::fixture::{ENDPOINT, Random, card, code};
use agent_trust_lab::json::Json;
use agent_trust_lab::registry::{Card, canonical_json};

fn canonical(text: &str) -> Result<String, String> {
    canonical_json(&Json::parse(text).unwrap())
}

#[test]
fn members_are_ordered_by_utf16_and_strings_escaped_minimally() {
    // U+1F600 is a surrogate pair, so it sorts before U+FB33, against the order of code points.
    let text =
        r#"{"\ufb33": 1, "😀": [{"b": null, "a": true}], "a": "\u00e9\/\u000a\u001F\u007f\""}"#;
    let expected =
        "{\"a\":\"é/\\n\\u001f\u{7f}\\\"\",\"😀\":[{\"a\":true,\"b\":null}],\"\u{fb33}\":1}";
    assert_eq!(canonical(text).unwrap(), expected);
    assert!(canonical_json(&Json::object(vec![("a", Json::Null); 2])).is_err());
}

#[test]
fn numbers_are_written_as_ecmascript_writes_them() {
    let written = "[-0.0,4.50,2e-3,1E2,1e20,1e21,-12.5e30,0.000001,1e-7,9007199254740992]";
    let expected =
        "[0,4.5,0.002,100,100000000000000000000,1e+21,-1.25e+31,0.000001,1e-7,9007199254740992]";
    assert_eq!(canonical(written).unwrap(), expected);
    for inexact in ["9007199254740993", "0.10000000000000001", "1e308", "1e-308", "1e-99999999999"]
    {
        assert!(canonical_json(&Json::Number(inexact.into())).is_err(), "{inexact}");
    }
}

#[test]
fn a_canonical_number_is_the_shortest_form_of_the_same_double() {
    let mut random = Random(8785);
    for _ in 0..5000 {
        let digits = 1 + random.next() % 10_u64.pow(1 + random.below(15) as u32);
        let text = format!("{digits}.0e{}", random.below(70) as i32 - 35);
        let double: f64 = text.parse().unwrap();
        let expected = match (1e-6..1e21).contains(&double) {
            true => format!("{double}"),
            false => format!("{double:e}").replace('e', "e+").replace("+-", "-"),
        };
        assert_eq!(canonical(&text).unwrap(), expected);
    }
}

#[test]
fn the_digest_is_sha256_of_the_canonical_form() {
    // From sha256sum, over the fixture's Card with its members sorted and no white space.
    let expected = "6173019378d95b844ab54f50e3463491a3d51764d7d63d5752b6438b6f9e2349";
    assert_eq!(card("a", "1", ENDPOINT).digest(), expected);
}

#[test]
fn a_card_needs_its_members_and_has_a_limit() {
    let valid = card("a", "1", ENDPOINT).json().clone();
    for member in ["agentId", "version", "owner", "protocol"] {
        let mut json = valid.clone();
        json.remove(member);
        assert!(Card::read(json).unwrap_err().message.contains(member));
    }
    let mut large = valid;
    large.set("description", "a".repeat(65_536).into());
    assert_eq!(code(Card::read(large)), "too_large");
}
