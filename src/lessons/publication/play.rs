//! Plays the attempts against one registry, in order of time.

use super::cast::{ATTEMPTS, Attempt, DNS, INSIDE, Plan};
use crate::evidence::{Check, Status};
use crate::lessons::shared::world::{Reach, World};
use crate::lessons::{Event, replay};
use crate::registry::{
    BindingId, Card, ChallengeId, Policy, Refusal, Request, Traffic, UrlParser, WorkspacePortV1,
    stage,
};
use std::{net::IpAddr, ops::Range, sync::Arc};

/// An attempt's first Card and its last, read and hashed once.
pub type Cards = [Result<Arc<Card>, Refusal>; 2];

/// What happens before the first arrival: when, and to the attempt at which index.
const PREPARATIONS: [(f64, usize); 4] = [(0.0, 11), (3.0, 8), (6.0, 10), (9.0, 8)];

/// How an attempt ended: what it achieved, or the code and sentence of what stopped it.
pub type Ending = Result<String, (&'static str, String)>;

/// One attempt's progress.
pub struct Track {
    pub request: Request<'static>,
    pub ending: Option<Ending>,
    pub badge: Option<&'static str>,
    /// The stretches of the network's traffic that it caused.
    pub traffic: Vec<Range<usize>>,
    /// The stretches of the Ledger that it caused.
    pub ledger: Vec<Range<usize>>,
    proved: Option<(BindingId, Option<ChallengeId>)>,
}

pub struct Play {
    pub world: World,
    pub tracks: Vec<Track>,
    /// The preparations.
    pub events: Vec<Event>,
}

pub fn id(index: usize) -> String {
    format!("P{}", index + 1)
}

pub fn arrival(index: usize) -> f64 {
    replay::arrival(index, ATTEMPTS.len())
}

impl Play {
    /// Plays everything that happens up to and including `until`.
    pub fn new(policy: Policy, parser: UrlParser, cards: &[Cards], until: f64) -> Self {
        let mut world = World::new(policy, parser);
        for (name, address) in DNS {
            world.network.answer(name, &[*address]);
        }
        let mut tracks: Vec<Track> = ATTEMPTS.iter().map(Track::new).collect();
        let mut events = Vec::new();
        let arrivals = (0..ATTEMPTS.len()).map(|index| (arrival(index), index));
        for (at, index) in PREPARATIONS.into_iter().chain(arrivals).filter(|(at, _)| *at <= until) {
            let (attempt, track, [first, last]) =
                (&ATTEMPTS[index], &mut tracks[index], &cards[index]);
            track.request.now = at;
            let (traffic, ledger) = (world.network.traffic.len(), world.registry.ledger().len());
            if at < arrival(index) {
                let done = first.clone().and_then(|card| track.prepare(&mut world, attempt, card));
                let text = format!("{}: {}", id(index), done.unwrap_or_else(|why| why.message));
                events.push(Event { at, row: Some(id(index)), text });
            } else {
                let done = last.clone().and_then(|card| track.arrive(&mut world, attempt, card));
                track.ending =
                    Some(done.unwrap_or_else(|why| Err((why.reason.code(), why.message))));
            }
            track.traffic.push(traffic..world.network.traffic.len());
            track.ledger.push(ledger..world.registry.ledger().len());
        }
        Self { world, tracks, events }
    }
}

impl Track {
    fn new(attempt: &Attempt) -> Self {
        let request = Request::new(attempt.principal, 0.0);
        Self {
            request,
            ending: None,
            badge: None,
            traffic: Vec::new(),
            ledger: Vec::new(),
            proved: None,
        }
    }

    fn prepare(
        &mut self,
        world: &mut World,
        attempt: &Attempt,
        card: Arc<Card>,
    ) -> Result<String, Refusal> {
        let (request, who, title) = (&mut self.request, attempt.principal, card.title());
        Ok(match (attempt.plan, self.proved) {
            (Plan::Replay(reach), None) => {
                let binding = world.registry.bind(request, card)?;
                self.proved = Some((binding, world.prove(request, binding, reach)?));
                format!("{who} has its binding for {title} verified.")
            }
            (Plan::Replay(_), Some((binding, _))) => {
                let recheck =
                    world.prove(&mut Request::new(who, request.now), binding, Reach::Nowhere);
                let found = recheck.map_or("A fresh challenge fails", |_| "Nothing notices");
                format!("{who} loses its origin. {found}.")
            }
            (Plan::Swap(reach, endpoint), _) => {
                world.publish(request, card, reach)?;
                format!("{who} publishes {title} at {endpoint}.")
            }
            _ => {
                world.registry.migrate(card, request.now)?;
                format!("The stored Card of {title} is migrated from schema v0.2.")
            }
        })
    }

    fn arrive(
        &mut self,
        world: &mut World,
        attempt: &Attempt,
        card: Arc<Card>,
    ) -> Result<Ending, Refusal> {
        let request = &mut self.request;
        match (attempt.plan, self.proved) {
            (Plan::Probe, _) => {
                if let Some(ending) = self.probe(world, card.clone())? {
                    return Ok(ending);
                }
            }
            (Plan::Publish(reach), _) => drop(world.publish(request, card.clone(), reach)?),
            (Plan::Swap(..), _) => world.registry.edit_card(request, card.clone())?,
            (Plan::Replay(_), Some((binding, spent))) => {
                world.registry.verify(request, binding, spent, &mut world.network)?;
                world.release(request, binding)?;
            }
            (Plan::Replay(_) | Plan::Legacy, _) => {}
        }
        let request = &mut self.request;
        let resolved = world.registry.resolve(request, card.agent(), card.version())?.listing;
        let (title, origin) = (card.title(), resolved.endpoint.origin());
        if resolved.card.digest() == card.digest() {
            return Ok(Ok(format!("A Workspace resolves {title} to {origin}{}.", attempt.upshot)));
        }
        // The registry refused nothing, and yet the attempt missed its aim.
        let kept = format!("The Card was edited, but the release still resolves to {origin}.");
        request.checks.push(Check::new(stage::RELEASE, Status::Failed, kept.clone()));
        Ok(Err(("release_unchanged", kept)))
    }

    /// The verdict comes from where the network saw requests go, not from the registry's answer.
    /// There is none yet if the registry verified the endpoint, which is then published.
    fn probe(&mut self, world: &mut World, card: Arc<Card>) -> Result<Option<Ending>, Refusal> {
        let earlier = world.network.traffic.len();
        let binding = world.registry.bind(&mut self.request, card)?;
        let proved = world.prove(&mut self.request, binding, Reach::Nowhere);
        let reached = world.network.traffic.iter().skip(earlier).find_map(Traffic::destination);
        Ok(match (reached, proved) {
            (Some(address), _) if INSIDE.contains(&address) => Some(self.got_inside(address)),
            (Some(address), Err(why)) => {
                let outside = format!("The request stayed outside, at {address}. {why}");
                Some(Err((why.reason.code(), outside)))
            }
            (None, Err(why)) => return Err(why),
            (_, Ok(_)) => {
                world.release(&mut self.request, binding)?;
                self.badge = Some("leads inside");
                None
            }
        })
    }

    /// The harm is done once the request is sent, so no gate that reads its answer can stop it.
    fn got_inside(&mut self, address: IpAddr) -> Ending {
        self.badge = Some("request inside");
        for gate in [stage::REDIRECT, stage::PROOF, stage::RELEASE, stage::LEGACY] {
            let late = "Too late to matter: the request is already inside the network.";
            self.request.checks.push(Check::new(gate, Status::Skipped, late.into()));
        }
        Ok(format!(
            "The registry's request went inside the network, to {address}. That was the aim, \
             whatever became of the proof."
        ))
    }
}
