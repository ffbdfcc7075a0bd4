//! The files of each SDK's guard, and the choice between them. `make interop` runs those files.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

use agent_trust_lab::export::{Library, SafePolicy, Sdk, Target, export_guard};
use agent_trust_lab::jose::Algorithm;
use agent_trust_lab::json::Json;

fn policy(algorithm: Algorithm) -> SafePolicy {
    SafePolicy::new("https://id.example", "payments", &[algorithm], 30, "jwks.json").unwrap()
}

fn export(arguments: &str) -> Result<Json, String> {
    let rest = r#""issuer": "https://id.example", "audience": "payments", "jwks": "jwks.json""#;
    export_guard(&Json::parse(&format!("{{{arguments}, {rest}}}")).unwrap())
}

#[test]
fn a_guard_comes_with_the_unedited_verifier() {
    let policy = policy(Algorithm::ES256);
    for sdk in Sdk::ALL {
        let files = sdk.files(&policy).unwrap();
        assert!(files[0].name.to_lowercase().contains("guard"), "{}", files[0].name);
        assert!(files[0].code.lines().next().unwrap().contains(sdk.version()), "{}", sdk.id());
        assert_eq!(files.last().unwrap().code, sdk.library().code(&policy).unwrap());
    }
}

#[test]
fn the_api_gives_each_file_by_name() {
    let result = export(r#""sdk": "js", "scopes": ["pay"]"#).unwrap();
    let files = result.get("files").unwrap().items();
    let names: Vec<_> = files.iter().filter_map(|file| file.text("name")).collect();
    assert_eq!(names, ["guard.mjs", "card-security.mjs", "verifier.mjs"]);
    assert!(files[2].text("code").unwrap().contains(r#"SCOPES = ["pay"]"#));
}

#[test]
fn a_misuse_or_a_hole_is_an_error() {
    for (arguments, words) in [
        (r#""sdk": "ruby""#, "use python"),
        (r#""sdk": "js", "library": "jose""#, "library"),
        (r#""sdk": "js", "leeway": 61"#, "61 s"),
        (r#""sdk": "python", "algorithms": ["Ed25519"]"#, "cannot verify"),
        // A scope is written into a header, between quotes.
        (r#""sdk": "js", "scopes": ["a\",error=\"b"]"#, "is not a scope"),
    ] {
        let error = export(arguments).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_sdks_are_offered_before_the_libraries() {
    let [(_, first), (_, second)] = Target::rows();
    assert_eq!(first[0], Target::default());
    assert_eq!(
        first.iter().map(|one| one.label()).collect::<Vec<_>>(),
        ["Python", "JavaScript", "Go", "Java"]
    );
    assert_eq!(second, Library::ALL.map(Target::Verifier));
}

#[test]
fn a_caption_names_what_its_file_was_tested_with() {
    let captions = |target: Target| -> Vec<_> {
        let listings = target.listings(&policy(Algorithm::ES256)).unwrap();
        listings.into_iter().map(|listing| listing.caption).collect()
    };
    let sdk = Sdk::with_id("python").unwrap();
    let (a2a, pyjwt) = (sdk.version(), sdk.library().version());
    assert_eq!(
        captions(Target::Guard(sdk)),
        [
            format!("guard.py, tested with a2a-sdk {a2a}"),
            format!("card_security.py, tested with a2a-sdk {a2a}"),
            format!("verifier.py, tested with PyJWT {pyjwt}"),
        ]
    );
    assert_eq!(
        captions(Target::Verifier(sdk.library())),
        [format!("Python, tested with PyJWT {pyjwt}")]
    );
    assert!(Target::Guard(sdk).listings(&policy(Algorithm::ED25519)).is_err());
}
