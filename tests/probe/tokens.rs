//! The tokens that the check gets in with: minted, shaped, or real.

use crate::agent::*;
use agent_trust_lab::export::{Kit, KitSettings};
use agent_trust_lab::jose::Jws;
use agent_trust_lab::probe::Cause::*;
use agent_trust_lab::probe::Outcome::{Failed, Passed, Undecided};
use agent_trust_lab::probe::Response;

fn real(subject: &str, now: i64) -> String {
    let claims = vec![("sub".into(), subject.into())];
    let kit = Kit::new(
        KitSettings {
            claims,
            algorithms: keys().algorithms(),
            ..KitSettings::testing(&Agent::sound().policy)
        },
        keys(),
    )
    .unwrap();
    kit.mint(&kit.cases()[0], now).unwrap().token
}

fn requiring_a_scope() -> Agent {
    let mut agent = Agent::sound();
    agent.policy.scopes = vec!["pay".into()];
    agent
}

#[test]
fn a_required_scope_is_given_or_learned() {
    assert_found(&requiring_a_scope().check(r#"{"kit":{"scopes":["pay"]}}"#), Passed, &[]);
    let unsaid = requiring_a_scope().check_with_keys();
    assert_found(&unsaid, Undecided, &[ValidTokenRefused]);
    assert_says(&unsaid, "--scope");

    let mut by_card = requiring_a_scope();
    by_card.card = Some(CARD.replace(r#""list": []"#, r#""list": ["pay"]"#));
    let mut by_challenge = requiring_a_scope();
    by_challenge.refuse = |_, status| {
        let challenge = r#"Bearer realm="a \"scope=x\"", error=insufficient_scope, Scope="pay""#;
        Response { challenge: challenge.into(), ..reply(status, "") }
    };
    for mut agent in [by_card, by_challenge] {
        let report = agent.check_with_keys();
        assert_found(&report, Passed, &[]);
        assert_says(&report, "asks for the scope \"pay\"");
    }
}

#[test]
fn claims_shape_every_minted_token() {
    let lacks_tenant = |call: &Call| {
        let claims = Jws::parse(call.token.as_ref()?).ok()?.claims().ok()?;
        claims.get("tenant").is_none().then(|| reply(401, ""))
    };
    assert_found(&Agent::fronted_by(lacks_tenant).check_with_keys(), Failed, &[ValidTokenRefused]);
    let arguments = r#"{"kit":{"claims":{"tenant":"north"}},"message":"hello"}"#;
    assert_found(&Agent::fronted_by(lacks_tenant).check(arguments), Passed, &[]);
}

#[test]
fn an_agent_that_takes_each_token_once_passes() {
    let mut seen = Vec::new();
    let mut agent = Agent::fronted_by(move |call| {
        let token = call.token.clone()?;
        let is_replay = seen.contains(&token);
        seen.push(token);
        is_replay.then(|| reply(401, ""))
    });
    assert_found(&agent.check(r#"{"kit":{},"message":"hello"}"#), Passed, &[]);
}

#[test]
fn a_real_token_stands_in_for_the_keys_and_is_forged_from() {
    let response =
        format!(r#"{{"access_token":"{}","id_token":"{}"}}"#, real("a", NOW), real("b", NOW));
    let arguments = format!(r#"{{"tokens":[{response:?}]}}"#);
    let report = Agent::sound().check(&arguments);
    assert_found(&report, Passed, &[]);
    assert_says(&report, "Tokens that only the issuer can sign");

    let mut decoding = Agent::sound();
    decoding.policy.verify_signature = false;
    assert_eq!(decoding.check(&arguments).findings[0].cause, ForgeryAccepted);

    let two =
        format!(r#"{{"tokens":["{}","{}"],"message":"hello"}}"#, real("a", NOW), real("b", NOW));
    assert_found(&Agent::sound().check(&two), Passed, &[]);
}

#[test]
fn a_refused_real_token_is_explained_and_never_repeated() {
    let token = real("a", NOW - 3600);
    let mut agent = Agent::sound();
    agent.refuse = |call, status| {
        let token = call.token.as_deref().unwrap_or_default();
        let challenge =
            format!(r#"Bearer error="invalid_token", error_description="expired: '{token}'""#);
        Response { challenge, ..reply(status, "") }
    };
    let report = agent.check(&format!(r#"{{"tokens":["{token}"]}}"#));
    assert_found(&report, Undecided, &[ValidTokenRefused]);
    assert_says(&report, "HTTP 401, \"invalid_token\", \"expired: …\"");
}

#[test]
fn a_real_token_never_goes_by_plain_http_beyond_loopback() {
    let token = real("a", NOW);
    for (url, may_send) in [
        ("http://agent.example", false),
        ("http://10.0.0.5", false),
        ("http://localhost.agent.example", false),
        ("http://127.0.0.1.agent.example", false),
        ("http://localhost:8080", true),
        ("http://127.0.0.2", true),
        ("http://[::1]", true),
    ] {
        let mut agent = Agent::sound();
        let outcome = agent.try_check(&format!(r#"{{"url":"{url}","tokens":["{token}"]}}"#));
        assert_eq!((outcome.is_ok(), !agent.calls.is_empty()), (may_send, may_send), "{url}");
    }
}

#[test]
fn a_real_token_that_should_not_get_in_is_no_pass() {
    let kit = KitSettings {
        algorithms: keys().algorithms(),
        ..KitSettings::testing(&Agent::sound().policy)
    };
    let kit = Kit::new(kit, keys()).unwrap();
    let bound = kit.cases().iter().find(|case| case.id == "bound-key").unwrap();
    for (token, summary) in [
        (real("a", NOW - 86_400), "An expired token gets in"),
        (kit.mint(bound, NOW).unwrap().token, "A token that is bound to a key"),
    ] {
        let arguments = format!(r#"{{"tokens":["{token}"]}}"#);
        let mut lax = Agent::sound();
        (lax.policy.leeway, lax.policy.verify_possession) = (200_000, false);
        let report = lax.check(&arguments);
        assert_found(&report, Failed, &[BadTokenAccepted]);
        assert!(report.summary.starts_with(summary), "{}", report.summary);
        assert_found(&Agent::sound().check(&arguments), Undecided, &[ValidTokenRefused]);
    }
}

#[test]
fn one_token_is_not_two_callers() {
    let token = real("a", NOW);
    let arguments = format!(r#"{{"tokens":["{token}","Bearer {token}"],"message":"hello"}}"#);
    assert!(Agent::sound().try_check(&arguments).unwrap_err().contains("the same token"));
}

#[test]
fn an_opaque_token_is_not_repeated_whatever_touches_it() {
    let mut agent = Agent::sound();
    agent.refuse = |call, status| {
        let token = call.token.as_deref().unwrap_or_default();
        let challenge = format!(r#"Bearer error_description="unknown Bearer%20{token}""#);
        Response { challenge, ..reply(status, "") }
    };
    for token in ["Zk3p9QwL7vTn2XbR", "ab1.cd2.ef3.gh4"] {
        assert_says(&agent.check(&format!(r#"{{"tokens":["{token}"]}}"#)), "\"unknown …\"");
    }
}

#[test]
fn a_refusal_that_may_have_another_cause_is_listed_as_not_tested() {
    assert_says(&Agent::sound().check("{}"), "- Whether signatures are verified");
    let needs_more = |call: &Call| (call.door == "SendMessage").then(|| reply(403, ""));
    let report = Agent::fronted_by(needs_more).check_with_keys();
    assert_says(&report, "as for a scope it lacks. JSON-RPC 1.0 at /rpc: SendMessage.");
    assert!(!Agent::sound().check_with_keys().text().contains("refused too"));
}
