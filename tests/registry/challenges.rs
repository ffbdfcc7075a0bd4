//! Proof of an origin: the challenge, the request, and the answer.

use crate::fixture::{ENDPOINT, Fixture, PUBLIC, acme, card, code, ip};
use agent_trust_lab::registry::{
    Allowlist, BindingState, MAX_BODY_BYTES, Network, Policy, Request, Response, Traffic,
};
use std::net::IpAddr;

#[test]
fn the_proof_is_fetched_once_from_the_exact_origin_at_a_checked_address() {
    let mut world = Fixture::with(Policy::default(), "https://agent.example:8443/a2a", &[PUBLIC]);
    world.network.answer("agent.example", &[ip("10.0.0.5")]);
    let issued = world.serve();
    assert_eq!(issued.proof, "a0".repeat(32));
    assert_eq!(world.state(), BindingState::Pending);
    assert_eq!(world.verify(&issued, 0.0), "ok");
    assert_eq!(world.state(), BindingState::Verified);
    let url = "https://agent.example:8443/.well-known/nekiro/challenges/challenge-1";
    let lookup = Traffic::Lookup("agent.example".into(), vec![ip(PUBLIC)]);
    assert_eq!(world.network.traffic, [lookup, Traffic::Get(ip(PUBLIC), url.into(), 200)]);
}

#[test]
fn only_a_200_with_exactly_the_proof_passes_and_any_attempt_spends_the_challenge() {
    let proof = "a0".repeat(32);
    let answers = [
        (Response::ok(&proof), "ok"),
        (Response::ok(&format!("{proof}\n")), "proof_mismatch"),
        (Response::ok(&proof.to_uppercase()), "proof_mismatch"),
        (Response::ok(&proof.repeat(100)), "proof_mismatch"),
        (Response::ok(""), "proof_mismatch"),
        (Response { status: 201, ..Response::ok(&proof) }, "proof_missing"),
        (Response { status: 304, ..Response::ok(&proof) }, "redirected"),
        (Response::redirect("/same-origin"), "redirected"),
    ];
    for (answer, expected) in answers {
        let mut world = Fixture::new();
        let issued = world.issue();
        world.network.serve(ip(PUBLIC), &issued.url, answer);
        assert_eq!(world.verify(&issued, 0.0), expected);
        let state = world.state();
        assert_eq!(state.name(), if expected == "ok" { "verified" } else { "failed" });
        world.network.serve(ip(PUBLIC), &issued.url, Response::ok(&proof));
        assert_eq!(world.verify(&issued, 1.0), "challenge_spent");
        assert_eq!((world.state(), world.destinations().len()), (state, 1));
    }
}

#[test]
fn a_challenge_lasts_300_seconds_even_when_reusable() {
    for (now, expected) in
        [(299.9, "ok"), (300.0, "challenge_expired"), (f64::NAN, "challenge_expired")]
    {
        let mut world = Fixture::new();
        let issued = world.serve();
        assert_eq!(world.verify(&issued, now), expected);
    }
    let mut world =
        Fixture::with(Policy { reuse_challenges: true, ..Policy::default() }, ENDPOINT, &[PUBLIC]);
    let issued = world.serve();
    assert_eq!(
        [0.0, 299.0, 300.0].map(|now| world.verify(&issued, now)),
        ["ok", "ok", "challenge_spent"]
    );
}

#[test]
fn a_challenge_serves_only_its_own_binding_and_provider() {
    let mut world = Fixture::new();
    let issued = world.serve();
    let Fixture { registry, network, binding } = &mut world;
    let other = registry.bind(&mut acme(), card("translator", "2", ENDPOINT)).unwrap();
    assert_eq!(code(registry.verify(&mut acme(), other, Some(issued.id), network)), "not_found");
    assert_eq!(code(registry.verify(&mut acme(), *binding, None, network)), "not_found");
    let mallory = &mut Request::new("mallory", 0.0);
    assert_eq!(code(registry.verify(mallory, *binding, Some(issued.id), network)), "agent_claimed");
    assert_eq!(code(registry.issue_challenge(mallory, *binding, [0; 32])), "agent_claimed");
    assert_eq!(world.verify(&issued, 0.0), "ok");
}

#[test]
fn nothing_is_sent_when_any_address_is_refused() {
    let cases: [(_, &[_], _); 4] = [
        (ENDPOINT, &[PUBLIC, "10.0.0.5"], "address_private"),
        (ENDPOINT, &[], "address_missing"),
        ("https://0x7f.1/", &[PUBLIC], "address_loopback"),
        ("https://[::ffff:a9fe:a9fe]/", &[PUBLIC], "address_reserved"),
    ];
    for (endpoint, addresses, expected) in cases {
        let mut world = Fixture::with(Policy::default(), endpoint, addresses);
        let issued = world.serve();
        assert_eq!(world.verify(&issued, 0.0), expected);
        assert!(world.destinations().is_empty());
        assert_eq!(world.verify(&issued, 0.0), "challenge_spent");
    }
}

#[test]
fn an_allowlisted_host_may_be_private_and_use_http() {
    let policy =
        Policy { allowlist: Allowlist::new(&["agent.example"]).unwrap(), ..Policy::default() };
    let mut world = Fixture::with(policy, "http://agent.example:8080/", &["10.0.0.5"]);
    let issued = world.issue();
    world.network.serve(ip("10.0.0.5"), &issued.url, Response::ok(&issued.proof));
    assert_eq!(world.verify(&issued, 0.0), "ok");
}

#[test]
fn a_followed_redirect_meets_the_same_rules_and_a_loop_ends() {
    let targets = [
        ("https://10.0.0.5/", "address_private", 1),
        ("http://agent.example/", "scheme_not_https", 1),
        ("https://me:pw@agent.example/", "url_credentials", 1),
        ("challenge-1", "redirected", 4),
    ];
    for (location, expected, requests) in targets {
        let policy = Policy { follow_redirects: true, ..Policy::default() };
        let mut world = Fixture::with(policy, ENDPOINT, &[PUBLIC]);
        let issued = world.issue();
        world.network.serve(ip(PUBLIC), &issued.url, Response::redirect(location));
        assert_eq!(world.verify(&issued, 0.0), expected);
        assert_eq!(world.destinations(), vec![ip(PUBLIC); requests]);
    }
}

#[test]
fn the_body_limit_is_passed_on_and_silence_is_a_failure() {
    struct Silent(usize);
    impl Network for Silent {
        fn resolve(&mut self, _: &str) -> Vec<IpAddr> {
            vec![ip(PUBLIC)]
        }
        fn get(&mut self, _: IpAddr, _: &str, limit: usize) -> Option<Response> {
            self.0 = limit;
            None
        }
    }
    let (mut world, mut silent) = (Fixture::new(), Silent(0));
    let id = Some(world.issue().id);
    assert_eq!(
        code(world.registry.verify(&mut acme(), world.binding, id, &mut silent)),
        "unreachable"
    );
    assert_eq!((silent.0, MAX_BODY_BYTES, world.state()), (4096, 4096, BindingState::Failed));
}
