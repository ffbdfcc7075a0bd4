//! The issuer, time and audience checks, and the decision that they add up to.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::evidence::Status::{Failed, Passed, Skipped};
use agent_trust_lab::jose::KeySet;
use agent_trust_lab::lessons::{Block, token_detail};
use agent_trust_lab::receiver::{Expected, Facts, Inspection, Policy, time};
use signing::*;

fn token(changes: &str) -> String {
    signed(HEADER, &with(CLAIMS, changes))
}

fn with_leeway(changes: &str, leeway: u32) -> Inspection {
    let mut asked = question(&token(changes));
    asked.policy.leeway = leeway;
    asked.answer()
}

#[test]
fn time_is_decided_to_the_exact_boundary() {
    for (claim, offset, leeway, reason) in [
        ("exp", 0.5, 0, None),
        ("exp", 0.0, 0, Some("expired")),
        ("exp", 0.0, 1, None),
        ("exp", -30.0, 30, None),
        ("exp", -30.5, 30, Some("expired")),
        ("exp", -NOW - 1.0, 30, Some("expired")),
        ("nbf", 0.0, 0, None),
        ("nbf", 0.5, 0, Some("not_yet_valid")),
        ("nbf", 30.0, 30, None),
        ("nbf", 30.5, 30, Some("not_yet_valid")),
        ("iat", 1000.0, 0, None),
    ] {
        let answer = with_leeway(&format!(r#"{{"{claim}":{}}}"#, NOW + offset), leeway);
        assert_eq!(answer.reason, reason, "{claim} {offset} {leeway}");
    }
}

#[test]
fn a_time_may_be_in_exponent_form() {
    assert_accepted(&with_leeway(r#"{"exp":1.800000001e9,"nbf":18E+8}"#, 0));
    assert_refused(&with_leeway(r#"{"exp":1.8e9}"#, 0), "expired", "exact instant");
}

#[test]
fn the_arithmetic_shown_is_true() {
    assert_refused(&with_leeway(r#"{"exp":1799999910}"#, 30), "expired", "90 s > 30 s");
    assert_refused(&with_leeway(r#"{"exp":1799996399}"#, 3600), "expired", "3601 s > 3600 s");
    assert!(with_leeway(r#"{"nbf":1800000020}"#, 30).message.contains("20 s ≤ 30 s"));
}

#[test]
fn each_bad_claim_is_refused_with_its_cause() {
    for (changes, reason, words) in [
        (r#"{"exp":null}"#, "missing_expiry", "no exp"),
        (r#"{"exp":"1800000300"}"#, "invalid_time", "exp is a string"),
        (r#"{"exp":1800000300000}"#, "invalid_time", "milliseconds"),
        (r#"{"exp":1e999}"#, "invalid_time", "exp"),
        (r#"{"exp":[1800000300]}"#, "invalid_time", "exp is not a number"),
        (r#"{"nbf":"0"}"#, "invalid_time", "nbf is a string"),
        (r#"{"iat":true}"#, "invalid_time", "iat is not a number"),
        (r#"{"iss":null}"#, "wrong_issuer", "names no issuer"),
        (r#"{"iss":"https://id.example/"}"#, "wrong_issuer", "trailing slash"),
        (r#"{"iss":"http://id.example"}"#, "wrong_issuer", "the scheme"),
        (r#"{"iss":"https://ID.example"}"#, "wrong_issuer", "letter case"),
        (r#"{"iss":["https://id.example"]}"#, "wrong_issuer", "in a list"),
        (r#"{"iss":"https://id.example.other.example"}"#, "wrong_issuer", "other.example"),
        (r#"{"aud":null}"#, "wrong_audience", "names no audience"),
        (r#"{"aud":[]}"#, "wrong_audience", "is []"),
        (r#"{"aud":[["payments"]]}"#, "wrong_audience", "[["),
        (r#"{"aud":"billing payments"}"#, "wrong_audience", "billing payments"),
        (r#"{"aud":["billing","payments/"]}"#, "wrong_audience", "trailing slash"),
        (r#"{"aud":"payments "}"#, "wrong_audience", "white space"),
        (r#"{"aud":"pay\u200bments"}"#, "wrong_audience", "invisible"),
    ] {
        assert_refused(&check(&token(changes)), reason, words);
    }
    assert_accepted(&check(&token(r#"{"aud":["billing","payments"]}"#)));
}

#[test]
fn issuer_and_audience_must_each_be_given_or_waived() {
    let mut asked = question(&token(r#"{"iss":null,"aud":"billing"}"#));
    asked.policy = Policy::default();
    assert_refused(&asked.answer(), "issuer_not_set", "No issuer");
    assert_eq!(asked.answer().signature, "valid");
    asked.policy.issuer = Expected::Waived;
    assert_refused(&asked.answer(), "audience_not_set", "No audience");
    asked.policy.audience = Expected::Waived;
    assert_accepted(&asked.answer());
    assert!(asked.answer().message.contains("\"billing\", is not checked"));
}

#[test]
fn every_check_is_reported_and_the_first_failure_is_the_reason() {
    let claims = r#"{"iss":"other","aud":"billing","exp":1}"#;
    let mut asked = question(&key("other").sign(&unsigned(HEADER, claims)).unwrap());
    let answer = asked.answer();
    assert_eq!(answer.reason, Some("bad_signature"));
    let order = "format kind algorithm key signature issuer time audience possession scope";
    assert!(answer.checks.iter().map(|check| check.name).eq(order.split(' ')));
    assert!(answer.checks.iter().all(|check| check.fix.is_some() == (check.status == Failed)));
    let statuses = |answer: Inspection| answer.checks.into_iter().map(|check| check.status);
    assert!(
        statuses(answer)
            .eq([Passed, Passed, Passed, Passed, Failed, Failed, Failed, Failed, Skipped, Skipped])
    );

    asked.policy.verify_signature = false;
    assert_eq!(asked.answer().reason, Some("wrong_issuer"));
    let decoded =
        [Passed, Passed, Skipped, Skipped, Skipped, Failed, Failed, Failed, Skipped, Skipped];
    assert!(statuses(asked.answer()).eq(decoded));
}

#[test]
fn a_decision_gives_claims_only_on_acceptance() {
    let facts = Facts::gather(&token("{}"), &KeySet::read(&jwk("main", "{}")).unwrap());
    let policy = Policy::new(ISSUER, "payments");
    assert_eq!(facts.decide(&policy, NOW).claims(), Some(&json(CLAIMS)));
    for now in [NOW + 331.0, f64::NAN, f64::INFINITY] {
        assert_eq!(facts.decide(&policy, now).claims(), None);
    }
}

#[test]
fn claims_are_explained_with_dates_distances_and_every_digit() {
    let token = token(r#"{"iat":1799989200,"id":12345678901234567890}"#);
    let blocks = token_detail(&token, &Facts::gather(&token, &KeySet::default()), NOW);
    let Block::Fields(_, claims) = &blocks[2] else { panic!("no claims") };
    assert_eq!(claims[2].note, "Expires 2027-01-15 08:05:00 UTC, in 300 s.");
    assert_eq!(claims[3].note, "Issued 2027-01-15 05:00:00 UTC, 3 hours ago.");
    assert_eq!(claims[4].value, "12345678901234567890");
}

#[test]
fn the_clock_is_unix_seconds_or_a_date() {
    let midnight = NOW - 8.0 * 3600.0;
    for (text, instant) in [
        ("1800000000", NOW),
        ("2027-01-15 08:00", NOW),
        ("2027-01-15T08:00:00Z", NOW),
        ("2027-01-15t08:00:00z", NOW),
        ("\"2027-01-15T08:00:00.250Z\"", NOW + 0.25),
        ("2027-01-15T10:00:00+02:00", NOW),
        ("2027-01-15 03:00:00 -05:00", NOW),
        ("2027-01-15 13:30:00 +0530", NOW),
        ("20270115T080000Z", NOW),
        (&time::date(NOW), NOW),
        ("2027-01-15", midnight),
        ("20270115", midnight),
    ] {
        assert_eq!(time::read_instant(text, 0.0), Ok(instant), "{text}");
    }
    assert_eq!(time::read_instant(" Now ", NOW), Ok(NOW));
    for text in [
        "1800000000000",
        "-1",
        "2027",
        "202701",
        "2027015",
        "20271302",
        "202701151200",
        "180000000",
        "2027-02-30 08:00",
        "01/02/2027",
        "2027-01-15 08:00 PST",
        "2027-01-15 8:00 PM",
        "é",
    ] {
        assert!(time::read_instant(text, NOW).is_err(), "{text}");
    }
}
