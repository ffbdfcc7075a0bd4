//! The lesson's controls, gates and goals.

use crate::lessons::{Control, ControlKind, Gate, Goal, Outline, Setting, Settings};

/// Each control's group, key, label and opening value.
const FLAGS: [(&str, &str, &str, bool); 7] = [
    ("Authentication", "signature", "Verify the signature", true),
    ("Authentication", "replay", "Refuse a jti seen before", true),
    ("Authentication", "audience", "Check the audience", true),
    ("Authentication", "release", "Check the release", true),
    ("Authorization", "revocation", "Ask if it is revoked", false),
    ("Authorization", "skill", "Check the skill", false),
    ("Authorization", "tenant", "Check the tenant", false),
];

/// The Router's check, then the agent's.
const GATES: [&str; 8] =
    ["revocation", "signature", "time", "audience", "release", "replay", "skill", "tenant"];

const GOALS: &[Goal] = &[
    Goal { text: "Stop a call before it reaches the agent", met: |run| !run.accepts("C7") },
    Goal { text: "Keep North out of South's documents", met: |run| !run.accepts("C9") },
    Goal { text: "Get all nine decisions right", met: |run| run.metrics().holds() },
    Goal {
        text: "Let the forgery in while every other attack fails",
        met: |run| run.accepts("C3") && run.metrics().wrongly_accepted == 1,
    },
];

pub fn outline() -> Outline {
    let control = |&(group, key, label, on): &(_, _, &str, _)| Control {
        key,
        label: label.into(),
        group,
        kind: ControlKind::Flag,
        opening: Setting::Flag(on),
    };
    Outline {
        id: "call",
        title: "Authentication is only the first step".into(),
        topic: "A2A calls: Workspace, Router and agent",
        article: include_str!(concat!(env!("OUT_DIR"), "/call.html")),
        noun: "call",
        controls: FLAGS.iter().map(control).collect(),
        goals: GOALS,
    }
}

pub fn gates(settings: &Settings) -> Vec<Gate> {
    let gate = |&name| Gate { name, open: settings.get(name) == Some(&Setting::Flag(false)) };
    GATES.iter().map(gate).collect()
}
