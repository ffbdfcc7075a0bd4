//! The token lesson's policy panel, and what its values mean to the receiver.

use super::Scenario;
use crate::jose::Algorithm;
use crate::lessons::{Gate, Panel, Settings};
use crate::receiver::{Algorithms, Expected, KeySource, Policy, Step};

/// The top of the leeway slider, in seconds.
pub const MAX_LEEWAY: u32 = 300;
/// The algorithms of `algorithms=allow-list`.
pub const ALLOW_LIST: [Algorithm; 2] = [Algorithm::RS256, Algorithm::ES256];

/// The controls, at their safe values. A scenario weakens them on purpose.
pub(super) fn panel(audience: &str) -> Panel<Policy> {
    Panel::<Policy>::new()
        .choice(
            "signature",
            "Signature",
            0,
            &[
                ("verify", "Verify signature", |policy| policy.verify_signature = true),
                ("decode", "Decode claims only", |policy| policy.verify_signature = false),
            ],
        )
        .choice(
            "algorithms",
            "Algorithms",
            0,
            &[
                ("allow-list", "Only RS256 and ES256", |policy| {
                    policy.algorithms = Algorithms::Only(ALLOW_LIST.into())
                }),
                ("header", "Whatever the token header says", |policy| {
                    policy.algorithms = Algorithms::Header
                }),
            ],
        )
        .idle_when(|policy| !policy.verify_signature)
        .choice(
            "keys",
            "Verification keys",
            0,
            &[
                ("pinned", "Pinned JWKS of the trusted issuer", |policy| {
                    policy.keys = KeySource::Pinned
                }),
                ("jku", "Fetched from the token's jku URL", |policy| policy.keys = KeySource::Jku),
            ],
        )
        .idle_when(|policy| !policy.verify_signature)
        .flag("audience", &format!("Require audience = {audience}"), true, |policy, is_required| {
            if !is_required {
                policy.audience = Expected::Waived;
            }
        })
        .seconds("leeway", "Clock leeway", Policy::DEFAULT_LEEWAY, MAX_LEEWAY, |policy, seconds| {
            policy.leeway = seconds
        })
}

impl Scenario {
    /// The receiver's policy when the panel holds `settings`.
    pub fn policy(&self, settings: &Settings) -> Policy {
        self.policy_of(&self.issuer, &self.audience, settings)
    }

    /// The same, for a receiver with other names.
    pub fn policy_of(&self, issuer: &str, audience: &str, settings: &Settings) -> Policy {
        self.panel.apply(settings, Policy::new(issuer, audience).authenticity_only())
    }
}

/// A gate for every check but the format, which no policy can change.
pub(super) fn gates(policy: &Policy) -> Vec<Gate> {
    let open = |step| match step {
        Step::Algorithm | Step::Key | Step::Signature if !policy.verify_signature => true,
        Step::Algorithm => policy.algorithms == Algorithms::Header,
        Step::Key => policy.keys == KeySource::Jku,
        Step::Audience => policy.audience == Expected::Waived,
        _ => false,
    };
    let steps = Step::AUTHENTICITY.into_iter().filter(|step| *step != Step::Format);
    steps.map(|step| Gate { name: step.name(), open: open(step) }).collect()
}
