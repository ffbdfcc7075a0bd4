//! The data of each row's sequence diagram.
#![allow(clippy::unwrap_used)]

use agent_trust_lab::lessons::tokens::{Forge, Seal, Tokens};
use agent_trust_lab::lessons::{self, ControlKind, LESSONS, Session, Setting, Turn};
use agent_trust_lab::registry::parse_url;
use std::sync::Arc;

const SAFE_TOKENS: &str = "audience=true&leeway=30";
const SAFE_PUBLICATION: &str =
    "redirects=reject&destination=pinned&resolution=release&allowlist=dev.agents.example";
const SAFE_CALL: &str =
    "revocation=true&signature=true&audience=true&release=true&replay=true&skill=true&tenant=true";

fn open(id: &str, query: &str) -> Session {
    let session = Session::new(lessons::open(id, parse_url).unwrap(), query);
    assert_eq!(session.link_problem(), "");
    session
}

/// Each step as `From > To: text`, after `x` where the row stops and `!` where it goes wrong.
fn steps(session: &Session, number: usize) -> Vec<String> {
    let exchange = session.exchange(number - 1);
    let lines = exchange.messages.iter().map(|message| {
        let sign = message.turn.map_or("", |turn| if turn == Turn::Stopped { "x " } else { "! " });
        let (from, to) = (exchange.parties[message.from], exchange.parties[message.to]);
        match from == to {
            true => format!("{sign}{from}: {}", message.text),
            false => format!("{sign}{from} > {to}: {}", message.text),
        }
    });
    lines.collect()
}

/// The deciding step of every row that has one.
fn turns(session: &Session) -> Vec<String> {
    let of_row = |index: usize| {
        let turn =
            steps(session, index + 1).into_iter().find(|step| step.starts_with(['x', '!']))?;
        Some(format!("{} {turn}", session.row(index)?.id))
    };
    (0..session.row_count()).filter_map(of_row).collect()
}

fn assert_agrees_with_verdicts(session: &Session) {
    for index in 0..session.row_count() {
        let (row, exchange) = (session.row(index).unwrap(), session.exchange(index));
        let expected = match row.verdict() {
            "accepted" => vec![],
            "wrongly accepted" => vec![Turn::WentWrong],
            _ => vec![Turn::Stopped],
        };
        let marked: Vec<Turn> = exchange.messages.iter().filter_map(|step| step.turn).collect();
        let context = format!("{} under {}", row.id, session.policy.to_query());
        assert_eq!(marked, expected, "{context}");
        assert!((2..=6).contains(&exchange.parties.len()), "{context}");
        assert!(exchange.messages.iter().all(|step| !step.text.contains("hunter2")), "{context}");
    }
}

#[test]
fn every_diagram_agrees_with_its_verdict_under_every_choice_and_flag() {
    for listing in LESSONS {
        let mut session = open(listing.id, "");
        let controls = session.outline().controls.clone();
        let values = |kind: &ControlKind| match kind {
            ControlKind::Choice(all) => {
                all.iter().map(|choice| Setting::Choice(choice.0)).collect()
            }
            ControlKind::Flag => vec![Setting::Flag(false), Setting::Flag(true)],
            ControlKind::Seconds(most) => vec![Setting::Seconds(0), Setting::Seconds(*most)],
            ControlKind::Hosts(_) => vec![Setting::Hosts(Vec::new())],
        };
        let values: Vec<Vec<Setting>> =
            controls.iter().map(|control| values(&control.kind)).collect();
        for mut number in 0..values.iter().map(Vec::len).product() {
            for (control, values) in controls.iter().zip(&values) {
                session.set(control, values[number % values.len()].clone());
                number /= values.len();
            }
            assert_agrees_with_verdicts(&session);
        }
    }
}

#[test]
fn a_token_stops_or_goes_wrong_at_the_check_that_decides_it() {
    let forgeries = [
        "Q4 x Agent: The key check fails",
        "Q5 x Agent: The signature check fails",
        "Q7 x Agent: The algorithm check fails",
    ];
    let opening = [
        "Q2 ! Agent: The time check is too lenient",
        "Q3 ! Agent: The audience check is not enforced",
    ];
    assert_eq!(turns(&open("tokens", "")), [&opening[..], &forgeries].concat());
    let safe = ["Q2 x Agent: The time check fails", "Q3 x Agent: The audience check fails"];
    assert_eq!(turns(&open("tokens", SAFE_TOKENS)), [&safe[..], &forgeries].concat());
}

#[test]
fn the_jku_host_takes_part_only_when_it_is_asked() {
    let is_asked =
        |query, index| open("tokens", query).exchange(index).parties.contains(&"jku host");
    assert!(is_asked("keys=jku", 3));
    assert!(!is_asked("keys=jku", 0));
    assert!(!is_asked("keys=pinned", 3));
    assert!(!is_asked("keys=jku&signature=decode", 3));
}

