//! From a URL to the Card, and from the Card to the doors.

use crate::agent::*;
use agent_trust_lab::probe::Cause::*;
use agent_trust_lab::probe::Outcome::{Failed, Passed, Undecided};

#[test]
fn an_endpoint_a_base_url_and_the_cards_url_find_the_same_doors() {
    let text = |path: &str| Agent::sound().check(&format!(r#"{{"url":"{ORIGIN}{path}"}}"#)).text();
    for path in ["/", "/rpc", "/rest/", CARD_PATH] {
        assert_eq!(text(path), text(""), "{path}");
    }
    let report = Agent::sound().check(&format!(r#"{{"url":"{ORIGIN}/other.json"}}"#));
    assert_found(&report, Undecided, &[CardUnreadable]);
}

#[test]
fn both_shapes_of_card_and_both_spellings_are_read() {
    for card in [
        r#"{"name":"a","url":"https://agent.example/rpc","additionalInterfaces":[{"url":"/rest","transport":"HTTP+JSON"}]}"#,
        r#"{"name":"a","url":"https://agent.example/rest","preferredTransport":"HTTP+JSON","protocolVersion":"0.2.9"}"#,
        r#"{"supported_interfaces":[{"url":"https://agent.example/rest/","protocol_binding":"http+json"}]}"#,
    ] {
        let mut agent = Agent::bypassed_by(|call| !call.is_rpc());
        agent.card = Some(format!("\u{feff}{card}"));
        assert_eq!(
            agent.check("{}").summary,
            "Anyone can send messages over HTTP+JSON without a token."
        );
    }
}

#[test]
fn a_tenant_is_named_in_each_request_and_stays_text() {
    let mut agent = Agent::with_card(
        &CARD.replace(r#""protocolVersion""#, r#""tenant":"n/../?x","protocolVersion""#),
    );
    assert_found(&agent.check_with_keys(), Passed, &[]);
    let current = || agent.calls.iter().filter(|call| call.header("a2a-version") == Some("1.0"));
    assert!(
        current()
            .filter(|call| call.is_rpc())
            .all(|call| call.params.text("tenant") == Some("n/../?x"))
    );
    assert!(current().any(|call| call.door == "POST /rest/n%2F..%2F%3Fx/message:stream"));
    assert!(current().any(|call| call.door == "POST /rest/message:send"), "and once without it");
}

#[test]
fn the_paths_of_another_origin_are_tried_on_the_named_one() {
    let report =
        Agent::with_card(&CARD.replace(ORIGIN, "http://internal.example:8000")).check_with_keys();
    assert_found(&report, Passed, &[]);
    assert_says(&report, "advertises http://internal.example:8000, which was not contacted");

    let elsewhere = CARD.replace("https://agent.example/rest", "https://other.example/api");
    assert_found(&Agent::with_card(&elsewhere).check_with_keys(), Undecided, &[NoAgent]);
}

#[test]
fn an_interface_that_cannot_be_tried_must_be_skipped_by_name() {
    let card = CARD.replacen('[', r#"[{"url":"agent.example:50051","protocolBinding":"GRPC"},"#, 1);
    let report = Agent::with_card(&card).check_with_keys();
    assert_found(&report, Undecided, &[InterfaceUntried]);
    assert_says(&report, "--skip GRPC");
    let report = Agent::with_card(&card).check(r#"{"kit":{},"skip":["gRPC"]}"#);
    assert_found(&report, Passed, &[]);
    assert_says(&report, "The skipped interfaces: \"GRPC\"");

    let all = r#"{"skip":["grpc,JSON-RPC","HTTP+JSON"]}"#;
    assert_found(&Agent::with_card(&card).check(all), Undecided, &[InterfaceUntried]);
    assert_eq!(Agent::with_card(&CARD.replace("1.0", "2.0")).check_with_keys().outcome, Undecided);
}

#[test]
fn a_card_past_its_limits_is_never_a_pass() {
    let entry = |index| format!(r#"{{"url":"/rpc/{index}"}}"#);
    let many = (0..17).map(entry).collect::<Vec<_>>().join(",");
    for card in [
        format!(r#"{{"supportedInterfaces":[{many}]}}"#),
        CARD.replacen('{', r#"{"supportedInterfaces":[],"#, 1),
        CARD.to_owned() + &" ".repeat(1 << 20),
    ] {
        let arguments = format!(r#"{{"url":"{ORIGIN}/rpc"}}"#);
        assert_eq!(Agent::with_card(&card).check(&arguments).outcome, Undecided);
    }
}

#[test]
fn with_no_card_the_given_endpoint_is_tried() {
    for path in ["/rpc", "/rest"] {
        let check = |mut agent: Agent, more: &str| {
            agent.card = None;
            agent.check(&format!(r#"{{"url":"{ORIGIN}{path}"{more}}}"#))
        };
        let report = check(Agent::sound(), r#","kit":{}"#);
        assert_found(&report, Passed, &[]);
        assert_says(&report, "no Card was found, so they are unknown");
        assert_found(&check(Agent::sound(), ""), Undecided, &[NoAgent]);
        assert_eq!(check(Agent::bypassed_by(|call| call.is_older()), "").outcome, Failed);
    }
    let mut agent = Agent::sound();
    agent.card = None;
    assert_found(&agent.check_with_keys(), Undecided, &[NoAgent]);
}

#[test]
fn declared_security_is_compared_with_what_is_enforced() {
    let required = r#"[{"schemes": {"b": {"list": []}}}]"#;
    for (card, words) in [
        (CARD.replace(required, "[]"), "declares no security, yet"),
        (CARD.replace(required, "[{}]"), "admits anonymous callers"),
        (CARD.replace("httpAuthSecurityScheme", "mtlsSecurityScheme"), "requires no bearer token"),
    ] {
        let report = Agent::with_card(&card).check_with_keys();
        assert_found(&report, Passed, &[CardDisagrees]);
        assert_says(&report, words);
    }
    let scoped = CARD.replace(r#""list": []"#, r#""list": ["pay"]"#);
    let report = Agent::with_card(&scoped).check_with_keys();
    assert_found(&report, Failed, &[BadTokenAccepted]);
    assert_says(&report, "without a required scope");
}

#[test]
fn a_declared_api_key_is_tried_with_a_made_up_one() {
    let with_key = |name: &str| {
        let key = format!(
            r#""k": {{"apiKeySecurityScheme": {{"location": "header", "name": "{name}"}}}}, "b""#
        );
        let mut agent =
            Agent::bypassed_by(|call| call.header("x-key").or(call.header("host")).is_some());
        agent.card = Some(CARD.replacen("\"b\"", &key, 1));
        agent.check("{}")
    };
    assert_found(&with_key("X-Key"), Failed, &[AnyCredential]);
    assert_found(&with_key("Host"), Passed, &[]);
}

#[test]
fn behind_a_proxy_the_paths_are_also_tried_beneath_the_cards_folder() {
    let card = r#"{"name":"a","url":"http://internal.example:8000/a2a"}"#;
    for path in ["/rpc", "/rpc/.well-known/agent-card.json"] {
        let mut agent = Agent::fronted_by(|call| {
            (call.request.path == format!("/rpc{CARD_PATH}")).then(|| reply(200, card))
        });
        agent.bypasses = Box::new(|call| call.request.path == "/rpc/a2a");
        let report = agent.check(&format!(r#"{{"url":"{ORIGIN}{path}"}}"#));
        assert_eq!((report.outcome, report.findings[0].cause), (Failed, Unguarded));
        assert_says(&report, "at /rpc/a2a");
    }
}

#[test]
fn a_broken_card_is_not_passed_over_for_one_further_up() {
    let mut agent = Agent::fronted_by(|call| {
        (call.request.path == format!("/rpc{CARD_PATH}")).then(|| reply(200, r#"{"name":"#))
    });
    let report = agent.check(&format!(r#"{{"url":"{ORIGIN}/rpc","kit":{{}}}}"#));
    assert_found(&report, Undecided, &[CardUnreadable]);
}

#[test]
fn a_card_full_of_names_and_scopes_is_read_in_time() {
    let many = |form: &str| {
        (0..25_000).map(|n| form.replace('#', &n.to_string())).collect::<Vec<_>>().join(",")
    };
    let (members, scopes) = (many(r##""m_#":0"##), many(r##""s#""##));
    let card = CARD.replace(r#"{"list": []}"#, &format!(r#"{{"list": [{scopes}]}}, {members}"#));
    let card = card.replacen('{', &format!("{{{members},"), 1);
    let start = std::time::Instant::now();
    assert_found(&Agent::with_card(&card).check("{}"), Passed, &[]);
    assert!(start.elapsed().as_secs() < 30, "{:?}", start.elapsed());
}
