//! The call lesson: its table, its credentials, and its article.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod articles;

use agent_trust_lab::jose::KeySet;
use agent_trust_lab::json::Json;
use agent_trust_lab::lessons::Lesson;
use agent_trust_lab::lessons::call::Call;
use agent_trust_lab::receiver::{Facts, Policy};
use agent_trust_lab::registry::parse_url;
use articles::{assert_drawable, assert_goals, assert_links, run, settings, wrong};

const SAFE: &str = "revocation=true&skill=true&tenant=true";

/// Each attack, the one control that stops it, and how it is refused.
const ATTACKS: [(&str, &str, &str, i64, &str); 7] = [
    ("C3", "signature", "bad_signature", 401, "agent"),
    ("C4", "replay", "replayed", 401, "agent"),
    ("C5", "audience", "wrong_audience", 401, "agent"),
    ("C6", "release", "wrong_release", 401, "agent"),
    ("C7", "revocation", "release_revoked", 403, "router"),
    ("C8", "skill", "skill_not_granted", 403, "agent"),
    ("C9", "tenant", "wrong_tenant", 403, "agent"),
];

fn lesson() -> Call {
    Call::new(parse_url).unwrap()
}

#[test]
fn the_opening_authenticates_and_does_not_authorize() {
    assert_eq!(wrong(&run(&lesson(), "")), "C7 C8 C9");
}

#[test]
fn under_every_policy_each_attack_is_stopped_by_its_own_check_alone() {
    let lesson = lesson();
    for chosen in 0..1_u32 << ATTACKS.len() {
        let on = |bit: usize| chosen >> bit & 1 == 1;
        let pairs =
            ATTACKS.iter().enumerate().map(|(bit, attack)| format!("{}={}", attack.1, on(bit)));
        let run = run(&lesson, &pairs.collect::<Vec<_>>().join("&"));
        assert_drawable(&run);
        assert!(run.accepts("C1") && run.accepts("C2"));
        let json = run.to_json(&Default::default());
        for (bit, (id, control, reason, status, by)) in ATTACKS.into_iter().enumerate() {
            let (row, api) = (&run.rows[bit + 2], &json.get("rows").unwrap().items()[bit + 2]);
            let gate = run.gates.iter().position(|gate| gate.name == control).unwrap();
            assert_eq!((row.id.as_str(), row.reason), (id, on(bit).then_some(reason)));
            assert_eq!(row.stop(&run.gates), on(bit).then_some(gate));
            assert_eq!(run.gates[gate].open, !on(bit));
            assert_eq!(api.text("refusedBy"), on(bit).then_some(by));
            assert_eq!(
                api.get("status").unwrap().as_i64(),
                Some(if on(bit) { status } else { 200 })
            );
            assert_eq!(row.badge, on(bit).then_some(&*format!("{status} {by}")));
        }
    }
}

#[test]
fn the_credentials_are_real_and_name_the_registrys_release() {
    let lesson = lesson();
    let run = run(&lesson, "").to_json(&Default::default());
    let keys = KeySet::from_json(run.get("jwks").unwrap()).unwrap();
    let now = run.get("now").and_then(Json::as_f64).unwrap();
    let rows = run.get("rows").unwrap().items();
    let tokens: Vec<&str> = rows.iter().map(|row| row.text("token").unwrap()).collect();
    assert_eq!(tokens[0], tokens[3]);
    let policy = Policy::new("https://router.example", "https://translate.acme.example");
    let records = format!("{:?}", lesson.records(&settings(&lesson, ""), 0.0));
    for (index, token) in tokens.iter().enumerate() {
        let facts = Facts::gather(token, &keys);
        assert_eq!(facts.decide(&policy, now).accepted(), ![2, 4].contains(&index));
        assert!(!facts.decide(&policy, now + 90.0).accepted());
        assert_eq!(facts.header().unwrap().text("alg"), Some("EdDSA"));
        let digest = facts.unverified_claims().unwrap().text("cardDigest").unwrap();
        assert!(records.contains(&digest[..12]));
    }
}

#[test]
fn the_records_show_the_revocation_from_its_event_on() {
    let lesson = lesson();
    let policy = settings(&lesson, SAFE);
    let events = lesson.run(&policy).events;
    let at = events.iter().find(|event| event.text.starts_with("Acme revokes")).unwrap().at;
    let revoked = |at| format!("{:?}", lesson.records(&policy, at)).contains("revoked");
    assert_eq!((at, revoked(at - 0.1), revoked(at)), (35.0, false, true));
    assert!(format!("{:?}", lesson.detail(&policy, 6)).contains("never sent"));
}

#[test]
fn every_link_gives_what_the_article_says() {
    assert_links(
        &lesson(),
        &[
            ("opening policy", "C7 C8 C9"),
            ("Skip the signature", "C3 C7 C8 C9"),
            ("Forget each jti", "C4 C7 C8 C9"),
            ("Ignore the audience", "C5 C7 C8 C9"),
            ("Ignore the release", "C6 C7 C8 C9"),
            ("Have the Router ask the registry", "C8 C9"),
            ("Check the skill", "C9"),
            ("Check the tenant", ""),
            ("switch off only the signature", "C3"),
            ("all seven together", ""),
        ],
    );
}

#[test]
fn every_goal_can_be_met() {
    let forged = format!("{SAFE}&signature=false");
    assert_goals(&lesson(), &["revocation=true", "tenant=true", SAFE, &forged]);
}
