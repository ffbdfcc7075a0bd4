//! The phrases that several kinds of finding share.

use super::{Cause, Finding, Severity};
use crate::probe::answer::{Answer, Unclear};
use crate::probe::door::Door;
use crate::probe::observed::Visit;
use crate::words::listed;

/// The chosen interfaces, by their binding alone where all its versions are chosen.
pub(super) fn interfaces_in_words(visits: &[&Visit], is_chosen: impl Fn(&Visit) -> bool) -> String {
    let mut names: Vec<String> = Vec::new();
    for visit in visits.iter().filter(|visit| is_chosen(visit)) {
        let binding = visit.interface.binding;
        let is_whole =
            visits.iter().all(|other| other.interface.binding != binding || is_chosen(other));
        let name = if is_whole { binding.name().into() } else { visit.interface.to_string() };
        if !names.contains(&name) {
            names.push(name);
        }
    }
    listed(&names, "and")
}

pub(super) fn doors_in_words(visit: &Visit, doors: &[Door]) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let mut names: Vec<String> =
        doors.iter().take(MOST_NAMED).map(|door| visit.interface.spell(*door)).collect();
    if let more @ 1.. = doors.len().saturating_sub(MOST_NAMED) {
        names.push(format!("{more} more"));
    }
    (!doors.is_empty()).then(|| format!("{}: {}", visit.place(), listed(&names, "and")))
}

pub(super) fn unclear(why: &Unclear) -> Finding {
    let message = format!("A request got {why}, which neither admits nor refuses it.");
    Cause::UnclearAnswer.as_a(Severity::Undecided, message, why.fix())
}

pub(super) fn neither(answer: &Answer) -> Finding {
    let message = format!("A request got {answer}, which neither admits nor refuses it.");
    let fix =
        "Refuse with 401 or 403, and answer for an unknown task with A2A's own \"task not found\".";
    Cause::UnclearAnswer.as_a(Severity::Undecided, message, fix)
}
