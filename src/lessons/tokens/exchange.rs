//! Who says what to whom when a token is presented.

use super::scenario::Made;
use super::{Case, Scenario, policy};
use crate::evidence::Status;
use crate::lessons::{Exchange, NOW, Row, Settings};
use crate::receiver::{KeySource, Policy, Step};
use crate::words::shortened;

const ISSUER: &str = "Issuer";
const CALLER: &str = "Caller";
const AGENT: &str = "Agent";
const KEY_HOST: &str = "jku host";

/// How a token of the cast came to its caller.
pub(super) fn origin(made: &Made) -> Exchange {
    let mut exchange = Exchange::default();
    match made {
        Made::ByIssuer | Made::Edited(_) => exchange.say(ISSUER, CALLER, "A signed token"),
        Made::SelfSigned => exchange.note(CALLER, "Signs a token with its own key"),
        Made::Unsigned => exchange.note(CALLER, "Writes a token with no signature"),
    }
    if matches!(made, Made::Edited(_)) {
        exchange.note(CALLER, "Edits the claims, keeps the signature");
    }
    exchange
}

/// How the reader came by their own token.
pub(super) fn forgery(is_copy: bool) -> Exchange {
    let mut exchange = Exchange::default();
    exchange.note(CALLER, if is_copy { "Copies a token" } else { "Forges a token" });
    exchange
}

/// Continues `exchange` with the call, the agent's checks and its answer.
pub(super) fn present(
    mut exchange: Exchange,
    case: &Case,
    scenario: &Scenario,
    settings: &Settings,
    row: &Row,
) -> Exchange {
    let policy = scenario.policy(settings);
    exchange.say(CALLER, AGENT, "A request, with the token");
    if let Some(url) = followed_jku(case, &policy) {
        exchange.say(AGENT, KEY_HOST, &format!("GET {}", shortened(url)));
        let has_key = case.facts.decide(&policy, NOW as f64).status(Step::Key) == Status::Passed;
        let answer = if has_key { "A key of the caller's choosing" } else { "No usable key" };
        exchange.say(KEY_HOST, AGENT, answer);
    }
    let missed = case.facts.decide(&strict(scenario), NOW as f64).failed_step();
    exchange.check(AGENT, &row.checks, row, missed.map(Step::name));
    exchange.say(AGENT, CALLER, if row.accepted() { "Accepted" } else { "401 Unauthorized" });
    // No check can stop a copy of a good token, so there it is the answer that goes wrong.
    exchange.decide(row);
    exchange
}

/// The URL that the receiver takes its keys from, if it gets as far as looking for one there.
fn followed_jku<'a>(case: &'a Case, policy: &Policy) -> Option<&'a str> {
    let decision = case.facts.decide(policy, NOW as f64);
    let looks = decision.status(Step::Key) != Status::Skipped
        && !matches!(decision.failed_step(), Some(Step::Format | Step::Algorithm));
    case.facts.header()?.text("jku").filter(|_| looks && policy.keys == KeySource::Jku)
}

/// Every control at its safe value, and no leeway.
fn strict(scenario: &Scenario) -> Policy {
    let safe = Settings::opening(policy::panel(&scenario.audience).controls());
    let mut policy = scenario.policy(&safe);
    policy.leeway = 0;
    policy
}
