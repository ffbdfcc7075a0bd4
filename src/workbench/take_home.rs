//! What a reader has chosen under "Take it home".

use crate::export::{SafePolicy, Target};
use crate::json::Json;

/// The reader's choices, and how their test kit is coming along.
#[derive(Clone, Debug, PartialEq)]
pub struct TakeHome {
    /// Where the exported code finds the pinned JWKS.
    pub jwks: String,
    /// The SDK or library that it is written for.
    pub target: Target,
    /// The latest kit, and the policy that it was for.
    kit: Option<(SafePolicy, KitStatus)>,
}

/// How a test kit is coming along.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KitStatus {
    /// Its keys and tokens are being made.
    Working,
    /// It was saved.
    Saved {
        /// Whether its JWKS holds a shared secret.
        holds_secret: bool,
    },
    /// It could not be made or saved; holds why.
    Failed(String),
}

impl Default for TakeHome {
    fn default() -> Self {
        Self { jwks: "jwks.json".into(), target: Target::default(), kit: None }
    }
}

impl TakeHome {
    /// The name that a kit is saved under.
    pub const KIT_FILE: &str = "trust-lab-kit.json";

    /// Notes that a kit for `policy` is begun, unless one is under way.
    pub fn begin_kit(&mut self, policy: &SafePolicy) -> bool {
        let is_free = !matches!(self.kit, Some((_, KitStatus::Working)));
        if is_free {
            self.kit = Some((policy.clone(), KitStatus::Working));
        }
        is_free
    }

    /// Notes how that kit ended.
    pub fn end_kit(&mut self, status: KitStatus) {
        self.kit = self.kit.take().map(|(policy, _)| (policy, status));
    }

    /// What to say of the kit. Nothing once the policy is another, for which that kit proves nothing.
    pub fn kit_sentence(&self, policy: &SafePolicy) -> String {
        let current = self.kit.as_ref().filter(|(made_for, _)| made_for == policy);
        current.map(|(_, status)| status.sentence()).unwrap_or_default()
    }
}

impl KitStatus {
    /// The status of `kit` once it is saved.
    pub fn saved(kit: &Json) -> Self {
        let keys = kit.get("jwks").and_then(|jwks| jwks.get("keys")).map(Json::items);
        Self::Saved {
            holds_secret: keys.unwrap_or_default().iter().any(|key| key.get("k").is_some()),
        }
    }

    /// The status in words.
    pub fn sentence(&self) -> String {
        let file = TakeHome::KIT_FILE;
        match self {
            Self::Working => "Making fresh keys…".into(),
            Self::Saved { holds_secret: false } => {
                format!("Saved {file}. Its private keys are gone.")
            }
            Self::Saved { holds_secret: true } => {
                format!("Saved {file}. It holds a test secret, so never use that in production.")
            }
            Self::Failed(why) => why.clone(),
        }
    }
}
