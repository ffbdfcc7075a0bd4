//! From what the check saw to what is wrong, or could not be told. One finding a cause.

mod caveats;
mod doors;
mod finding;
mod gaps;
mod tokens;
mod warnings;
mod words;

pub(super) use caveats::{not_tested, notes};
pub use finding::{Cause, Finding, Severity};

use super::observed::Observed;
use doors::{open_doors, unclear_doors};
use gaps::{of_isolation, of_reach};
use tokens::{of_cases, of_welcome};
use warnings::warnings;

/// Every finding, the gravest first.
pub(super) fn findings(observed: &Observed) -> Vec<Finding> {
    let mut all = open_doors(observed);
    for visit in observed.reported_visits() {
        all.extend(of_welcome(observed, visit));
        all.extend(of_cases(observed, visit));
        all.extend(unclear_doors(observed, visit));
    }
    all.extend(of_reach(observed));
    all.extend(of_isolation(observed));
    all.extend(warnings(observed));

    let mut merged: Vec<Finding> = Vec::new();
    for finding in all {
        match merged.iter_mut().find(|old| old.message == finding.message) {
            Some(old) => old.places.extend(finding.places),
            None => merged.push(finding),
        }
    }
    merged.sort_by_key(|finding| (finding.severity, finding.cause));
    merged
}
