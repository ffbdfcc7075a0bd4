//! Is it valid?

use crate::fixture::*;
use agent_trust_lab::card::Severity::{Error, Note, Warning};
use agent_trust_lab::card::Shape;

#[test]
fn a_sound_card_of_either_shape_has_no_error() {
    let report = check(PLAIN);
    assert_eq!(
        (report.shape, found(&report, Error), found(&report, Warning)),
        (Some(Shape::Current), "".into(), "".into())
    );
    assert_eq!(report.sdks.map(|sdk| sdk.usable), [Some(true); 3]);
    let report = check(&older("{}"));
    assert_eq!((report.shape, report.is_valid()), (Some(Shape::Older), true));
    assert_eq!(report.sdks.map(|sdk| sdk.usable), [true, false, false].map(Some));
}

#[test]
fn each_fault_of_a_current_card_is_an_error_at_its_path() {
    for (changes, expected) in [
        (r#"{"name":null}"#, "missing_member name"),
        (r#"{"version":1}"#, "wrong_type version"),
        (r#"{"defaultInputModes":[]}"#, "empty_member defaultInputModes"),
        (r#"{"capabilities":{"streaming":"true"}}"#, "wrong_type capabilities.streaming"),
        (
            r#"{"skills":[{"id":"a","name":"a","description":"a"}]}"#,
            "missing_member skills[0].tags",
        ),
        (r#"{"default_input_modes":["a"]}"#, "both_names default_input_modes"),
        (r#"{"Name":"a"}"#, "both_names Name"),
        (r#"{"ſkills":[]}"#, r#"both_names ["ſkills"]"#),
        (r#"{"IconUrl":"a"}"#, "misspelled_member IconUrl"),
        (
            r#"{"securitySchemes":{"bearer":{"mtlsSecurityScheme":{},"type":"http","scheme":"Basic"}}}"#,
            "mixed_versions securitySchemes.bearer",
        ),
        (r#"{"url":"https://other.example/"}"#, "interfaces_disagree url"),
        (
            r#"{"securityRequirements":null,"security":[{"bearer":["a"]}]}"#,
            "mixed_versions security",
        ),
        (
            r#"{"securityRequirements":[{"bearer":["a"]}]}"#,
            "mixed_versions securityRequirements[0]",
        ),
        (
            r#"{"securityRequirements":[{"schemes":{"bearer":["a"]}}]}"#,
            "wrong_type securityRequirements[0].schemes.bearer",
        ),
        (
            r#"{"securityRequirements":[{"schemes":{"other":{}}}]}"#,
            "undeclared_scheme securityRequirements[0]",
        ),
        (
            r#"{"securitySchemes":{"bearer":{"type":"http","scheme":"Bearer"}}}"#,
            "mixed_versions securitySchemes.bearer",
        ),
        (r#"{"securitySchemes":{"bearer":{}}}"#, "not_one_choice securitySchemes.bearer"),
        (
            r#"{"securitySchemes":{"bearer":{"apiKeySecurityScheme":{"name":"k","location":"body"}}}}"#,
            "wrong_type securitySchemes.bearer.apiKeySecurityScheme.location",
        ),
    ] {
        assert_eq!(found(&check(&current(changes)), Error), expected, "{changes}");
    }
}

#[test]
fn each_fault_of_an_older_card_is_an_error_at_its_path() {
    for (changes, expected) in [
        (r#"{"protocolVersion":null}"#, "missing_member protocolVersion"),
        (r#"{"url":null}"#, "missing_member url"),
        (r#"{"url":""}"#, "empty_member url"),
        (r#"{"security":[{"other":[]}]}"#, "undeclared_scheme security[0]"),
        (r#"{"security":[{"schemes":{"bearer":{}}}]}"#, "mixed_versions security[0]"),
        (
            r#"{"securitySchemes":{"bearer":{"mtlsSecurityScheme":{}}}}"#,
            "mixed_versions securitySchemes.bearer",
        ),
        (
            r#"{"securitySchemes":{"bearer":{"type":"bearer"}}}"#,
            "unknown_scheme securitySchemes.bearer",
        ),
        (
            r#"{"defaultInputModes":null,"default_input_modes":["a"]}"#,
            "missing_member defaultInputModes",
        ),
    ] {
        assert_eq!(found(&check(&older(changes)), Error), expected, "{changes}");
    }
}

#[test]
fn what_no_client_misreads_is_no_error() {
    let both_shapes = check(&current(r#"{"url":"https://payments.agents.example/a2a"}"#));
    assert_eq!(
        (both_shapes.is_valid(), found(&both_shapes, Warning)),
        (true, "mixed_versions url".into())
    );
    assert!(found(&check(&current(r#"{"a b":1}"#)), Note).starts_with(r#"unknown_member ["a b"]"#));
    let in_both_forms = r#"{"securitySchemes":{"bearer":{"httpAuthSecurityScheme":{"scheme":"Bearer"},"type":"http","scheme":"Bearer"}}}"#;
    assert!(check(&current(in_both_forms)).is_valid());
    let claiming = check(&older(r#"{"protocolVersion":"1.0"}"#));
    assert_eq!(claiming.shape, Some(Shape::Older));
    assert!(found(&claiming, Warning).starts_with("version_mismatch protocolVersion"));
}

#[test]
fn each_finding_stands_at_its_own_line_of_the_whole_card() {
    let card =
        older(r#"{"url":"http://0.0.0.0:8000","skills":[{"id":"a","name":7,"description":"a"}]}"#);
    let excerpts = check(&card).excerpts();
    let line_of = |code| {
        let has = |excerpt: &&agent_trust_lab::card::Excerpt| {
            excerpt.findings.iter().any(|one| one.code == code)
        };
        excerpts.iter().find(has).unwrap().line.as_str()
    };
    assert_eq!(line_of("address_unspecified"), r#"  "url": "http://0.0.0.0:8000","#);
    assert_eq!(line_of("wrong_type"), r#"      "name": 7,"#);
    assert_eq!(line_of("missing_member"), "    {");
    let parts =
        excerpts.iter().flat_map(|one| [&*one.before, &*one.line]).filter(|part| !part.is_empty());
    assert_eq!(parts.collect::<Vec<_>>().join("\n"), crate::signing::json(&card).pretty());
}

#[test]
fn a_flood_of_one_finding_hides_no_other() {
    let skills = vec!["7"; 5000].join(",");
    let report = check(
        &at("http://agent.example/").replace(r#""skills":["#, &format!(r#""skills":[{skills},"#)),
    );
    assert!(found(&report, Error).ends_with("plain_http supportedInterfaces[0].url"));
    assert!(report.findings.len() < 60);
    assert!(report.findings.iter().any(|finding| finding.message.starts_with("4950 more")));
}
