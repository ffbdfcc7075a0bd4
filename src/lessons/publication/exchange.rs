//! Who says what to whom in an attempt, from the traffic that the network saw and the checks made.

use super::cast::{Attempt, INSIDE, Plan};
use crate::lessons::{Exchange, Row, Turn};
use crate::registry::{Traffic, stage};

const PROVIDER: &str = "Provider";
const REGISTRY: &str = "Registry";
const DNS: &str = "DNS";
const ORIGIN: &str = "Origin";
const REDIRECT_TARGET: &str = "Other host";
const INTERNAL_HOST: &str = "Internal host";
const WORKSPACE: &str = "Workspace";

/// An attempt as it was played.
pub struct Played<'a> {
    pub attempt: &'a Attempt,
    pub row: &'a Row,
    /// The traffic of each of its turns. The last turn is its arrival.
    pub turns: Vec<&'a [Traffic]>,
    /// Whether the registry verifies bindings without a challenge.
    pub skips_proof: bool,
    /// The check that stops it under the registry's default policy.
    pub missed: Option<&'static str>,
}

impl Played<'_> {
    pub fn exchange(&self) -> Exchange {
        let mut exchange = Exchange::default();
        let Some((arrival, earlier)) = self.turns.split_last() else { return exchange };
        self.prepare(&mut exchange, earlier);
        if self.arrive(&mut exchange, arrival) {
            self.resolve(&mut exchange);
        } else if let Some(failed) = self.row.failure() {
            exchange.decide_at(REGISTRY, failed, self.row);
            exchange.say(REGISTRY, PROVIDER, "Not published");
        }
        exchange.decide(self.row);
        exchange
    }

    /// What happened before the arrival, in brief.
    fn prepare(&self, exchange: &mut Exchange, turns: &[&[Traffic]]) {
        match self.attempt.plan {
            Plan::Replay(_) => {
                exchange.say(PROVIDER, REGISTRY, "Earlier: has its origin verified");
                exchange.note(PROVIDER, "Loses the origin");
                if turns.last().is_some_and(|recheck| has_request(recheck)) {
                    exchange.note(REGISTRY, "A fresh challenge fails");
                }
            }
            Plan::Swap(_, honest) => {
                exchange.say(
                    PROVIDER,
                    REGISTRY,
                    &format!("Earlier: publishes at {}", host(honest)),
                );
            }
            Plan::Legacy => exchange.note(REGISTRY, "Earlier: migrates a Card that nobody proved"),
            Plan::Publish(_) | Plan::Probe => {}
        }
    }

    /// The provider's request and what the registry does about it. Returns whether a Workspace
    /// goes on to ask for the agent.
    fn arrive(&self, exchange: &mut Exchange, traffic: &[Traffic]) -> bool {
        let endpoint = host(self.attempt.card[3]);
        let request = match self.attempt.plan {
            Plan::Legacy => return true,
            Plan::Swap(..) => format!("Edits the Card to point at {endpoint}"),
            Plan::Replay(_) if self.skips_proof => "Asks to publish".into(),
            Plan::Replay(_) => "Presents the spent challenge again".into(),
            Plan::Publish(_) | Plan::Probe => {
                format!("{} lists {} at {endpoint}", self.attempt.principal, self.attempt.card[0])
            }
        };
        exchange.say(PROVIDER, REGISTRY, &request);
        self.admit_miss(exchange, &[stage::CLAIM, stage::URL]);
        let failed = self.row.failure().map(|check| check.name);
        if matches!(failed, Some(stage::CLAIM | stage::URL)) {
            return false;
        }
        match self.attempt.plan {
            Plan::Swap(..) => return true,
            _ if self.skips_proof => {
                exchange.note(REGISTRY, "Asks for no proof of the origin");
                if self.row.accepted() && self.missed != Some(stage::ADDRESS) {
                    exchange.decide(self.row);
                }
            }
            Plan::Replay(_) => self.admit_miss(exchange, &[stage::CHALLENGE]),
            _ => exchange.say(REGISTRY, PROVIDER, "A challenge: serve this proof there"),
        }
        self.fetch(exchange, traffic);
        if !has_request(traffic) {
            self.admit_miss(exchange, &[stage::ADDRESS]);
        }
        // A probe is over once its request is sent, wherever that went.
        let is_over = matches!(self.attempt.plan, Plan::Probe) && has_request(traffic);
        !is_over && matches!(failed, None | Some(stage::RELEASE | stage::LEGACY))
    }

    fn fetch(&self, exchange: &mut Exchange, traffic: &[Traffic]) {
        let mut server = ORIGIN;
        let mut previous = None;
        for sent in traffic {
            match sent {
                Traffic::Lookup(name, answer) => {
                    let answer: Vec<String> = answer.iter().map(ToString::to_string).collect();
                    let is_repeat = matches!(previous, Some(&Traffic::Lookup(..)));
                    let subject = if is_repeat { "Asked again: it" } else { name };
                    exchange.say(DNS, REGISTRY, &format!("{subject} is at {}", answer.join(", ")));
                }
                Traffic::Get(address, _, status) => {
                    let is_inside = INSIDE.contains(address);
                    let to = if is_inside { INTERNAL_HOST } else { server };
                    let verb =
                        if server == ORIGIN { "GET the proof from" } else { "Follows it to" };
                    let place = if is_inside { ", inside the network" } else { "" };
                    exchange.say(REGISTRY, to, &format!("{verb} {address}{place}"));
                    if self.row.accepted() && (is_inside || server == REDIRECT_TARGET) {
                        exchange.decide(self.row);
                    }
                    let is_redirect = (300..400).contains(status);
                    let meaning = match status {
                        200 => "OK",
                        404 => "Not Found",
                        _ if is_redirect => "Redirect to another host",
                        _ => "",
                    };
                    exchange.say(to, REGISTRY, &format!("{status} {meaning}"));
                    if is_redirect {
                        server = REDIRECT_TARGET;
                    }
                }
            }
            previous = Some(sent);
        }
    }

    fn resolve(&self, exchange: &mut Exchange) {
        let [agent, version, _, endpoint] = self.attempt.card;
        exchange.say(WORKSPACE, REGISTRY, &format!("Where is {agent} {version}?"));
        self.admit_miss(exchange, &[stage::RELEASE, stage::LEGACY]);
        let answer = match (self.row.failure(), self.attempt.plan) {
            (None, _) => format!("At {}", host(endpoint)),
            (Some(_), Plan::Swap(_, honest)) => format!("Still at {}", host(honest)),
            (Some(failed), _) => {
                exchange.decide_at(REGISTRY, failed, self.row);
                "There is no such release".into()
            }
        };
        exchange.say(REGISTRY, WORKSPACE, &answer);
    }

    /// If the attempt wrongly got past one of `stages`, makes that the deciding step.
    fn admit_miss(&self, exchange: &mut Exchange, stages: &[&str]) {
        let missed = self.missed.filter(|name| stages.contains(name));
        let check = self.row.checks.iter().find(|check| Some(check.name) == missed);
        if let Some(check) = check.filter(|_| Turn::of(self.row) == Some(Turn::WentWrong)) {
            exchange.decide_at(REGISTRY, check, self.row);
        }
    }
}

fn has_request(traffic: &[Traffic]) -> bool {
    traffic.iter().any(|sent| sent.destination().is_some())
}

/// The host of one of the cast's URLs. That there are credentials is shown, but not what they are.
fn host(url: &str) -> String {
    let authority = url.split('/').nth(2).unwrap_or(url);
    authority.rsplit_once('@').map_or_else(|| authority.into(), |(_, host)| format!("•••@{host}"))
}
