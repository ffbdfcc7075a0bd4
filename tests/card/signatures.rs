//! Is it signed, and what does that cover?

use crate::fixture::*;
use crate::signing::{json, jwk, with};
use agent_trust_lab::card::Form::{self, JavaScript, Python, Served, Specification};
use agent_trust_lab::card::Severity::{Error, Warning};
use agent_trust_lab::card::SignatureState::{Absent, Invalid, Partial, Unchecked, Valid};
use agent_trust_lab::card::{AgentCard, CardReport, MAX_SIGNATURES};
use agent_trust_lab::evidence::Outcome;

const ELSEWHERE: &str =
    r#"[{"url":"https://other.example/","protocolBinding":"JSONRPC","protocolVersion":"1.0"}]"#;
const SCOPELESS: &str = r#"{"securityRequirements":[{"schemes":{"bearer":{"list":[]}}}]}"#;

fn verifiers(report: &CardReport) -> String {
    let accepting = report.sdks.iter().filter(|verdict| verdict.verifies == Some(true));
    accepting.map(|verdict| &verdict.sdk.name()[..2]).collect::<Vec<_>>().join(" ")
}

fn unsigned(report: &CardReport) -> String {
    report.unsigned.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_sdk_verifies_what_it_was_measured_to() {
    let default = r#"{"capabilities":{"extensions":[{"uri":"u","required":false}]}}"#;
    let anonymous =
        r#"{"securityRequirements":[{"schemes":{"bearer":{"list":["payments:write"]}}},{}]}"#;
    let snake = format!(r#"{{"supported_interfaces":{ELSEWHERE}}}"#);
    for (before, form, after, state, gaps, accepting) in [
        ("{}", Python, "{}", Valid, "", "Py Ja Go"),
        (default, JavaScript, "{}", Valid, "", "Py Ja"),
        (default, Served, "{}", Valid, "", "Go"),
        (SCOPELESS, Python, "{}", Partial, "securityRequirements[0]", "Py Ja"),
        (SCOPELESS, Served, "{}", Valid, "", "Go"),
        (SCOPELESS, Specification, "{}", Valid, "", ""),
        (SCOPELESS, Python, r#"{"securityRequirements":null}"#, Valid, "", "Py Ja Go"),
        ("{}", Served, anonymous, Partial, "securityRequirements[1]", "Py Ja"),
        ("{}", Served, r#"{"url":"https://other.example/"}"#, Partial, "url", "Py Ja"),
        ("{}", Served, &snake, Partial, "supported_interfaces", "Ja"),
        ("{}", Served, r#"{"name":"other"}"#, Invalid, "", ""),
    ] {
        let report = verify(&with(&signed(&current(before), form), after));
        let case = format!("{before} {form:?} {after}");
        assert_eq!(
            (report.signature, &*unsigned(&report), &*verifiers(&report)),
            (state, gaps, accepting),
            "{case}"
        );
        assert_eq!(report.is_valid(), state == Valid, "{case}");
    }
}

#[test]
fn only_a_default_that_changes_no_meaning_is_harmless() {
    let extension = |params| {
        format!(r#"{{"capabilities":{{"extensions":[{{"uri":"u","params":{params}}}]}}}}"#)
    };
    let flows = r#"{"securitySchemes":{"bearer":{"oauth2SecurityScheme":{"flows":{"password":{"tokenUrl":"u","scopes":{"admin":""}}}}}}}"#;
    for (changes, gaps) in [
        (r#"{"iconUrl":"","capabilities":{"extensions":[]},"provider":{},"skills":[{"id":"a","tags":[]}]}"#.into(), ""),
        (extension("{}"), ""),
        (extension(r#"{"allow":[],"a":1}"#), "capabilities.extensions[0].params.allow"),
        (extension(r#"{"a":[1,null,2],"__proto__":1}"#), "capabilities.extensions[0].params.a[1] capabilities.extensions[0].params.__proto__"),
        (r#"{"defaultInputModes":["","a"],"notes":"x"}"#.into(), "defaultInputModes[0] notes"),
        (r#"{"securitySchemes":{"bearer":{"mtlsSecurityScheme":{}}}}"#.into(), "securitySchemes.bearer"),
        (flows.into(), "securitySchemes.bearer.oauth2SecurityScheme.flows.password.scopes.admin"),
    ] {
        assert_eq!(unsigned(&verify(&signed(&current(&changes), JavaScript))), gaps, "{changes}");
    }
}

#[test]
fn an_older_card_is_covered_by_python_and_hardly_by_javascript() {
    assert_eq!(verify(&signed(&older("{}"), Python)).signature, Valid);
    assert_eq!(
        unsigned(&verify(&signed(&older(r#"{"security":[{"bearer":[]}]}"#), Python))),
        "security[0]"
    );
    assert_eq!(
        unsigned(&verify(&signed(&older("{}"), JavaScript))),
        "securitySchemes.bearer protocolVersion url security"
    );
}

#[test]
fn a_default_that_shadows_a_signed_member_is_not_harmless() {
    for form in Form::ALL {
        for (card, addition) in [
            (current("{}"), r#"{"security_requirements":[]}"#),
            (older("{}"), r#"{"securityRequirements":[]}"#),
        ] {
            assert_ne!(
                verify(&with(&signed(&card, form), addition)).signature,
                Valid,
                "{form:?} {addition}"
            );
        }
    }
}

#[test]
fn a_requirement_cannot_be_hidden_from_a_client_by_renaming_it() {
    let card = signed(PLAIN, Served);
    let report = verify(&card.replace("securityRequirements", "security_requirements"));
    assert_eq!(unsigned(&report), "security_requirements");
    let as_older = r#"{"securityRequirements":null,"security":[{"bearer":["payments:write"]}]}"#;
    assert_eq!(unsigned(&verify(&with(&card, as_older))), "security");
}

#[test]
fn a_member_cannot_be_hidden_from_older_clients_by_rewording_it() {
    let newer = r#""securityRequirements":[{"schemes":{"bearer":{"list":["payments:write"]}}}]"#;
    let wrapped = r#"{"securitySchemes":{"bearer":{"httpAuthSecurityScheme":{"scheme":"Bearer","bearerFormat":"JWT"}}}}"#;
    let skill = |security: &str| format!(r#"{{"skills":[{{"id":"a",{security}}}]}}"#);
    let extended = r#"{"supportsAuthenticatedExtendedCard":true,"capabilities":{}}"#;
    let moved =
        r#"{"supportsAuthenticatedExtendedCard":false,"capabilities":{"extendedAgentCard":true}}"#;
    for (before, after, gap) in [
        ("{}".into(), format!(r#"{{"security":[],{newer}}}"#), "securityRequirements"),
        ("{}".into(), format!(r#"{{"security":null,{newer}}}"#), "securityRequirements"),
        ("{}".into(), wrapped.into(), "securitySchemes.bearer"),
        (
            skill(r#""security":[{"bearer":["payments:write"]}]"#),
            skill(newer),
            "skills[0].securityRequirements",
        ),
        (extended.into(), moved.into(), "capabilities.extendedAgentCard"),
    ] {
        let card = signed(&older(&before), Python);
        assert_eq!(verify(&card).signature, Valid, "{before}");
        let report = verify(&with(&card, &after));
        assert_eq!((report.signature, &*unsigned(&report)), (Partial, gap), "{after}");
    }
}

#[test]
fn a_current_card_cannot_be_put_in_older_words() {
    let signature = signature(PLAIN, Served, HEADER, "main");
    let report = verify(&with_signatures(&older(r#"{"protocolVersion":"1.0"}"#), &[signature]));
    assert_eq!((report.signature, &*unsigned(&report)), (Partial, "url"));
}

#[test]
fn a_null_cannot_switch_the_extended_card_off() {
    let card =
        signed(&older(r#"{"supportsAuthenticatedExtendedCard":true,"capabilities":{}}"#), Served);
    let edited =
        card.replace(r#""capabilities":{}"#, r#""capabilities":{"extendedAgentCard":null}"#);
    assert_eq!(unsigned(&verify(&edited)), "capabilities.extendedAgentCard");
}

#[test]
fn key_text_without_a_key_does_not_waive_the_signature() {
    for keys in [r#"{"keys":[]}"#, "# none yet"] {
        for card in [PLAIN, &signed(PLAIN, Served)] {
            assert_eq!(found(&check_with(card, keys, ""), Error), "unreadable_keys", "{keys}");
        }
    }
}

#[test]
fn the_specifications_own_example_has_its_canonical_form() {
    let card = r#"{"name":"Example Agent","description":"","skills":[],
        "capabilities":{"streaming":false,"pushNotifications":false,"extensions":[]}}"#;
    let bytes = Specification.of(&AgentCard::read(card).unwrap()).unwrap().canonical().unwrap();
    let expected = r#"{"capabilities":{"pushNotifications":false,"streaming":false},"description":"","name":"Example Agent","skills":[]}"#;
    assert_eq!(bytes, expected);
}

#[test]
fn only_the_readers_keys_and_a_sound_header_count() {
    let stranger =
        format!(r#"{{"kid":"other","jku":"https://other.example/","jwk":{}}}"#, jwk("other", "{}"));
    for (header, signer) in [
        (&*stranger, "other"),
        ("{}", "other"),
        (r#"{"alg":"none"}"#, "main"),
        (r#"{"alg":"HS256"}"#, "main"),
        (r#"{"crit":["x"]}"#, "main"),
    ] {
        let forged = signature(PLAIN, Served, &with(HEADER, header), signer);
        let report = verify(&with_signatures(PLAIN, std::slice::from_ref(&forged)));
        assert_eq!(
            (report.signature, found(&report, Error)),
            (Invalid, "signature_invalid signatures[0]".into()),
            "{header}"
        );
        let beside =
            verify(&with_signatures(PLAIN, &[forged, signature(PLAIN, Served, HEADER, "main")]));
        assert_eq!(
            (beside.signature, found(&beside, Warning)),
            (Valid, "signature_invalid signatures[0]".into())
        );
    }
}

#[test]
fn what_could_not_be_tried_is_no_pass() {
    let card = signed(PLAIN, Served);
    let ends = |report: CardReport| (report.signature, report.outcome(), report.sdks[0].verifies);
    assert_eq!(ends(check(&card)), (Unchecked, Outcome::Undecided, None));
    assert_eq!(ends(check_with(&card, "not a key", "")), (Unchecked, Outcome::Undecided, None));
    assert_eq!(ends(check(PLAIN)), (Absent, Outcome::Passed, Some(false)));
    assert_eq!(ends(verify(PLAIN)), (Absent, Outcome::Failed, Some(false)));
    let many =
        |count| with_signatures(PLAIN, &vec![signature(PLAIN, Served, HEADER, "main"); count]);
    assert_eq!(verify(&many(MAX_SIGNATURES)).signature, Valid);
    assert_eq!(ends(verify(&many(MAX_SIGNATURES + 1))), (Unchecked, Outcome::Failed, None));
}

#[test]
fn no_signed_text_can_change_unseen() {
    for form in Form::ALL {
        let card = json(&signed(PLAIN, form)).to_string();
        let content = card.find(r#""signatures""#).unwrap();
        for (at, _) in card[..content].match_indices('"').skip(1).step_by(2) {
            let edited = format!("{}x{}", &card[..at], &card[at..]);
            assert_ne!(verify(&edited).signature, Valid, "{edited}");
        }
    }
}
