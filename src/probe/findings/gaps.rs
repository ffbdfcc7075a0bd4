//! What the check set out to try, and could not. Also a task that leaks to a second caller.

use super::words::doors_in_words;
use super::{Cause, Finding, Severity};
use crate::probe::answer::Unclear;
use crate::probe::discover::MAX_INTERFACES;
use crate::probe::door::Door;
use crate::probe::observed::{CardSeen, Isolation, Observed, Reach, Stop, Visit};
use crate::words::quoted;

/// What kept the check from part of the agent.
pub(super) fn of_reach(observed: &Observed) -> Vec<Finding> {
    let undecided =
        |cause: Cause, message: String, fix: &str| cause.as_a(Severity::Undecided, message, fix);
    let (mut found, requests) = (Vec::new(), observed.requests);
    let stopped_at = observed.visits.last().map(Visit::place);
    let stop = observed.stop.as_ref().map(|stop| match stop {
        Stop::Lockout(answer) => undecided(
            Cause::Lockout,
            format!(
                "By request {requests} the agent answered differently to a request that it had \
                 already had ({answer}), as a rate limiter or lockout does."
            ),
            Unclear::Unconfirmed.fix(),
        ),
        Stop::Trouble(why) => {
            undecided(Cause::Unreachable, format!("Request {requests} got {why}."), why.fix())
        }
    });
    found.extend(
        stop.map(|finding| Finding { places: stopped_at.into_iter().collect(), ..finding }),
    );
    match &observed.card {
        CardSeen::Broken(error) => found.push(undecided(Cause::CardUnreadable, error.to_string(), "Serve it as valid JSON.")),
        CardSeen::NotAtNamedUrl if observed.stop.is_none() => found.push(undecided(
            Cause::CardUnreadable,
            "No Agent Card is served at that URL.".into(),
            "Give the Card's final URL, since no redirect is followed, or give the agent's endpoint.",
        )),
        _ => {}
    }
    for binding in &observed.plan.untried {
        let message =
            format!("The Card lists an interface that cannot be tried: {}.", quoted(binding));
        let name: String =
            binding.chars().filter(|c| c.is_ascii_alphanumeric() || "+-".contains(*c)).collect();
        let fix = format!(
            "Only JSON-RPC and HTTP+JSON are spoken here, in A2A 1.0 and 0.3, at an http or https \
             URL. Test it by other means, then pass --skip {name}."
        );
        found.push(undecided(Cause::InterfaceUntried, message, &fix));
    }
    if observed.plan.is_cut {
        let message = format!(
            "The Card has more interfaces than the limit of {MAX_INTERFACES}, counting both versions."
        );
        found.push(undecided(Cause::InterfaceUntried, message, "Check a Card that lists fewer."));
    }
    if observed.visits.is_empty() && found.is_empty() {
        found.push(undecided(
            Cause::InterfaceUntried,
            "No interface was tried.".into(),
            "Skip fewer bindings, or give the agent's endpoint.",
        ));
    }
    found
}

pub(super) fn of_isolation(observed: &Observed) -> Vec<Finding> {
    let untested =
        |message: String, fix| Cause::IsolationUntested.as_a(Severity::Undecided, message, fix);
    let tried = match &observed.isolation {
        Isolation::NotAsked | Isolation::NoTask(None) => return Vec::new(),
        Isolation::NeedsTwoCallers => {
            let fix = "Use test keys, or give --token-file twice, for two different users.";
            return vec![untested(
                "--message needs two callers, so no task was started.".into(),
                fix,
            )];
        }
        Isolation::NoTask(Some(answer)) => {
            let message = format!("The message started no task to look for: it got {answer}.");
            return vec![untested(
                message,
                "Give --message a text that the agent makes a task of.",
            )];
        }
        Isolation::Tried(tried) => tried,
    };
    let leaked = Cause::TaskLeaked.as_a(
        Severity::Failure,
        "One caller can read another's task.",
        "Hand each caller's identity to the SDK, and keep tasks by it. An exported guard does.",
    );
    let unknown = untested(
        "It is unknown whether a second caller can read the task: its owner cannot either, or \
         that caller is not let in."
            .into(),
        "Let both callers in, and keep a task until the check has ended.",
    );
    let finding = |(index, door, reach): &(usize, Door, Reach)| {
        let finding = match reach {
            Reach::Hidden => return None,
            Reach::Leaked => &leaked,
            Reach::Unknown => &unknown,
        };
        Some(finding.clone().at(doors_in_words(observed.visits.get(*index)?, &[*door])?))
    };
    tried.iter().filter_map(finding).collect()
}
