//! An author's own scenario: what it mints, and how mistakes are reported.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::lessons::NOW;
use agent_trust_lab::lessons::tokens::{Scenario, Tokens};
use agent_trust_lab::lessons::{Lesson, Run};
use agent_trust_lab::{jose::Jws, json::Json};
use signing::{Dice, json, with};

const BASE: &str = r#"{"version":1,"receiver":{"name":"orders-agent","audience":"orders"},
    "issuer":"https://id.example","requests":[{"label":"One","legitimate":true}]}"#;

/// A scenario with a request for each set of changes.
fn casting(requests: &[&str]) -> String {
    let request = |changes: &&str| with(r#"{"label":"A request","legitimate":true}"#, changes);
    let requests: Vec<String> = requests.iter().map(request).collect();
    with(BASE, &format!(r#"{{"requests":[{}]}}"#, requests.join(",")))
}

fn run(text: &str) -> Run {
    let lesson = Tokens::from_scenario(text).unwrap();
    lesson.run(&lesson.outline().opening())
}

#[track_caller]
fn assert_mistake(text: &str, words: &str) {
    let message = Scenario::read(text).err().expect("a mistake");
    assert!(message.contains(words), "{words:?} is not in: {message}");
}

#[test]
fn each_way_of_making_a_token_meets_its_own_gate() {
    for algorithm in ["ES256", "RS256"] {
        let requests = [
            r#"{"made":"issuer"}"#,
            r#"{"made":"self-signed"}"#,
            r#"{"made":"edited","edits":{"sub":"admin"}}"#,
            r#"{"made":"unsigned"}"#,
        ]
        .map(|request| with(request, &format!(r#"{{"algorithm":"{algorithm}"}}"#)));
        let text = casting(&requests.each_ref().map(String::as_str));
        let reasons = |policy| -> Vec<_> {
            run(&with(&text, policy)).rows.iter().map(|row| row.reason.unwrap_or("-")).collect()
        };
        assert_eq!(reasons("{}"), ["-", "key_not_found", "bad_signature", "algorithm_not_allowed"]);
        let credulous = r#"{"policy":{"keys":"jku","algorithms":"header"}}"#;
        assert_eq!(reasons(credulous), ["-", "-", "bad_signature", "-"]);
    }
}

#[test]
fn claims_are_laid_over_the_defaults_with_times_from_the_clock() {
    let text = casting(&[r#"{"claims":{"aud":null,"nbf":-90,"id":12345678901234567890}}"#]);
    let claims = Jws::parse(Tokens::from_scenario(&text).unwrap().token(0)).unwrap().claims();
    let (exp, nbf) = (NOW + 300, NOW - 90);
    let expected = format!(r#""exp":{exp},"nbf":{nbf},"id":12345678901234567890"#);
    assert_eq!(claims, Ok(json(&format!(r#"{{"iss":"https://id.example",{expected}}}"#))));
}

#[test]
fn the_opening_policy_is_safe_unless_the_author_says_otherwise() {
    let opening = |text: &str| Tokens::from_scenario(text).unwrap().outline().opening().to_query();
    let safe = "signature=verify&algorithms=allow-list&keys=pinned&audience=true&leeway=30";
    assert_eq!(opening(BASE), safe);
    assert_eq!(opening(&with(BASE, r#"{"policy":{"leeway":5}}"#)), safe.replace("30", "5"));
}

#[test]
fn pairs_arrive_evenly_from_12_to_48_seconds() {
    let arrivals = |count| -> Vec<f64> {
        run(&casting(&vec!["{}"; count])).rows.iter().map(|row| row.at).collect()
    };
    assert_eq!(arrivals(1), [12.0]);
    assert_eq!(arrivals(5), [12.0, 12.0, 30.0, 30.0, 48.0]);
}

#[test]
fn a_mistake_names_its_path_and_what_was_expected() {
    for (changes, words) in [
        (r#"{"version":2,"cast":[]}"#, "version is 2: expected 1"),
        (r#"{"$schema":1}"#, "$schema is 1: expected text"),
        (r#"{"issuer":null}"#, "issuer is missing: expected text"),
        (r#"{"receiver":{"name":"a","audience":""}}"#, "receiver.audience is \"\""),
        (r#"{"Policy":{}}"#, "Policy is not a known field"),
        (r#"{"policy":{"leeway":301}}"#, "policy.leeway cannot be 301"),
        (r#"{"policy":{"skew":1}}"#, "policy.skew is not a known field"),
        (r#"{"requests":[]}"#, "at least one request"),
    ] {
        assert_mistake(&with(BASE, changes), words);
    }
    for (changes, words) in [
        (r#"{"legitimate":"yes"}"#, "legitimate is \"yes\": expected true or false"),
        (r#"{"made":"forged"}"#, "made is \"forged\": expected \"issuer\", \"self-signed\""),
        (r#"{"algorithm":"HS256"}"#, "algorithm is \"HS256\""),
        (r#"{"claims":{"exp":1800000000}}"#, "claims.exp is 1800000000: expected whole seconds"),
        (r#"{"made":"edited"}"#, "edits is missing"),
        (
            r#"{"made":"edited","edits":{"exp":300}}"#,
            "edits is {\"exp\":300}: expected claims that",
        ),
        (r#"{"edits":{"sub":"a"}}"#, "made is missing: expected \"edited\""),
    ] {
        assert_mistake(&casting(&["{}", changes]), &format!("requests[1].{words}"));
    }
    assert_mistake("[]", "the top level is []");
    assert_mistake("{\n\"version\": 1,\n}", "line 3");
    assert_mistake(&BASE.replacen('{', r#"{"version":1,"#, 1), "duplicate member \"version\".");
    let twice = BASE.replacen("\"label\"", "\"label\":\"x\",\"label\"", 1);
    assert_mistake(&twice, "duplicate member \"label\" in requests[0].");
}

#[test]
fn a_scenario_may_fill_its_limits_and_no_more() {
    assert!(Scenario::read(&casting(&["{}"; 500])).is_ok());
    assert_mistake(&casting(&["{}"; 501]), "limit of 500");

    let full = format!("\u{feff}{BASE}{}", "\n".repeat((1 << 20) - 3 - BASE.len()));
    assert!(Scenario::read(&full).is_ok());
    assert_mistake(&(full + "\n"), "1 MiB");

    let sized = |bytes: usize| {
        let text = Json::from("x".repeat(bytes - r#"{"exp":1234567890,"a":""}"#.len()));
        let claims = format!(r#"{{"iss":null,"aud":null,"a":{text}}}"#);
        casting(&[&format!(r#"{{"made":"self-signed","algorithm":"RS256","claims":{claims}}}"#)])
    };
    assert_eq!(run(&sized(45 * 1024)).rows[0].reason, Some("key_not_found"));
    assert_mistake(&sized(45 * 1024 + 1), "45 KiB");
}

#[test]
fn a_mangled_scenario_runs_or_is_reported() {
    let text = casting(&[r#"{"made":"edited","claims":{"exp":-90},"edits":{"aud":["a"]}}"#]);
    let mut dice = Dice(8);
    for _ in 0..2000 {
        let text = dice.mangle(&text);
        match Scenario::read(&text) {
            Ok(_) => assert_eq!(run(&text).rows[0].reason, Some("bad_signature"), "{text}"),
            Err(message) => assert!(message.contains("scenario"), "{message}"),
        }
    }
}
