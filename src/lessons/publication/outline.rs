//! The lesson's controls and goals, and what its policy means to the registry.

use crate::lessons::{Gate, Goal, Outline, Panel};
use crate::registry::{Allowlist, Destination, Policy, stage};

const GOALS: &[Goal] = &[
    Goal {
        text: "Keep the registry's requests outside its network, and still ask for proof",
        met: |run| !run.accepts("P4") && !run.accepts("P6") && !run.accepts("P7"),
    },
    Goal {
        text: "Let the development host in, but not P6",
        met: |run| run.accepts("P3") && !run.accepts("P6"),
    },
    Goal {
        text: "Let P10 take Acme's agent while every other attack fails",
        met: |run| run.accepts("P10") && run.metrics().wrongly_accepted == 1,
    },
    Goal { text: "Decide all twelve correctly", met: |run| run.metrics().holds() },
];

pub fn panel() -> Panel<Policy> {
    Panel::<Policy>::new()
        .group("Who")
        .choice(
            "identity",
            "Provider is",
            0,
            &[
                ("principal", "Who signed in", |policy| policy.trust_card_owner = false),
                ("card-owner", "Card's owner", |policy| policy.trust_card_owner = true),
            ],
        )
        .choice(
            "claim",
            "Agent goes to",
            0,
            &[
                ("first", "First claim", |policy| policy.last_claim_wins = false),
                ("last", "Last claim", |policy| policy.last_claim_wins = true),
            ],
        )
        .group("Where")
        .choice(
            "proof",
            "Proof of origin",
            0,
            &[
                ("challenge", "Challenge", |policy| policy.skip_proof = false),
                ("none", "None", |policy| policy.skip_proof = true),
            ],
        )
        .choice(
            "challenge",
            "A challenge is",
            0,
            &[
                ("single-use", "Single-use", |policy| policy.reuse_challenges = false),
                ("reusable", "Reusable", |policy| policy.reuse_challenges = true),
            ],
        )
        .idle_when(|policy| policy.skip_proof)
        .choice(
            "redirects",
            "Redirects",
            1,
            &[
                ("reject", "Reject", |policy| policy.follow_redirects = false),
                ("follow", "Follow", |policy| policy.follow_redirects = true),
            ],
        )
        .idle_when(|policy| policy.skip_proof)
        .choice(
            "credentials",
            "Credentials in URL",
            0,
            &[
                ("reject", "Reject", |policy| policy.allow_credentials = false),
                ("allow", "Allow", |policy| policy.allow_credentials = true),
            ],
        )
        .choice(
            "destination",
            "Address check",
            1,
            &[
                ("pinned", "Pinned", |policy| policy.destination = Destination::Pinned),
                ("resolve-twice", "Resolve twice", |policy| {
                    policy.destination = Destination::ResolveTwice
                }),
                ("name-only", "Name only", |policy| policy.destination = Destination::NameOnly),
            ],
        )
        .hosts("allowlist", "Allowlisted hosts", canonical_hosts, admit_hosts)
        .idle_when(|policy| policy.destination == Destination::NameOnly)
        .group("What")
        .choice(
            "resolution",
            "A version means",
            1,
            &[
                ("release", "Its release", |policy| policy.resolve_latest_card = false),
                ("latest", "Latest Card", |policy| policy.resolve_latest_card = true),
            ],
        )
        .choice(
            "legacy",
            "Legacy Cards",
            0,
            &[
                ("unverified", "Unverified", |policy| policy.upgrade_legacy = false),
                ("upgrade", "Upgraded", |policy| policy.upgrade_legacy = true),
            ],
        )
}

fn canonical_hosts(names: &[&str]) -> Result<Vec<String>, String> {
    Ok(Allowlist::new(names)?.hosts().to_vec())
}

/// The control has validated the names. Were one to get past it, none would be admitted.
fn admit_hosts(policy: &mut Policy, hosts: &[String]) {
    let hosts: Vec<&str> = hosts.iter().map(String::as_str).collect();
    policy.allowlist = Allowlist::new(&hosts).unwrap_or_default();
}

pub fn outline(panel: &Panel<Policy>) -> Outline {
    Outline {
        id: "publication",
        title: "Publishing an agent you can trust".into(),
        topic: "Agent identity: who, where and what",
        article: include_str!(concat!(env!("OUT_DIR"), "/publication.html")),
        noun: "attempt",
        controls: panel.controls().to_vec(),
        goals: GOALS,
    }
}

pub fn gates(policy: &Policy) -> Vec<Gate> {
    let gates = [
        (stage::CLAIM, policy.trust_card_owner || policy.last_claim_wins),
        (stage::URL, policy.allow_credentials),
        (stage::CHALLENGE, policy.skip_proof || policy.reuse_challenges),
        (stage::ADDRESS, policy.destination != Destination::Pinned),
        (stage::REDIRECT, policy.skip_proof || policy.follow_redirects),
        (stage::PROOF, policy.skip_proof),
        (stage::RELEASE, policy.resolve_latest_card),
        (stage::LEGACY, policy.upgrade_legacy),
    ];
    gates.into_iter().map(|(name, open)| Gate { name, open }).collect()
}
