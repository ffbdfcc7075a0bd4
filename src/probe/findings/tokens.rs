//! Tokens that an interface decided wrongly.

use super::words::{interfaces_in_words, neither, unclear};
use super::{Cause, Finding, Severity};
use crate::export::{Flaw, MintedCase};
use crate::probe::answer::{Answer, Refusal, Unclear};
use crate::probe::observed::{Intruder, Observed, Source, Visit};
use crate::words::listed;

/// Whether the valid token got in, and whether there is an agent at all.
pub(super) fn of_welcome(observed: &Observed, visit: &Visit) -> Option<Finding> {
    let is_expected = visit.interface.is_declared || !observed.visits.iter().any(Visit::is_live);
    let no_agent = |what: String| {
        let fix = "Give the agent's endpoint, its base URL, or its Card's URL.";
        Some(Cause::NoAgent.as_a(Severity::Undecided, what, fix).at(visit.place()))
    };
    let is_guessed = !visit.interface.is_declared && observed.has_card();
    let first_answer = visit.doors.first().and_then(|tried| tried.answer_to(Intruder::Anonymous));
    match (&visit.welcome, first_answer) {
        _ if !is_expected || is_guessed || visit.is_welcoming() => None,
        (Some(answer @ Answer::Refused(refusal)), _) if observed.stop.is_none() => {
            Some(valid_refused(observed.source, answer, refusal).at(visit.place()))
        }
        _ if !visit.is_complete => None,
        (Some(Answer::Unclear(why)), _) => Some(unclear(why).at(visit.place())),
        (Some(answer), _) => {
            no_agent(format!("The valid token reached no agent: it got {answer}."))
        }
        (None, _) if visit.is_live() => None,
        (None, _) if visit.is_guarded() && observed.has_card() => None,
        (None, _) if visit.is_guarded() => no_agent(
            "Every request was refused, but with no Card and no valid token nothing shows that \
             this is an A2A agent."
                .into(),
        ),
        (None, Some(Answer::Unclear(_))) | (None, None) => None,
        (None, Some(answer)) => no_agent(format!("No A2A agent answers: a request got {answer}.")),
    }
}

fn valid_refused(source: Source, answer: &Answer, refusal: &Refusal) -> Finding {
    let message =
        format!("The valid token was refused ({answer}), so the other refusals prove nothing.");
    let (severity, fix) = match (source, refusal.status) {
        (Source::RealToken, _) => (
            Severity::Undecided,
            "Get a fresh access token for this agent. trust-lab verify shows what is wrong with this one.",
        ),
        (_, 403) => (
            Severity::Undecided,
            "Give the scopes and claims that the agent requires, with --scope and --claim. Check \
             too that it pins the test JWKS.",
        ),
        _ => (
            Severity::Failure,
            "Pin the test JWKS, allow its algorithms, and use the same issuer and audience. Add \
             what else the agent requires with --scope and --claim.",
        ),
    };
    Cause::ValidTokenRefused.as_a(severity, message, fix)
}

pub(super) fn of_cases(observed: &Observed, visit: &Visit) -> Vec<Finding> {
    let at_door = visit.doors.iter().find(|tried| Some(tried.door) == visit.case_door);
    let takes = |intruder| {
        at_door.and_then(|tried| tried.answer_to(intruder)).is_some_and(Answer::is_entry)
    };
    // The door's own finding already says that it takes these.
    let is_explained = |case: &MintedCase| {
        takes(Intruder::Malformed) || takes(Intruder::Forger) && case.flaw == Some(Flaw::Edited)
    };
    let mut groups: Vec<(Finding, Vec<&str>)> = Vec::new();
    for (case, answer) in &visit.cases {
        let finding = match (&case.flaw, answer) {
            (Some(flaw), Answer::Entered(_)) if !is_explained(case) => {
                let over = interfaces_in_words(&observed.reported_visits(), |other| {
                    other.accepts_alike(flaw)
                });
                let message = format!("{} gets in over {over}.", flaw.subject());
                Cause::BadTokenAccepted.as_a(
                    Severity::Failure,
                    message,
                    flaw.shared_fix().unwrap_or(&case.fix),
                )
            }
            (None, Answer::Refused(_)) if visit.is_welcoming() => {
                let message = format!("A good token was refused. {}", case.why);
                Cause::GoodTokenRefused.as_a(Severity::Failure, message, &case.fix)
            }
            (_, Answer::Unclear(why)) if *why != Unclear::Unconfirmed => unclear(why),
            (_, Answer::NotServed { .. }) if visit.is_welcoming() => neither(answer),
            _ => continue,
        };
        match groups.iter_mut().find(|(old, _)| old.message == finding.message) {
            Some((_, ids)) => ids.push(&case.id),
            None => groups.push((finding, vec![&case.id])),
        }
    }
    let door = visit.case_door.map(|door| visit.interface.spell(door)).unwrap_or_default();
    let place = |ids: &[&str]| format!("{}: {door} with {}", visit.place(), listed(ids, "and"));
    groups.into_iter().map(|(finding, ids)| finding.at(place(&ids))).collect()
}

impl Visit {
    fn accepts_alike(&self, flaw: &Flaw) -> bool {
        let is_alike = |case: &MintedCase| {
            case.flaw.as_ref().is_some_and(|own| own.subject() == flaw.subject())
        };
        self.cases.iter().any(|(case, answer)| answer.is_entry() && is_alike(case))
    }
}

impl Flaw {
    /// The token with this flaw, to start a sentence. Flaws that have one fix share it.
    fn subject(&self) -> &'static str {
        match self {
            Self::Expired => "An expired token",
            Self::NoExpiry => "A token that never expires",
            Self::NotYetValid => "A token that is not yet valid",
            Self::OtherAudience | Self::NoAudience => "A token that is not for this audience",
            Self::OtherIssuer => "A token from another issuer",
            Self::OwnJku | Self::OwnJwk => "A token that its sender signed",
            Self::Edited => "A token with a wrong signature",
            Self::Unsigned => "An unsigned token",
            Self::OtherKind(_) => "Another kind of token, such as an ID token,",
            Self::BoundToKey | Self::BoundToCertificate => {
                "A token that is bound to a key, without its proof,"
            }
            Self::MissingScope(_) | Self::NoScope => "A token without a required scope",
        }
    }

    /// The one fix for flaws whose cases each have their own.
    fn shared_fix(&self) -> Option<&'static str> {
        matches!(self, Self::OtherKind(_)).then_some(
            "Refuse a token that says it is another kind, by its header's typ or by the claims \
             token_use, typ, at_hash, c_hash or events.",
        )
    }
}
