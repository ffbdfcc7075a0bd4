//! What is worth mending, although it lets nobody in.

use super::{Cause, Finding, Severity};
use crate::card::Scheme;
use crate::probe::answer::{Answer, Refusal};
use crate::probe::observed::{CardSeen, Intruder, Observed, Source, Visit};

/// Seconds of clock difference that can move a case across the edge of the leeway.
const TELLING_SKEW: i64 = 3;

pub(super) fn warnings(observed: &Observed) -> Vec<Finding> {
    let warning = |cause: Cause, message: String, fix| cause.as_a(Severity::Warning, message, fix);
    let mut found = Vec::new();
    let tried = || observed.visits.iter().flat_map(|visit| &visit.doors);
    let anonymous = || tried().filter_map(|tried| tried.answer_to(Intruder::Anonymous));
    if let CardSeen::Read { requirements, .. } = &observed.card {
        let admits_anyone = requirements.iter().any(|one| one.schemes.is_empty());
        let takes_bearer = requirements.iter().any(|one| one.schemes.contains(&Scheme::Bearer));
        let is_open = anonymous().any(Answer::is_entry);
        let is_guarded = observed.visits.iter().any(Visit::is_guarded);
        let disagreement = match (requirements.is_empty(), admits_anyone) {
            (true, _) if is_guarded => {
                Some("The Card declares no security, yet the agent requires a credential.")
            }
            (true, _) if is_open => Some("The Card declares no security, and none is enforced."),
            (_, true) if is_guarded => {
                Some("The Card admits anonymous callers, yet the agent refuses them.")
            }
            (false, false) if is_open => {
                Some("The Card declares a credential that is not enforced at every door.")
            }
            (false, false) if !takes_bearer && observed.visits.iter().any(Visit::is_welcoming) => {
                Some("The Card requires no bearer token, yet one alone gets in.")
            }
            _ => None,
        };
        let fix = "Make the Card's securitySchemes and requirements say what the guard enforces.";
        found
            .extend(disagreement.map(|message| warning(Cause::CardDisagrees, message.into(), fix)));
    }
    let is_silent = |answer: &Answer| matches!(answer, Answer::Refused(Refusal { status: 401, is_http: true, challenge }) if !challenge.is_present);
    if anonymous().any(is_silent) {
        let message = "A 401 has no WWW-Authenticate header, so a client cannot tell what to send.";
        found.push(warning(
            Cause::NoChallenge,
            message.into(),
            "Add WWW-Authenticate: Bearer (RFC 6750 §3).",
        ));
    }
    if observed.skew.abs() >= TELLING_SKEW && observed.source == Source::TestKeys {
        let (seconds, side) =
            (observed.skew.abs(), if observed.skew > 0 { "ahead of" } else { "behind" });
        let message = format!(
            "The agent's clock is about {seconds} s {side} this one, which can change Q2 and Q6."
        );
        found.push(warning(Cause::ClockSkew, message, "Synchronise the two clocks."));
    }
    if observed.started_work {
        let message =
            "The agent took a message to an unknown task as a new one, so it may have done work.";
        found.push(warning(
            Cause::WorkStarted,
            message.into(),
            "Answer it with \"task not found\", as A2A 1.0 requires.",
        ));
    }
    found
}
