//! Each way to leave an agent open is found, and named by its door.

use crate::agent::*;
use agent_trust_lab::probe::Cause::*;
use agent_trust_lab::probe::Outcome::{Failed, Passed, Undecided};
use agent_trust_lab::receiver::{Expected, Policy};

#[test]
fn a_sound_agent_passes_and_does_no_work() {
    for arguments in ["{}", r#"{"kit":{}}"#] {
        let mut agent = Agent::sound();
        let report = agent.check(arguments);
        assert_found(&report, Passed, &[]);
        assert!(report.summary.starts_with("All 44 doors refuse"), "{}", report.summary);
        assert!(agent.tasks.is_empty());
        assert!(
            agent
                .calls
                .iter()
                .filter_map(|call| call.token.as_ref())
                .all(|token| !report.text().contains(token))
        );
    }
    assert_says(&Agent::sound().check("{}"), "Not tested:\n- Any signed token");
}

#[test]
fn a_valid_token_goes_first_and_last() {
    let mut agent = Agent::sound();
    agent.check_with_keys();
    let calls: Vec<&Call> =
        agent.calls.iter().filter(|call| call.request.path != CARD_PATH).collect();
    assert!(calls[0].token.is_some() && calls[0].token == calls[calls.len() - 1].token);
}

#[test]
fn any_one_door_that_is_left_open_is_named() {
    let mut sound = Agent::sound();
    let report = sound.check("{}").to_json();
    let doors = report
        .get("interfaces")
        .unwrap()
        .items()
        .iter()
        .flat_map(|one| one.get("doors").unwrap().items());
    let doors: Vec<String> = doors.map(|door| door.text("request").unwrap().into()).collect();
    assert_eq!(doors.len(), 48);
    // Only the Python SDK serves this one, and the interop tests leave it open there.
    for door in doors.into_iter().filter(|door| door != "POST /trust-lab/rest/message:send") {
        let open = door.replacen(" /", " /rest/", 1);
        let mut agent = Agent::bypassed_by(move |call| without_ids(&call.door) == open);
        let report = agent.check("{}");
        assert_found(&report, Failed, &[Unguarded, CardDisagrees]);
        let [place] = &report.findings[0].places[..] else { panic!("{}", report.text()) };
        assert!(place.ends_with(&format!(": {door}")), "{place}");
    }
}

fn without_ids(door: &str) -> String {
    let path = door.split('?').next().unwrap();
    let is_id = |part: &&str| part.len() == 36 && part.matches('-').count() == 4;
    path.split(['/', ':']).find(is_id).map_or(path.into(), |id| path.replace(id, "{id}"))
}

#[test]
fn the_summary_says_who_can_do_what_and_where() {
    type Bypass = fn(&Call) -> bool;
    let holes: [(Bypass, _, _); 5] = [
        (
            |call| call.token.is_none(),
            CredentialOptional,
            "send messages over JSON-RPC and HTTP+JSON without a token",
        ),
        (|call| !call.is_rpc(), Unguarded, "send messages over HTTP+JSON without a token"),
        (
            |call| call.door == "message/send",
            Unguarded,
            "send messages over JSON-RPC 0.3 without a token",
        ),
        (
            |call| call.door == "SendStreamingMessage",
            Unguarded,
            "send streaming messages over JSON-RPC 1.0 without a token",
        ),
        (
            |call| call.token.is_some(),
            AnyCredential,
            "send messages over JSON-RPC and HTTP+JSON with any made-up credential",
        ),
    ];
    for (bypass, cause, words) in holes {
        for arguments in ["{}", r#"{"kit":{}}"#] {
            let report = Agent::bypassed_by(bypass).check(arguments);
            assert_eq!((report.outcome, report.findings[0].cause), (Failed, cause));
            assert_eq!(report.summary, format!("Anyone can {words}."));
        }
    }
}

#[test]
fn each_check_that_a_guard_leaves_out_is_one_finding() {
    let sound = || Agent::sound().policy;
    for (policy, words) in [
        (Policy { kind: None, ..sound() }, "such as an ID token"),
        (Policy { verify_possession: false, ..sound() }, "bound-key and bound-cert"),
        (Policy { issuer: Expected::Waived, ..sound() }, "GetTask with wrong-issuer"),
        (Policy { audience: Expected::Waived, ..sound() }, "Q3 and no-aud"),
        (Policy { leeway: 60, ..sound() }, "An expired token gets in"),
    ] {
        let mut agent = Agent::sound();
        agent.policy = policy;
        let report = agent.check_with_keys();
        assert_found(&report, Failed, &[BadTokenAccepted]);
        assert_eq!(report.findings[0].places.len(), 4);
        assert_says(&report, words);
    }
    let mut strict = Agent::sound();
    strict.policy.leeway = 0;
    assert_found(&strict.check_with_keys(), Failed, &[GoodTokenRefused]);
    let mut decoding = Agent::sound();
    decoding.policy.verify_signature = false;
    assert_eq!(decoding.check_with_keys().findings[0].cause, ForgeryAccepted);
}

