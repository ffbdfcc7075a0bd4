//! The agent: the token lesson's receiver, and then the questions that a valid token leaves open.

use super::outline::Checks;
use super::router::{Grant, ISSUER};
use crate::evidence::{Check, Status};
use crate::json::Json;
use crate::lessons::shared::gauntlet::{Finding, judged};
use crate::receiver::{Decision, Expected, Facts, Policy, Step};
use crate::registry::Release;
use crate::words::quoted;

/// A refusal's code, and how it is answered.
pub type Refused = (&'static str, Answer);

/// Who refuses a call, and with which status.
#[derive(Clone, Copy)]
pub struct Answer {
    pub status: u32,
    pub by: &'static str,
    pub badge: &'static str,
}

/// The credential is no good here (RFC 6750 §3.1, `invalid_token`).
const UNAUTHENTICATED: Answer = Answer { status: 401, by: "agent", badge: "401 agent" };
/// The credential is good, and does not allow this (RFC 6750 §3.1, `insufficient_scope`).
const FORBIDDEN: Answer = Answer { status: 403, by: "agent", badge: "403 agent" };

pub struct Agent<'a> {
    made: Checks,
    policy: Policy,
    /// The releases that this deployment runs.
    runs: &'a [Release],
    /// The `jti` of each credential that has been spent. No credential expires within a lesson,
    /// so none is ever dropped.
    seen: Vec<String>,
}

impl<'a> Agent<'a> {
    pub fn new(made: Checks, origin: &str, runs: &'a [Release]) -> Self {
        let mut policy = Policy::new(ISSUER, origin).authenticity_only();
        policy.verify_signature = made.signature;
        if !made.audience {
            policy.audience = Expected::Waived;
        }
        Self { made, policy, runs, seen: Vec::new() }
    }

    /// Decides a call that asks for `asked`, adding each check up to the first that fails.
    pub fn receive(
        &mut self,
        credential: &Facts,
        asked: Grant,
        now: f64,
        checks: &mut Vec<Check>,
    ) -> Result<(), Refused> {
        let decision = credential.decide(&self.policy, now);
        checks.extend(three_gates(&decision));
        let Some(claims) = decision.claims().cloned() else {
            return Err((decision.reason().unwrap_or("malformed"), UNAUTHENTICATED));
        };
        let made = self.made;
        let mut apply = |name, is_made, finding: Finding, refused: Refused| {
            let check = judged(name, is_made, finding);
            let outcome = if check.status == Status::Failed { Err(refused) } else { Ok(()) };
            checks.push(check);
            outcome
        };
        apply(
            "release",
            made.release,
            self.check_release(&claims),
            ("wrong_release", UNAUTHENTICATED),
        )?;
        apply("replay", made.replay, self.spend(&claims), ("replayed", UNAUTHENTICATED))?;
        apply(
            "skill",
            made.skill,
            check_grant(&claims, "skill", asked.skill),
            ("skill_not_granted", FORBIDDEN),
        )?;
        apply(
            "tenant",
            made.tenant,
            check_grant(&claims, "tenant", asked.tenant),
            ("wrong_tenant", FORBIDDEN),
        )
    }

    fn check_release(&self, claims: &Json) -> Finding {
        let named = claims.text("release").unwrap_or_default();
        let matches = |release: &&Release| {
            named == release.id.to_string()
                && claims.text("cardDigest") == Some(release.listing.card.digest())
        };
        let subject = format!("The credential is for {}", quoted(named));
        match self.runs.iter().find(matches) {
            Some(release) => {
                Ok(format!("{subject}: {}, which runs here.", release.listing.card.title()))
            }
            None => Err(format!("{subject}, and no such release and Card digest run here.")),
        }
    }

    /// Only a credential that has passed the checks before this one is remembered, so that a
    /// forgery cannot use up the `jti` of a real one.
    fn spend(&mut self, claims: &Json) -> Finding {
        let jti = claims.text("jti").ok_or("The credential has no jti.")?;
        if self.seen.iter().any(|seen| seen == jti) {
            return Err(format!("The jti {} has been presented before.", quoted(jti)));
        }
        self.seen.push(jti.into());
        Ok(format!("The jti {} is new, and is now spent.", quoted(jti)))
    }
}

fn check_grant(claims: &Json, claim: &str, asked: &str) -> Finding {
    let granted = claims.text(claim).ok_or_else(|| format!("The credential names no {claim}."))?;
    let request = format!("The message is for the {claim} {}", quoted(asked));
    match granted == asked {
        true => Ok(format!("{request}, as granted.")),
        false => Err(format!("{request}, but the credential grants {}.", quoted(granted))),
    }
}

/// The receiver's checks as this lesson draws them. All that shows who signed is one gate.
fn three_gates(decision: &Decision) -> Vec<Check> {
    let has_own_gate = |step: &Step| matches!(step, Step::Time | Step::Audience);
    let origin = decision.failed_step().filter(|step| !has_own_gate(step));
    let origin = decision.check(origin.unwrap_or(Step::Signature));
    let signature = Check { name: Step::Signature.name(), ..origin };
    vec![signature, decision.check(Step::Time), decision.check(Step::Audience)]
}
