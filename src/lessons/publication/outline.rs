//! The lesson's controls and goals, and what its policy means to the registry.

use crate::lessons::{Choice, Control, ControlKind, Gate, Goal, Outline, Setting, Settings};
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

pub fn outline() -> Outline {
    let allowlist = Control {
        key: "allowlist",
        label: "Allowlisted hosts".into(),
        group: "Where",
        kind: ControlKind::Hosts(|names| Ok(Allowlist::new(names)?.hosts().to_vec())),
        opening: Setting::Hosts(Vec::new()),
    };
    let destinations =
        &[("pinned", "Pinned"), ("resolve-twice", "Resolve twice"), ("name-only", "Name only")];
    let controls = vec![
        choice(
            "Who",
            "identity",
            "Provider is",
            0,
            &[("principal", "Who signed in"), ("card-owner", "Card's owner")],
        ),
        choice(
            "Who",
            "claim",
            "Agent goes to",
            0,
            &[("first", "First claim"), ("last", "Last claim")],
        ),
        choice(
            "Where",
            "proof",
            "Proof of origin",
            0,
            &[("challenge", "Challenge"), ("none", "None")],
        ),
        choice(
            "Where",
            "challenge",
            "A challenge is",
            0,
            &[("single-use", "Single-use"), ("reusable", "Reusable")],
        ),
        choice("Where", "redirects", "Redirects", 1, &[("reject", "Reject"), ("follow", "Follow")]),
        choice(
            "Where",
            "credentials",
            "Credentials in URL",
            0,
            &[("reject", "Reject"), ("allow", "Allow")],
        ),
        choice("Where", "destination", "Address check", 1, destinations),
        allowlist,
        choice(
            "What",
            "resolution",
            "A version means",
            1,
            &[("release", "Its release"), ("latest", "Latest Card")],
        ),
        choice(
            "What",
            "legacy",
            "Legacy Cards",
            0,
            &[("unverified", "Unverified"), ("upgrade", "Upgraded")],
        ),
    ];
    Outline {
        id: "publication",
        title: "Publishing an agent you can trust".into(),
        topic: "Agent identity: who, where and what",
        article: include_str!(concat!(env!("OUT_DIR"), "/publication.html")),
        noun: "attempt",
        controls,
        goals: GOALS,
    }
}

fn choice(
    group: &'static str,
    key: &'static str,
    label: &str,
    opening: usize,
    choices: &'static [Choice],
) -> Control {
    let opening = Setting::Choice(choices[opening].0);
    Control { key, label: label.into(), group, kind: ControlKind::Choice(choices), opening }
}

pub fn policy(settings: &Settings) -> Policy {
    let hosts: Vec<&str> = settings.hosts("allowlist").iter().map(String::as_str).collect();
    Policy {
        trust_card_owner: settings.is("identity", "card-owner"),
        last_claim_wins: settings.is("claim", "last"),
        skip_proof: settings.is("proof", "none"),
        reuse_challenges: settings.is("challenge", "reusable"),
        follow_redirects: settings.is("redirects", "follow"),
        allow_credentials: settings.is("credentials", "allow"),
        destination: match settings.get("destination") {
            Some(Setting::Choice("resolve-twice")) => Destination::ResolveTwice,
            Some(Setting::Choice("name-only")) => Destination::NameOnly,
            _ => Destination::Pinned,
        },
        // The control has validated the names. Were one to get past it, none would be admitted.
        allowlist: Allowlist::new(&hosts).unwrap_or_default(),
        resolve_latest_card: settings.is("resolution", "latest"),
        upgrade_legacy: settings.is("legacy", "upgrade"),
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

pub fn idle(policy: &Policy) -> Vec<&'static str> {
    let mut idle = Vec::new();
    if policy.skip_proof {
        idle.extend(["challenge", "redirects"]);
    }
    if policy.destination == Destination::NameOnly {
        idle.push("allowlist");
    }
    idle
}
