//! RFC 8785.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::json::Json;
use std::fs::{read_dir, read_to_string};

fn canonical(text: &str) -> Result<String, String> {
    Json::parse(text).unwrap().canonical()
}

#[test]
fn members_are_ordered_by_utf16_and_strings_escaped_minimally() {
    // U+1F600 is a surrogate pair, so it sorts before U+FB33, against the order of code points.
    let text =
        r#"{"\ufb33": 1, "😀": [{"b": null, "a": true}], "a": "\u00e9\/\u000a\u001F\u007f\""}"#;
    let expected =
        "{\"a\":\"é/\\n\\u001f\u{7f}\\\"\",\"😀\":[{\"a\":true,\"b\":null}],\"\u{fb33}\":1}";
    assert_eq!(canonical(text).unwrap(), expected);
    assert!(Json::object(vec![("a", Json::Null); 2]).canonical().is_err());
}

#[test]
fn numbers_are_written_as_ecmascript_writes_them() {
    let written = "[-0.0,4.50,2e-3,1E2,1e20,1e21,-12.5e30,0.000001,1e-7,9007199254740992]";
    let expected =
        "[0,4.5,0.002,100,100000000000000000000,1e+21,-1.25e+31,0.000001,1e-7,9007199254740992]";
    assert_eq!(canonical(written).unwrap(), expected);
    let edges =
        "[333333333.33333329,9007199254740993,5e-324,1e-99999999999,1.7976931348623157e308]";
    let nearest = "[333333333.3333333,9007199254740992,5e-324,0,1.7976931348623157e+308]";
    assert_eq!(canonical(edges).unwrap(), nearest);
    assert!(canonical("1e309").unwrap_err().contains("too large"));
}

#[test]
fn any_double_written_at_length_comes_back_as_itself() {
    let seeds = std::iter::successors(Some(8785_u64), |seed| {
        Some(seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1))
    });
    for double in seeds.map(f64::from_bits).filter(|double| double.is_normal()).take(5000) {
        let written = canonical(&format!("{double:.25e}")).unwrap();
        assert_eq!(written.parse(), Ok(double));
        assert_eq!(written.contains('e'), !(1e-6..1e21).contains(&double.abs()), "{written}");
    }
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn the_rfcs_own_documents_have_their_canonical_forms() {
    let inputs: Vec<_> =
        read_dir("../shared/vectors/jcs/input").unwrap().map(Result::unwrap).collect();
    assert_eq!(inputs.len(), 6);
    for input in inputs {
        let expected =
            read_to_string(format!("../shared/vectors/jcs/output/{}", input.file_name().display()));
        assert_eq!(canonical(&read_to_string(input.path()).unwrap()).unwrap(), expected.unwrap());
    }
}
