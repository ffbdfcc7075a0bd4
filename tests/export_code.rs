//! Safe policies, the code written from them, and the table. `make interop` runs that code.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::export::{Library, SafePolicy, library_table};
use agent_trust_lab::jose::Algorithm;
use agent_trust_lab::receiver::{Algorithms, Expected, KeySource, Policy};

const ISSUER: &str = "https://id.example";
const BOTH: [Algorithm; 2] = [Algorithm::RS256, Algorithm::ES256];

fn safe(algorithms: &[&str], leeway: u32, jwks: &str) -> Result<SafePolicy, Vec<String>> {
    let algorithms: Vec<_> =
        algorithms.iter().map(|name| Algorithm::named(name).unwrap()).collect();
    SafePolicy::new(ISSUER, "payments", &algorithms, leeway, jwks)
}

fn assert_names(holes: &[String], words: &[&str]) {
    assert_eq!(holes.len(), words.len(), "{holes:?}");
    for (hole, word) in holes.iter().zip(words) {
        assert!(hole.contains(word), "{hole}");
    }
}

#[test]
fn every_hole_is_named() {
    let holes = SafePolicy::new(" ", "", &[], 61, "").unwrap_err();
    assert_names(&holes, &["issuer", "audience", "algorithm", "61 s", "no place"]);
    assert!(safe(&["ES256"], 60, "keys/jwks.json").is_ok());
    for (algorithms, jwks, word) in [
        (&["ES256"][..], "http://id.example/jwks", "not https"),
        (&["ES256"], "https://", "incomplete"),
        (&["ES256"], "https://id.example/\njwks", "line break"),
        (&["ES256"], "\"https://id.example/jwks\"", "quotes"),
        (&["ES256"], r#"{"keys": []}"#, "no place"),
        (&["RS256", "HS256"], "jwks.json", "beside public keys"),
        (&["HS256"], "https://id.example/jwks", "in a file"),
    ] {
        assert_names(&safe(algorithms, 30, jwks).unwrap_err(), &[word]);
    }
}

#[test]
fn a_review_closes_what_it_can() {
    let open = Policy {
        verify_signature: false,
        algorithms: Algorithms::Header,
        keys: KeySource::Jku,
        audience: Expected::Waived,
        leeway: 120,
        ..Policy::new(ISSUER, "")
    };
    let review = SafePolicy::review(&open, &BOTH, "payments", "jwks.json");
    assert_names(&review.holes, &["signature", "algorithm", "keys", "audience", "120 s"]);
    assert_eq!(review.closed, safe(&["RS256", "ES256"], 30, "jwks.json").ok());
    assert_eq!(SafePolicy::review(&open, &BOTH, "", "jwks.json").closed, None);

    let mixed = [Algorithm::named("HS256").unwrap(), Algorithm::ES256];
    let review = SafePolicy::review(&Policy::new(ISSUER, "payments"), &mixed, "", "jwks.json");
    assert_names(&review.holes, &["shared secret"]);
    assert_eq!(review.closed, safe(&["ES256"], 30, "jwks.json").ok());
}

#[test]
fn a_review_keeps_a_safe_policy_as_it_is() {
    let algorithms = Algorithms::Only(vec![Algorithm::ES256]);
    let policy = Policy { algorithms, leeway: 45, ..Policy::new(ISSUER, "payments") };
    let review = SafePolicy::review(&policy, &BOTH, "unused", "jwks.json");
    assert_eq!((review.holes, review.closed), (vec![], safe(&["ES256"], 45, "jwks.json").ok()));
}

#[test]
fn code_holds_each_value_and_no_template_mark() {
    for library in Library::ALL {
        for (given, written) in
            [("a.json", "a.json"), (" HTTPS://keys.example/k\n", "https://keys.example/k")]
        {
            let code = library.code(&safe(&["ES384", "ES384"], 47, given).unwrap()).unwrap();
            for value in [
                ISSUER,
                "\"payments\"",
                "ES384",
                "47",
                &format!("\"{written}\""),
                &library.version(),
            ] {
                assert_eq!(code.matches(value).count(), 1, "{value} in {code}");
            }
            assert!(["$", "@file", "@url"].iter().all(|mark| !code.contains(mark)), "{code}");
        }
    }
}

#[test]
fn a_readers_text_stays_in_its_literal() {
    let policy = SafePolicy::new("\"\\u0022\r\n$audience$😀", "payments", &BOTH, 30, "k").unwrap();
    let (java, wide, braced) = (r"\ud83d\ude00", r"\U0001f600", r"\u{1f600}");
    for (library, emoji) in Library::ALL.into_iter().zip([java, java, wide, braced, wide, braced]) {
        let code = library.code(&policy).unwrap();
        assert!(code.contains(&format!(r#""\"\\u0022\r\n$audience${emoji}""#)), "{code}");
    }
}

#[test]
fn a_library_refuses_an_algorithm_that_it_lacks() {
    let refusal = |id, name| Library::with_id(id)?.code(&safe(&["RS256", name], 30, "k").unwrap());
    assert!(refusal("spring", "EdDSA").unwrap_err().contains("cannot verify EdDSA"));
    assert!(refusal("pyjwt", "Ed25519").unwrap_err().contains("by the name EdDSA"));
    assert!(refusal("jjwt", "ES256").unwrap_err().contains("nimbus, spring"));
    assert!(refusal("jose", "Ed25519").is_ok());
}

#[test]
fn the_table_has_a_measured_row_for_each_library() {
    let table = library_table();
    for row in &table {
        assert!(row.version.contains('.') && row.given.contains("key"), "{row:?}");
        assert_eq!(row.with_our_code, [true, false, false, false, false, true, false, true]);
    }
    let lenient = table.iter().filter(|row| row.accepts_at_boundary).map(|row| row.name);
    assert_eq!(lenient.collect::<Vec<_>>(), ["Spring Security", "jsonwebtoken"]);
}
