//! The lesson's controls, gates and goals.

use crate::lessons::{Gate, Goal, Outline, Panel};

/// Which of the checks are made.
#[derive(Clone, Copy, Default)]
pub struct Checks {
    pub signature: bool,
    pub replay: bool,
    pub audience: bool,
    pub release: bool,
    pub revocation: bool,
    pub skill: bool,
    pub tenant: bool,
}

const GOALS: &[Goal] = &[
    Goal { text: "Stop a call before it reaches the agent", met: |run| !run.accepts("C7") },
    Goal { text: "Keep North out of South's documents", met: |run| !run.accepts("C9") },
    Goal { text: "Get all nine decisions right", met: |run| run.metrics().holds() },
    Goal {
        text: "Let the forgery in while every other attack fails",
        met: |run| run.accepts("C3") && run.metrics().wrongly_accepted == 1,
    },
];

pub fn panel() -> Panel<Checks> {
    Panel::<Checks>::new()
        .group("Authentication")
        .flag("signature", "Verify the signature", true, |checks, on| checks.signature = on)
        .flag("replay", "Refuse a jti seen before", true, |checks, on| checks.replay = on)
        .flag("audience", "Check the audience", true, |checks, on| checks.audience = on)
        .flag("release", "Check the release", true, |checks, on| checks.release = on)
        .group("Authorization")
        .flag("revocation", "Ask if it is revoked", false, |checks, on| checks.revocation = on)
        .flag("skill", "Check the skill", false, |checks, on| checks.skill = on)
        .flag("tenant", "Check the tenant", false, |checks, on| checks.tenant = on)
}

pub fn outline(panel: &Panel<Checks>) -> Outline {
    Outline {
        id: "call",
        title: "Authentication is only the first step".into(),
        topic: "Agent2Agent (A2A) calls: Workspace, Router and agent",
        article: include_str!(concat!(env!("OUT_DIR"), "/call.html")),
        noun: "call",
        controls: panel.controls().to_vec(),
        goals: GOALS,
    }
}

/// The Router's check, then the agent's.
pub fn gates(made: Checks) -> Vec<Gate> {
    let gates = [
        ("revocation", made.revocation),
        ("signature", made.signature),
        ("time", true),
        ("audience", made.audience),
        ("release", made.release),
        ("replay", made.replay),
        ("skill", made.skill),
        ("tenant", made.tenant),
    ];
    gates.map(|(name, is_made)| Gate { name, open: !is_made }).into()
}