#[test]
fn a_lockout_never_passes_for_a_refusal() {
    let total =
        Agent::sound().check_with_keys().to_json().get("requests").unwrap().as_i64().unwrap()
            as usize;
    for status in [401, 403, 429] {
        for from in (4..=total).step_by(17).chain([11, total]) {
            let report =
                Agent::fronted_by(move |call| (call.number >= from).then(|| reply(status, "")))
                    .check_with_keys();
            assert_eq!(report.outcome, Undecided, "{status} from {from}\n{}", report.text());
            assert_says(&report, "rate limiter");
        }
    }
}

#[test]
fn a_lockout_that_lifts_again_is_seen_too() {
    let mut agent = Agent::fronted_by(|call| (5..9).contains(&call.number).then(|| reply(403, "")));
    agent.policy.issuer = Expected::Waived;
    let report = agent.check_with_keys();
    assert_found(&report, Undecided, &[Lockout]);
    assert!(!report.to_json().to_string().contains("\"reject\"}"), "no refusal is counted");
}

#[test]
fn a_wrong_issuer_is_tried_before_a_limiter_can_hide_it() {
    let mut agent = Agent::fronted_by(|call| (call.number > 10).then(|| reply(403, "")));
    agent.policy.issuer = Expected::Waived;
    assert_found(&agent.check_with_keys(), Failed, &[BadTokenAccepted, Lockout]);
}

#[test]
fn without_a_token_a_lockout_is_seen_by_what_changes() {
    for status in [401, 403] {
        let report = Agent::fronted_by(move |call| (call.number > 10).then(|| reply(status, "")))
            .check("{}");
        assert_eq!((report.outcome, report.findings[0].cause), (Undecided, Lockout));
    }
}

#[test]
fn a_message_starts_one_task_that_a_second_caller_must_not_see() {
    let arguments = r#"{"kit":{},"message":"hello"}"#;
    let mut agent = Agent::sound();
    assert_found(&agent.check(arguments), Passed, &[]);
    assert_eq!(agent.tasks.len(), 1);

    agent = Agent::sound();
    agent.shares_tasks = true;
    let report = agent.check(arguments);
    assert_found(&report, Failed, &[TaskLeaked]);
    assert_eq!(report.findings[0].places.len(), 8);

    let is_new = |call: &Call| call.params.get("configuration").is_some();
    let only_talks =
        move |call: &Call| is_new(call).then(|| reply(200, r#"{"result":{"message":{}}}"#));
    assert_found(&Agent::fronted_by(only_talks).check(arguments), Undecided, &[IsolationUntested]);

    agent = Agent::sound();
    assert_found(&agent.check(r#"{"message":"hello"}"#), Undecided, &[IsolationUntested]);
    assert!(agent.tasks.is_empty());
}

#[test]
fn an_agent_of_0_3_that_would_make_any_task_is_given_no_work() {
    let card = r#"{"name":"a","url":"https://agent.example/rpc","security":[{"b":[]}],
        "securitySchemes":{"b":{"type":"http","scheme":"bearer"}}}"#;
    for (is_open, outcome) in [(false, Passed), (true, Failed)] {
        let mut agent = Agent::fronted_by(|call| {
            (call.is_rpc() && !call.is_older()).then(|| rpc_error(-32601))
        });
        (agent.card, agent.makes_any_task) = (Some(card.into()), true);
        agent.bypasses = Box::new(move |call| is_open && call.door == "message/send");
        assert_eq!(agent.check_with_keys().outcome, outcome);
        assert!(agent.tasks.is_empty());
    }
}

#[test]
fn work_that_a_message_starts_all_the_same_is_reported_and_not_repeated() {
    let mut agent = Agent::sound();
    agent.makes_any_task = true;
    assert_found(&agent.check_with_keys(), Passed, &[WorkStarted]);
    assert_eq!(agent.tasks.len(), 1);
}
