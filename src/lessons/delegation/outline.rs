//! The lesson's controls, gates and goals.

use crate::lessons::{Gate, Goal, Outline, Panel};

/// When a call needs a proof.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    Ignore,
    IfSent,
    IfBound,
    Always,
}

/// Which of the checks are made.
#[derive(Clone, Copy)]
pub struct Checks {
    pub kind: bool,
    pub audience: bool,
    pub scope: bool,
    pub actor: bool,
    pub proof: Demand,
    pub request: bool,
    pub replay: bool,
}

impl Checks {
    pub const SAFE: Self = Self {
        kind: true,
        audience: true,
        scope: true,
        actor: true,
        proof: Demand::IfBound,
        request: true,
        replay: true,
    };

    pub fn reads_proofs(self) -> bool {
        self.proof != Demand::Ignore
    }
}

const GOALS: &[Goal] = &[
    Goal {
        text: "Make the stolen token useless to its thief",
        met: |run| ["D8", "D9", "D10", "D11"].iter().all(|id| !run.accepts(id)),
    },
    Goal { text: "Get all eleven decisions right", met: |run| run.metrics().holds() },
    Goal { text: "Find the rule that shuts out an honest caller", met: |run| !run.accepts("D3") },
    Goal {
        text: "Stop the ID token without asking what kind it is",
        met: |run| {
            run.rows.iter().any(|row| row.id == "D5" && row.reason == Some("insufficient_scope"))
        },
    },
];

pub fn panel() -> Panel<Checks> {
    let ignores_proofs = |checks: &Checks| !checks.reads_proofs();
    Panel::<Checks>::new()
        .group("The token")
        .flag("kind", "Take only access tokens", false, |checks, on| checks.kind = on)
        .flag("audience", "Require audience = payments", true, |checks, on| checks.audience = on)
        .flag("scope", "Require the scope to pay", false, |checks, on| checks.scope = on)
        .flag("actor", "Only listed agents may act", false, |checks, on| checks.actor = on)
        .group("Its sender")
        .choice(
            "proof",
            "Check a proof",
            1,
            &[
                ("ignore", "Never", |checks| checks.proof = Demand::Ignore),
                ("if-sent", "If sent", |checks| checks.proof = Demand::IfSent),
                ("if-bound", "If bound", |checks| checks.proof = Demand::IfBound),
                ("always", "Always", |checks| checks.proof = Demand::Always),
            ],
        )
        .flag("request", "Match it to this request", true, |checks, on| checks.request = on)
        .idle_when(ignores_proofs)
        .flag("replay", "Refuse a proof seen before", false, |checks, on| checks.replay = on)
        .idle_when(ignores_proofs)
}

pub fn outline(panel: &Panel<Checks>) -> Outline {
    Outline {
        id: "delegation",
        title: "Acting for someone else".into(),
        topic: "Agent2Agent (A2A) delegation: token exchange and proofs",
        article: include_str!(concat!(env!("OUT_DIR"), "/delegation.html")),
        noun: "call",
        controls: panel.controls().to_vec(),
        goals: GOALS,
    }
}

pub fn gates(made: Checks) -> Vec<Gate> {
    let gates = [
        ("kind", made.kind),
        ("signature", true),
        ("audience", made.audience),
        ("proof", matches!(made.proof, Demand::IfBound | Demand::Always)),
        ("request", made.request && made.reads_proofs()),
        ("replay", made.replay && made.reads_proofs()),
        ("scope", made.scope),
        ("actor", made.actor),
    ];
    gates.map(|(name, is_made)| Gate { name, open: !is_made }).into()
}
