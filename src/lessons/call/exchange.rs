//! Who says what to whom in a call, through the Router or around it.

use super::cast::{Case, Route};
use crate::evidence::{Check, Status};
use crate::lessons::{Exchange, Row};

const WORKSPACE: &str = "Workspace";
const ROUTER: &str = "Router";
const REGISTRY: &str = "Registry";
const MALLORY: &str = "Mallory";
const AGENT: &str = "Agent";

/// The exchange behind `row`. `missed` names the check that stops it when every check is made.
pub fn exchange(case: &Case, row: &Row, missed: Option<&str>) -> Exchange {
    let mut exchange = Exchange::default();
    let Some((revocation, by_agent)) = row.checks.split_first() else { return exchange };
    let asked = format!("Call: {} for {}", case.asked.skill, case.asked.tenant);
    let answer = row.status_line();
    let sender = if case.route == Route::Router { ROUTER } else { MALLORY };
    match case.route {
        Route::Router => {
            exchange.say(WORKSPACE, ROUTER, &asked);
            ask_registry(&mut exchange, revocation, row, missed);
            if revocation.status == Status::Failed {
                exchange.say(ROUTER, WORKSPACE, answer);
                return exchange;
            }
            let grant = case.granted;
            exchange
                .note(ROUTER, &format!("Signs a credential: {} for {}", grant.skill, grant.tenant));
        }
        Route::Forged => {
            exchange.note(ROUTER, "Is never asked");
            exchange.note(MALLORY, "Signs a credential with her own key");
        }
        Route::Captured => {
            exchange.note(ROUTER, "Signs a credential for another call");
            exchange.note(MALLORY, "Gets hold of a copy");
        }
    }
    exchange.say(sender, AGENT, &format!("{asked}, with the credential"));
    exchange.check(AGENT, by_agent, row, missed);
    exchange.say(AGENT, sender, answer);
    exchange.decide(row);
    if case.route == Route::Router {
        exchange.say(ROUTER, WORKSPACE, answer);
    }
    exchange
}

fn ask_registry(exchange: &mut Exchange, revocation: &Check, row: &Row, missed: Option<&str>) {
    if revocation.status != Status::Skipped {
        exchange.say(ROUTER, REGISTRY, "Is the release still published?");
        let is_published = revocation.status == Status::Passed;
        exchange.say(REGISTRY, ROUTER, if is_published { "Yes" } else { "No, it is revoked" });
    }
    if revocation.status != Status::Passed {
        exchange.check(ROUTER, std::slice::from_ref(revocation), row, missed);
    }
}
