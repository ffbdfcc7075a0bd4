//! The token lesson's policy panel, and what its values mean to the receiver.

use super::Scenario;
use crate::jose::Algorithm;
use crate::lessons::{Choice, Control, ControlKind, Gate, Setting, Settings};
use crate::receiver::{Algorithms, Expected, KeySource, Policy, Step};

/// The top of the leeway slider, in seconds.
pub const MAX_LEEWAY: u32 = 300;
/// The algorithms of `algorithms=allow-list`.
pub const ALLOW_LIST: [Algorithm; 2] = [Algorithm::RS256, Algorithm::ES256];

const SIGNATURE: &[Choice] = &[("verify", "Verify signature"), ("decode", "Decode claims only")];
const ALGORITHMS: &[Choice] =
    &[("allow-list", "Only RS256 and ES256"), ("header", "Whatever the token header says")];
const KEYS: &[Choice] =
    &[("pinned", "Pinned JWKS of the trusted issuer"), ("jku", "Fetched from the token's jku URL")];

/// The controls, at their safe values. A scenario weakens them on purpose.
pub(super) fn controls(audience: &str) -> Vec<Control> {
    let control = |key, label: &str, kind, opening| Control {
        key,
        label: label.into(),
        group: "",
        kind,
        opening,
    };
    let choice = |key, label, choices: &'static [Choice]| {
        control(key, label, ControlKind::Choice(choices), Setting::Choice(choices[0].0))
    };
    let leeway = Setting::Seconds(Policy::DEFAULT_LEEWAY);
    vec![
        choice("signature", "Signature", SIGNATURE),
        choice("algorithms", "Algorithms", ALGORITHMS),
        choice("keys", "Verification keys", KEYS),
        control(
            "audience",
            &format!("Require audience = {audience}"),
            ControlKind::Flag,
            Setting::Flag(true),
        ),
        control("leeway", "Clock leeway", ControlKind::Seconds(MAX_LEEWAY), leeway),
    ]
}

impl Scenario {
    /// The receiver's policy when the panel holds `settings`.
    pub fn policy(&self, settings: &Settings) -> Policy {
        Policy {
            verify_signature: !settings.is("signature", "decode"),
            algorithms: match settings.is("algorithms", "header") {
                true => Algorithms::Header,
                false => Algorithms::Only(ALLOW_LIST.to_vec()),
            },
            keys: if settings.is("keys", "jku") { KeySource::Jku } else { KeySource::Pinned },
            audience: match settings.flag("audience") {
                true => Expected::only(&self.audience),
                false => Expected::Waived,
            },
            leeway: settings.seconds("leeway"),
            ..Policy::new(&self.issuer, &self.audience).authenticity_only()
        }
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