#[test]
fn the_readers_own_token_has_a_diagram() {
    let lesson = Arc::new(Tokens::built_in().unwrap());
    let mut session = Session::new(lesson.clone(), SAFE_TOKENS);
    let mut forge = Forge::new(lesson, 0);
    session.send(forge.finish());
    assert_eq!(steps(&session, 9)[0], "Caller: Copies a token");
    assert_eq!(turns(&session).last().unwrap(), "Q9 ! Agent > Caller: Accepted");
    forge.reseal(Seal::Strip);
    session.send(forge.finish());
    assert_eq!(turns(&session).last().unwrap(), "Q9 x Agent: The algorithm check fails");
}

#[test]
fn a_scenario_has_diagrams() {
    let scenario = r#"{ "version": 1, "receiver": { "name": "desk", "audience": "desk" },
        "issuer": "https://id.example", "policy": { "audience": false },
        "requests": [{ "label": "Astray", "legitimate": false, "claims": { "aud": "shop" } }] }"#;
    let session = Session::new(Arc::new(Tokens::from_scenario(scenario).unwrap()), "");
    assert_eq!(turns(&session), ["Q1 ! Agent: The audience check is not enforced"]);
}

#[test]
fn an_attempt_stops_or_goes_wrong_at_the_step_that_decides_it() {
    assert_eq!(
        turns(&open("publication", "")),
        [
            "P3 x Registry: The address check fails",
            "P4 x Registry: The proof check fails",
            "P5 ! Registry > Other host: Follows it to 93.184.215.66",
            "P6 x Registry: The address check fails",
            "P7 ! Registry > Internal host: GET the proof from 10.0.0.5, inside the network",
            "P8 x Registry: The url check fails",
            "P9 x Registry: The challenge check fails",
            "P10 x Registry: The claim check fails",
            "P11 ! Registry: The release check is not enforced",
            "P12 x Registry: The legacy check fails",
        ]
    );
    assert_eq!(
        turns(&open("publication", SAFE_PUBLICATION)),
        [
            "P4 x Registry: The proof check fails",
            "P5 x Registry: The redirect check fails",
            "P6 x Registry: The address check fails",
            "P7 x Registry: The proof check fails",
            "P8 x Registry: The url check fails",
            "P9 x Registry: The challenge check fails",
            "P10 x Registry: The claim check fails",
            "P11 x Registry > Workspace: Still at notes.quill.example",
            "P12 x Registry: The legacy check fails",
        ]
    );
}

#[test]
fn rebinding_shows_as_two_answers_and_pinning_as_one() {
    let first = "DNS > Registry: tides.mallory.example is at 93.184.215.66";
    let again = "DNS > Registry: Asked again: it is at 10.0.0.5";
    assert_eq!(steps(&open("publication", ""), 7)[2..4], [first, again]);
    let pinned = "Registry > Origin: GET the proof from 93.184.215.66";
    assert_eq!(steps(&open("publication", SAFE_PUBLICATION), 7)[2..4], [first, pinned]);
}

#[test]
fn without_proof_no_challenge_or_request_is_drawn() {
    let session = open("publication", "proof=none&destination=name-only");
    for step in (1..=12).flat_map(|number| steps(&session, number)) {
        assert!(!step.contains("challenge") && !step.contains("GET"), "{step}");
    }
    assert_eq!(
        steps(&session, 6)[2..],
        [
            "DNS > Registry: weather.mallory.example is at 169.254.169.254",
            "! Registry: The address check is not enforced",
            "Workspace > Registry: Where is weather 1.0.0?",
            "Registry > Workspace: At weather.mallory.example",
        ]
    );
}

#[test]
fn a_call_stops_or_goes_wrong_at_the_party_that_decides_it() {
    let (opening, safe) = (turns(&open("call", "")), turns(&open("call", SAFE_CALL)));
    let unauthenticated = [
        "C3 x Agent: The signature check fails",
        "C4 x Agent: The replay check fails",
        "C5 x Agent: The audience check fails",
        "C6 x Agent: The release check fails",
    ];
    assert_eq!(opening[..4], unauthenticated);
    assert_eq!(safe[..4], unauthenticated);
    assert_eq!(
        opening[4..],
        [
            "C7 ! Router: The revocation check is not enforced",
            "C8 ! Agent: The skill check is not enforced",
            "C9 ! Agent: The tenant check is not enforced",
        ]
    );
    assert_eq!(
        safe[4..],
        [
            "C7 x Router: The revocation check fails",
            "C8 x Agent: The skill check fails",
            "C9 x Agent: The tenant check fails",
        ]
    );
}

#[test]
fn a_call_that_the_router_refuses_never_reaches_the_agent() {
    let session = open("call", SAFE_CALL);
    assert_eq!(session.exchange(6).parties, ["Workspace", "Router", "Registry"]);
    assert_eq!(steps(&session, 7).last().unwrap(), "Router > Workspace: 403 Forbidden");
    assert_eq!(steps(&session, 3).last().unwrap(), "Agent > Mallory: 401 Unauthorized");
}
