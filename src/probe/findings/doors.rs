//! Doors that let an intruder in, or gave no clear answer.

use super::words::{doors_in_words, interfaces_in_words, neither, unclear};
use super::{Cause, Finding, Severity};
use crate::probe::answer::{Answer, Unclear};
use crate::probe::door::Door;
use crate::probe::observed::{Intruder, Observed, State, Tried, Visit};
use crate::probe::operation::Operation;

fn hole(tried: &Tried) -> Option<Cause> {
    let checks_others = tried.answer_to(Intruder::Malformed).is_some_and(Answer::is_refusal);
    Some(match tried.state() {
        State::Open(Intruder::Anonymous) if checks_others => Cause::CredentialOptional,
        State::Open(Intruder::Anonymous) => Cause::Unguarded,
        State::Open(Intruder::Malformed | Intruder::MadeUpKey) => Cause::AnyCredential,
        State::Open(Intruder::Forger) => Cause::ForgeryAccepted,
        _ => return None,
    })
}

pub(super) fn open_doors(observed: &Observed) -> Vec<Finding> {
    const HOLES: [(Cause, &str, &str); 4] = [
        (
            Cause::Unguarded,
            "without a token",
            "Put one guard in front of the whole server, which denies every path and method but \
             the public Card. An exported guard does.",
        ),
        (
            Cause::CredentialOptional,
            "without a token",
            "A token is verified only if one is sent. Answer 401 to a request that has none.",
        ),
        (
            Cause::AnyCredential,
            "with any made-up credential",
            "Verify the credential, not only that it is there.",
        ),
        (
            Cause::ForgeryAccepted,
            "with a forged token",
            "Verify the signature before reading any claim.",
        ),
    ];
    let finding = |(cause, how, fix): (Cause, &str, &str)| {
        let open = |visit: &Visit| -> Vec<Door> {
            visit
                .doors
                .iter()
                .filter(|tried| hole(tried) == Some(cause))
                .map(|tried| tried.door)
                .collect()
        };
        let is_open =
            |visit: &Visit, operation| open(visit).iter().any(|door| door.operation == operation);
        let visits = observed.reported_visits();
        let worst = Operation::ALL
            .into_iter()
            .find(|one| visits.iter().any(|visit| is_open(visit, *one)))?;
        let over = interfaces_in_words(&visits, |visit| is_open(visit, worst));
        let message = format!("Anyone can {} over {over} {how}.", worst.names().ability);
        let places =
            visits.iter().filter_map(|visit| doors_in_words(visit, &open(visit))).collect();
        Some(Finding { places, ..cause.as_a(Severity::Failure, message, fix) })
    };
    HOLES.into_iter().filter_map(finding).collect()
}

pub(super) fn unclear_doors(observed: &Observed, visit: &Visit) -> Vec<Finding> {
    let mut groups: Vec<(&Answer, Vec<Door>)> = Vec::new();
    for tried in visit.doors.iter().filter(|tried| !tried.door.is_alias) {
        // Every agent serves these, so "not served" may be its answer about the unknown task.
        let is_required = tried.door.operation.is_required()
            && visit.interface.is_declared
            && (visit.is_guarded() || visit.is_live());
        let answers = || tried.intruders.iter().map(|(_, answer)| answer);
        let answer = match (tried.state(), answers().find(|answer| answer.is_not_served())) {
            (State::Unclear(Answer::Unclear(Unclear::Unconfirmed)), _)
                if observed.stop.is_some() =>
            {
                continue;
            }
            (State::Unclear(answer), _) => answer,
            (State::NotServed, Some(answer)) if is_required => answer,
            _ => continue,
        };
        match groups.iter_mut().find(|(old, _)| *old == answer) {
            Some((_, doors)) => doors.push(tried.door),
            None => groups.push((answer, vec![tried.door])),
        }
    }
    let finding = |(answer, doors): (&Answer, Vec<Door>)| {
        let finding =
            if let Answer::Unclear(why) = answer { unclear(why) } else { neither(answer) };
        Some(finding.at(doors_in_words(visit, &doors)?))
    };
    groups.into_iter().filter_map(finding).collect()
}
