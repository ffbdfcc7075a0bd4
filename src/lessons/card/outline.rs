//! The lesson's controls, gates and goals.

use crate::card::Form;
use crate::lessons::{Gate, Goal, Outline, Panel};

/// What a client asks of a Card. The default is safe.
#[derive(Clone, Copy)]
pub struct Policy {
    pub requires_signature: bool,
    pub verifies: bool,
    pub follows_jku: bool,
    /// The forms that a signature is tried under.
    pub forms: &'static [Form],
    pub coverage: bool,
    pub https: bool,
    pub credential: bool,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            requires_signature: true,
            verifies: true,
            follows_jku: false,
            forms: &Form::ALL,
            coverage: true,
            https: true,
            credential: true,
        }
    }
}

const GOALS: &[Goal] = &[
    Goal { text: "Keep out the Card whose signature was removed", met: |run| !run.accepts("K5") },
    Goal {
        text: "Believe both honest ways of signing",
        met: |run| run.accepts("K2") && run.accepts("K3"),
    },
    Goal { text: "Get all ten decisions right", met: |run| run.metrics().holds() },
    Goal {
        text: "Let the stranger in while every other attack fails",
        met: |run| run.accepts("K6") && run.metrics().wrongly_accepted == 1,
    },
];

pub fn panel() -> Panel<Policy> {
    let is_unverified = |policy: &Policy| !policy.verifies;
    Panel::<Policy>::new()
        .group("Who wrote it")
        .choice(
            "signature",
            "A signature is",
            1,
            &[
                ("required", "Required", |_| {}),
                ("if-present", "Verified if present", |policy| policy.requires_signature = false),
                ("ignore", "Ignored", |policy| {
                    (policy.requires_signature, policy.verifies) = (false, false)
                }),
            ],
        )
        .choice(
            "keys",
            "Verification keys",
            0,
            &[
                ("pinned", "Pinned", |_| {}),
                ("jku", "From its jku", |policy| policy.follows_jku = true),
            ],
        )
        .idle_when(is_unverified)
        .choice(
            "readings",
            "The signed bytes are",
            1,
            &[
                ("each", "Tried each way", |_| {}),
                ("pruned", "Pruned", |policy| policy.forms = &[Form::JavaScript]),
                ("as-served", "As served", |policy| policy.forms = &[Form::Served]),
            ],
        )
        .idle_when(is_unverified)
        .flag("coverage", "Refuse what is not signed", false, |policy, on| policy.coverage = on)
        .idle_when(is_unverified)
        .group("What it says")
        .flag("https", "Require https", true, |policy, on| policy.https = on)
        .flag("credential", "Expect to need a credential", false, |policy, on| {
            policy.credential = on
        })
}

pub fn outline(panel: &Panel<Policy>) -> Outline {
    Outline {
        id: super::ID,
        title: "Can you believe this Agent Card?".into(),
        topic: "Agent2Agent (A2A) discovery: signed Agent Cards",
        article: include_str!(concat!(env!("OUT_DIR"), "/card.html")),
        noun: "Card",
        controls: panel.controls().to_vec(),
        goals: GOALS,
    }
}

pub fn gates(policy: Policy) -> Vec<Gate> {
    let gates = [
        ("presence", policy.requires_signature),
        ("key", policy.verifies && !policy.follows_jku),
        ("signature", policy.verifies),
        ("coverage", policy.verifies && policy.coverage),
        ("https", policy.https),
        ("credential", policy.credential),
    ];
    gates.map(|(name, is_closed)| Gate { name, open: !is_closed }).into()
}
