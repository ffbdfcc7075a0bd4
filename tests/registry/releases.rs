//! Providers, claims, a release's life, the ports, and legacy Cards.

use crate::fixture::{ENDPOINT, Fixture, acme, card, code};
use agent_trust_lab::registry::{
    Policy, Registry, Release, Request, RouterPortV1, WorkspacePortV1, parse_url,
};

fn state(world: &Fixture) -> &'static str {
    world.registry.releases()[0].state.name()
}

fn resolved(world: &Fixture) -> Release {
    world.registry.resolve(&mut acme(), "translator", "1").unwrap()
}

#[test]
fn the_provider_is_the_principal_and_the_first_claim_holds() {
    let mut world = Fixture::new();
    let release = world.publish();
    let registry = &mut world.registry;
    assert_eq!(registry.holder("translator").unwrap(), "acme");
    let next = || card("translator", "2", ENDPOINT);
    // Even the principal that the Card names as its owner.
    let stranger = &mut Request::new("shown", 0.0);
    let attempts = [
        code(registry.bind(stranger, next())),
        code(registry.edit_card(stranger, next())),
        code(registry.create_release(stranger, world.binding)),
        code(registry.publish(stranger, release)),
        code(registry.suspend(stranger, release)),
        code(registry.revoke(stranger, release)),
        code(registry.revoke_binding(stranger, world.binding)),
    ];
    assert_eq!(attempts, ["agent_claimed"; 7]);
    assert_eq!(code(registry.edit_card(stranger, card("free", "1", ENDPOINT))), "not_found");
    assert_eq!(code(registry.bind(&mut Request::new("", 0.0), next())), "unauthenticated");
    for lookalike in ["Translator", "translator ", "tr\u{430}nslator"] {
        assert_eq!(code(registry.bind(stranger, card(lookalike, "1", ENDPOINT))), "card_invalid");
    }
    assert_eq!(code(registry.bind(&mut acme(), next())), "ok");
    assert_eq!(registry.providers().len(), 1);
}

#[test]
fn a_release_is_published_only_on_a_verified_binding_and_revoked_for_good() {
    let mut world = Fixture::new();
    let id = world.registry.create_release(&mut acme(), world.binding).unwrap();
    assert_eq!(state(&world), "pending verification");
    assert_eq!(code(world.registry.publish(&mut acme(), id)), "binding_unverified");
    world.prove();
    assert_eq!(
        (state(&world), code(world.registry.authenticate(id))),
        ("verified", "release_unpublished")
    );
    assert_eq!(code(world.registry.suspend(&mut acme(), id)), "release_unpublished");
    let steps = [
        (Registry::publish as fn(&mut _, &mut Request, _) -> _, "ok", "published", "ok"),
        (Registry::suspend, "ok", "suspended", "release_unpublished"),
        (Registry::publish, "ok", "published", "ok"),
        (Registry::revoke, "ok", "revoked", "release_revoked"),
        (Registry::publish, "release_revoked", "revoked", "release_revoked"),
        (Registry::suspend, "release_revoked", "revoked", "release_revoked"),
    ];
    for (step, answer, after, ports) in steps {
        assert_eq!(code(step(&mut world.registry, &mut acme(), id)), answer);
        assert_eq!(state(&world), after);
        assert_eq!(code(world.registry.authenticate(id)), ports);
        assert_eq!(code(world.registry.resolve(&mut acme(), "translator", "1")), ports);
    }
    assert_eq!(code(world.registry.create_release(&mut acme(), world.binding)), "release_exists");
}

#[test]
fn a_release_follows_its_binding_down() {
    let mut world = Fixture::new();
    let id = world.publish();
    let unserved = world.issue();
    assert_eq!((world.verify(&unserved, 0.0), state(&world)), ("proof_missing", "suspended"));
    assert_eq!(code(world.registry.publish(&mut acme(), id)), "binding_unverified");
    let late = world.serve();
    world.registry.revoke_binding(&mut acme(), world.binding).unwrap();
    assert_eq!((world.verify(&late, 0.0), state(&world)), ("binding_revoked", "revoked"));
}

#[test]
fn a_release_outlasts_an_edit_and_a_second_binding_of_its_version() {
    let mut world = Fixture::new();
    world.publish();
    let before = resolved(&world);
    assert_eq!((&*before.provider, before.binding), ("acme", world.binding));
    assert_eq!(before.listing.card.digest(), card("translator", "1", ENDPOINT).digest());
    assert_eq!(before.listing.endpoint.origin(), "https://agent.example");
    let swapped = || card("translator", "1", "https://other.example/");
    world.registry.edit_card(&mut acme(), swapped()).unwrap();
    let second = world.registry.bind(&mut acme(), swapped()).unwrap();
    assert_eq!(code(world.registry.create_release(&mut acme(), second)), "release_exists");
    assert_eq!(resolved(&world), before);
    assert_eq!(code(world.registry.resolve(&mut acme(), "translator", "2")), "not_found");
}

#[test]
fn a_legacy_card_is_readable_and_untrusted_until_it_is_proved() {
    let mut world = Fixture::new();
    let stored = card("translator", "1", ENDPOINT);
    for _ in 0..2 {
        world.registry.migrate(stored.clone(), 0.0).unwrap();
    }
    assert_eq!(world.registry.legacy_cards(), [stored]);
    assert!(world.registry.releases().is_empty());
    assert_eq!(code(world.registry.resolve(&mut acme(), "translator", "1")), "legacy_unverified");
    assert_eq!(world.publish(), resolved(&world).id);
}

#[test]
fn migration_claims_nothing_and_keeps_no_secret_from_an_old_url() {
    for endpoint in
        ["https://me:hunter2@a.example/", "http://a.example/?key=hunter2", "me:hunter2@"]
    {
        let mut registry = Registry::new(Policy::default(), parse_url);
        registry.migrate(card("old", "1", endpoint), 0.0).unwrap();
        assert!(registry.legacy_card("old", "1").is_some() && registry.providers().is_empty());
        assert!(!format!("{registry:?}").contains("hunter2"));
    }
}
