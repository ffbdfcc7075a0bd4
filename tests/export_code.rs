//! Safe policies, the code written from them, and the table. `make interop` runs that code.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::export::{Library, SafePolicy, library_table};
use agent_trust_lab::jose::Algorithm;
use agent_trust_lab::receiver::{Algorithms, AudienceClaim, Expected, KeySource, Kind, Policy};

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
fn a_place_that_the_code_could_not_load_is_named() {
    for (cause, places) in [
        (
            "looks like a URL",
            &["id.example/jwks.json", "www.id.example", "localhost:8080/certs"][..],
        ),
        (
            "looks like a URL",
            &["//id.example/k", "https:/id.example/k", "https//a/k", "10.0.0.1/k"],
        ),
        ("not a PEM", &["key.pem", "/etc/tls/ID.CRT", "https://id.example/key.pem?v=2"]),
        ("jwks_uri", &["https://id.example/.well-known/openid-configuration"]),
        ("expands no", &["~/jwks.json", "$HOME/jwks.json", "keys/${ENV}.json"]),
        ("comma", &["https://id.example/jwks.json,", "https://a.example/k,https://b.example/k"]),
        ("folder", &["keys/"]),
        ("as a path", &["file:///etc/jwks.json"]),
        ("placeholder", &["https://id.example/{tenant}/keys", "https://id.example/a b"]),
        ("incomplete", &["https://id.example:port/k", "https:///k"]),
        ("invisible", &["jwks\u{200b}.json"]),
        ("no place", &["-----BEGIN PUBLIC KEY-----", "MIIBIjANBgkq"]),
    ] {
        for place in places {
            assert_names(&safe(&["ES256"], 30, place).expect_err(place), &[cause]);
        }
    }
    for place in ["./id.example/k", "../k.json", "conf.d/k.json", ".keys/k", "v1.2/k", r"C:\k.json"]
    {
        assert!(safe(&["ES256"], 30, place).is_ok(), "{place}");
    }
}

#[test]
fn http_is_for_loopback_alone() {
    let is_allowed = |host| safe(&["ES256"], 30, &format!("http://{host}/certs")).is_ok();
    for host in ["localhost", "LOCALHOST:8080", "127.0.0.1:8080", "[::1]", "[::1]:8080"] {
        assert!(is_allowed(host), "{host}");
    }
    for host in [
        "localhost.evil.example",
        "127.0.0.1.evil.example",
        "localhost@evil.example",
        "localhost:80@evil.example",
        "evil.example\\@localhost",
        "evil.example#localhost",
        "0127.0.0.1",
        "10.0.0.1",
    ] {
        assert!(!is_allowed(host), "{host}");
    }
}

#[test]
fn a_slip_in_a_name_is_caught() {
    for (name, cause) in [
        ("https://id.example ", "space"),
        ("\u{a0}payments", "space"),
        ("pay\u{200b}ments", "invisible"),
        ("\"payments\"", "quotes"),
        ("payments,", "separator"),
        ("https://a.example,https://b.example", "a list"),
        ("https://a.example, https://b.example", "on its own"),
    ] {
        let holes = SafePolicy::new(name, name, &BOTH, 30, "k").unwrap_err();
        assert_names(&holes, &["The issuer", "The audience"]);
        assert_names(&holes, &[cause, cause]);
    }
    let discovery = "https://id.example/.well-known/openid-configuration";
    assert_names(&SafePolicy::new(discovery, "My agent", &BOTH, 30, "k").unwrap_err(), &["iss."]);
}

#[test]
fn what_a_lesson_waives_is_exported_checked_and_is_no_hole() {
    let lesson = Policy { kind: None, verify_possession: false, ..Policy::new(ISSUER, "payments") };
    let review = SafePolicy::review(&lesson, &BOTH, "", "k");
    assert_eq!((review.holes, review.closed), (vec![], safe(&["RS256", "ES256"], 30, "k").ok()));
}

#[test]
fn closing_a_policy_keeps_its_lists_kind_and_scopes() {
    let policy = Policy {
        kind: Some(Kind::Id),
        issuer: Expected::OneOf(vec!["i1".into(), "i2".into()]),
        audience: Expected::Waived,
        audience_claim: AudienceClaim::ClientId,
        scopes: vec!["s1".into(), "s2".into()],
        ..Policy::default()
    };
    let closed = SafePolicy::review(&policy, &BOTH, "a1\na2\n", "k").closed.unwrap();
    for library in Library::ALL {
        let code = library.code(&closed).unwrap();
        for value in
            [r#""i1", "i2""#, r#""a1", "a2""#, r#""s1", "s2""#, "client_id", "id_token+jwt"]
        {
            assert!(code.contains(value), "{value} in {code}");
        }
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
                "P-384",
                "47",
                &format!("\"{written}\""),
                &library.version(),
            ] {
                assert_eq!(code.matches(value).count(), 1, "{value} in {code}");
            }
            assert!(["$", "@if", "@end"].iter().all(|mark| !code.contains(mark)), "{code}");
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
