//! What each kind of answer is taken to mean.

use crate::agent::*;
use agent_trust_lab::probe::Cause::*;
use agent_trust_lab::probe::Outcome::{Failed, Passed, Undecided};
use agent_trust_lab::probe::{Failure, Response};

type Refuse = fn(&Call, u16) -> Response;

fn refusing(refuse: Refuse) -> Agent {
    let mut agent = Agent::sound();
    agent.refuse = refuse;
    agent
}

#[test]
fn every_form_of_refusal_is_one() {
    let forms: [Refuse; 5] = [
        |_, _| reply(403, ""),
        |_, status| rpc_error(-31000 - i64::from(status)),
        |_, _| {
            reply(
                200,
                &format!(": ping\r\n\r\nevent: error\r\ndata: {}\r\n\r\n", rpc_error(-31401).body),
            )
        },
        |_, status| Response { status, challenge: "Bearer".into(), ..rpc_error(-32001) },
        |_, _| Response { challenge: "Bearer error=invalid_request".into(), ..reply(400, "") },
    ];
    for refuse in forms {
        assert_found(&refusing(refuse).check_with_keys(), Passed, &[]);
        assert_found(&refusing(refuse).check("{}"), Passed, &[]);
    }
    assert_found(&refusing(|_, status| reply(status, "")).check("{}"), Passed, &[NoChallenge]);
}

#[test]
fn what_is_no_refusal_never_passes_for_one() {
    let forms: [(Refuse, _); 6] = [
        (|_, _| reply(500, ""), "broken (HTTP 500)"),
        (|_, _| reply(302, ""), "redirect"),
        (|_, _| reply(200, "<html>"), "not an A2A answer"),
        (|_, _| rpc_error(-32603), "error -32603"),
        (|_, _| reply(404, ""), "not an A2A answer"),
        (|_, _| rpc_error(-32601), "not supported"),
    ];
    for (refuse, words) in forms {
        for arguments in ["{}", r#"{"kit":{}}"#] {
            let report = refusing(refuse).check(arguments);
            assert_eq!(report.outcome, Undecided, "{}", report.text());
            assert_says(&report, words);
        }
    }
}

#[test]
fn an_operation_or_version_that_is_not_served_is_no_hole() {
    let mut agent =
        Agent::fronted_by(|call| match call.door.to_lowercase().contains("pushnotif") {
            true if call.is_rpc() => Some(rpc_error(-32003)),
            true => Some(reply(404, "")),
            false => None,
        });
    agent.serves_older = false;
    let report = agent.check_with_keys();
    assert_found(&report, Passed, &[]);
    assert!(report.summary.starts_with("All 14 doors"), "{}", report.text());
}

#[test]
fn a_bare_404_from_get_task_may_be_an_open_door() {
    let is_get = |call: &Call| {
        call.door.starts_with("GET /rest/tasks/") && call.door.matches('/').count() == 3
    };
    let report = Agent::fronted_by(move |call| is_get(call).then(|| reply(404, "{}"))).check("{}");
    assert_found(&report, Undecided, &[UnclearAnswer]);
}

#[test]
fn each_form_of_task_not_found_over_rest_is_an_entry() {
    for body in [
        r#"{"code":-32001}"#,
        r#"{"message":"Task not found"}"#,
        r#"{"error":"io.a2a.spec.TaskNotFoundError"}"#,
        r#"{"type":"https://a2a-protocol.org/errors/task-not-found"}"#,
    ] {
        let front = move |call: &Call| call.door.ends_with(":cancel").then(|| reply(404, body));
        assert_eq!(Agent::fronted_by(front).check("{}").outcome, Failed, "{body}");
    }
}

#[test]
fn trouble_is_named_for_what_it_is_and_ends_the_check_soon() {
    for (failure, words) in [
        (Failure::Timeout(10), "raise --timeout"),
        (Failure::Certificate("SELF_SIGNED".into()), "NODE_EXTRA_CA_CERTS"),
        (Failure::Connection("ECONNREFUSED".into()), "down or unreachable (ECONNREFUSED)"),
    ] {
        for from in [1, 20] {
            let (mut agent, failure) = (Agent::sound(), failure.clone());
            agent.front = Box::new(move |call| (call.number >= from).then(|| Err(failure.clone())));
            let report = agent.check_with_keys();
            assert_eq!(report.outcome, Undecided);
            assert_says(&report, words);
            assert!(agent.calls.len() < from + 3);
        }
    }
}

#[test]
fn a_clock_that_is_off_is_named() {
    let mut agent = refusing(|_, status| Response {
        date: Some(NOW - 600),
        challenge: "Bearer".into(),
        ..reply(status, "")
    });
    let report = agent.check_with_keys();
    assert_found(&report, Passed, &[ClockSkew]);
    assert_says(&report, "600 s behind");
}

#[test]
fn a_message_that_gets_past_the_guard_to_not_supported_is_no_pass() {
    type Front = fn(&Call) -> Option<Response>;
    let fronts: [Front; 3] = [
        |call| (call.door == "SendMessage").then(|| rpc_error(-32004)),
        |call| (call.door == "POST /rest/message:send").then(|| reply(404, "")),
        |call| (call.door == "SendMessage" && call.token.is_some()).then(|| rpc_error(-32004)),
    ];
    for front in fronts {
        for arguments in ["{}", r#"{"kit":{}}"#] {
            assert_found(&Agent::fronted_by(front).check(arguments), Undecided, &[UnclearAnswer]);
        }
    }
}

#[test]
fn an_undeclared_version_that_serves_only_messages_is_not_overlooked() {
    let mut agent = Agent::fronted_by(|call| {
        let code = if call.door == "message/send" { -32603 } else { -32601 };
        (call.is_rpc() && call.is_older()).then(|| rpc_error(code))
    });
    let report = agent.check("{}");
    assert_found(&report, Undecided, &[UnclearAnswer]);
    assert_says(&report, "JSON-RPC 0.3 at /rpc: message/send");
}
