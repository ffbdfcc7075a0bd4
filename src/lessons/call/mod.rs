//! The lesson `call`: nine calls from Workspaces, through a Router or around it, to one agent.

mod agent;
mod cast;
mod exchange;
mod outline;
mod router;

use super::shared::records::records;
use super::shared::world::{Reach, World, card, public};
use super::{
    Block, Event, Exchange, Field, Gate, Lesson, NOW, Outline, Panel, Row, Run, Setting, Settings,
    replay, token_detail,
};
use crate::evidence::{Check, Status};
use crate::jose::{KeySet, Suite};
use crate::json::Json;
use crate::receiver::Facts;
use crate::registry::{
    Card, Policy, Refusal, Registry, Release, Request, RouterPortV1, UrlParser, WorkspacePortV1,
};
use agent::{Agent, Answer, Refused};
use cast::{CASES, Case, NEXT, OLD, ORIGIN, RELEASES, REVOKED_AT, Route};
use outline::Checks;
use router::Router;
use std::sync::Arc;

const WITHDRAWN: Answer = Answer { status: 403, by: "router", badge: "403 router" };
/// How long before the agent's clock each credential was minted, in seconds.
const AGE: i64 = 10;

/// The lesson `call`.
pub struct Call {
    outline: Outline,
    panel: Panel<Checks>,
    /// The registry before and after the revocation.
    registries: [Registry; 2],
    /// The releases as the Workspaces pinned them.
    pinned: Vec<Release>,
    jwks: Json,
    credentials: Vec<(String, Facts)>,
}

pub(crate) fn open(parser: UrlParser) -> Result<Call, String> {
    Call::new(parser)
}

impl Call {
    /// Publishes and pins the releases, then mints and verifies each credential, once.
    /// Fails only if `parser` cannot read the lesson's own URLs.
    pub fn new(parser: UrlParser) -> Result<Self, String> {
        let (registries, pinned) = publish(parser).map_err(|refusal| refusal.message)?;
        let (router, forger) = (Router::new("router"), Router::new("mallory"));
        let jwks = router.jwks();
        let keys = KeySet::from_json(&jwks).map_err(|error| error.to_string())?;
        let mut credentials = Vec::new();
        for case in &CASES {
            let signer = if case.route == Route::Forged { &forger } else { &router };
            let token = signer.mint(&pinned[case.release], case.granted, case.jti, NOW - AGE)?;
            let facts = Facts::gather_in(Suite::ED25519, &token, Ok(&keys));
            credentials.push((token, facts));
        }
        let panel = outline::panel();
        Ok(Self { outline: outline::outline(&panel), panel, registries, pinned, jwks, credentials })
    }

    fn registry(&self, at: f64) -> &Registry {
        &self.registries[usize::from(at >= REVOKED_AT)]
    }

    /// The Router's part: it asks the registry whether the pinned release is still published.
    fn route(
        &self,
        made: Checks,
        case: &Case,
        at: f64,
        checks: &mut Vec<Check>,
    ) -> Result<(), Refused> {
        let check = |status, evidence| Check::new("revocation", status, evidence);
        let answer = self.registry(at).authenticate(self.pinned[case.release].id);
        checks.push(match (case.route, made.revocation, answer) {
            (Route::Router, true, Ok(release)) => {
                check(Status::Passed, format!("The release ({}) is still published.", release.id))
            }
            (Route::Router, true, Err(refusal)) => {
                checks.push(refusal.to_check("revocation"));
                return Err((refusal.reason.code(), WITHDRAWN));
            }
            (Route::Router, false, Ok(_)) => {
                check(Status::Skipped, "The Router does not ask.".into())
            }
            (Route::Router, false, Err(missed)) => {
                check(Status::Skipped, format!("Not checked. {missed}"))
            }
            _ => check(Status::Skipped, "The call did not go through the Router.".into()),
        });
        Ok(())
    }

    fn row(&self, made: Checks, agent: &mut Agent, index: usize, gates: &[Gate]) -> Row {
        let (case, (token, facts)) = (&CASES[index], &self.credentials[index]);
        let at = replay::arrival(index, CASES.len());
        let mut checks = Vec::new();
        let refused = self
            .route(made, case, at, &mut checks)
            .and_then(|()| agent.receive(facts, case.asked, NOW as f64, &mut checks))
            .err();
        let failed = checks.iter().find(|check| check.status == Status::Failed);
        let message = failed.map(|check| check.evidence.clone()).unwrap_or_else(|| {
            format!("The agent runs {} on the data of {}.", case.asked.skill, case.asked.tenant)
        });
        for gate in gates.iter().skip(checks.len()) {
            let unreached = "An earlier check ended the call.".into();
            checks.push(Check::new(gate.name, Status::Skipped, unreached));
        }
        let answer = refused.map(|(_, answer)| answer);
        Row {
            id: format!("C{}", index + 1),
            label: case.label.into(),
            legitimate: case.legitimate,
            at,
            reason: refused.map(|(reason, _)| reason),
            message,
            checks,
            badge: answer.map(|answer| answer.badge),
            status: Some(answer.map_or(200, |answer| answer.status)),
            extra: vec![
                ("refusedBy", answer.map(|answer| answer.by).into()),
                ("token", token.as_str().into()),
            ],
        }
    }
}

/// Acme publishes under the default policy, Workspaces pin, and later Acme revokes one release.
fn publish(parser: UrlParser) -> Result<([Registry; 2], Vec<Release>), Refusal> {
    let mut world = World::new(Policy::default(), parser);
    for name in ["translate.acme.example", "eu.acme.example"] {
        world.network.answer(name, &[public(10)]);
    }
    let mut request = Request::new("acme", 0.0);
    let mut pinned = Vec::new();
    for [agent, version, endpoint] in RELEASES {
        let card = Arc::new(Card::read(card("0.3", agent, version, "acme", endpoint))?);
        world.publish(&mut request, card, Reach::Origin(public(10)))?;
        pinned.push(world.registry.resolve(&mut request, agent, version)?);
    }
    let before = world.registry.clone();
    world.registry.revoke(&mut Request::new("acme", REVOKED_AT), pinned[OLD].id)?;
    Ok(([before, world.registry], pinned))
}

impl Lesson for Call {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn run(&self, settings: &Settings) -> Run {
        let made = self.panel.apply(settings, Checks::default());
        let gates = outline::gates(made);
        let mut agent = Agent::new(made, ORIGIN, &self.pinned[..NEXT]);
        let row = |index| self.row(made, &mut agent, index, &gates);
        let rows: Vec<Row> = (0..CASES.len()).map(row).collect();
        let published =
            format!("Acme publishes {} releases, and Workspaces pin them.", RELEASES.len());
        let mut events = vec![Event { at: 0.0, row: None, text: published }];
        events.extend(rows.iter().map(Row::event));
        let text = format!("Acme revokes {}.", self.pinned[OLD].listing.card.title());
        let place = events.partition_point(|event| event.at < REVOKED_AT);
        events.insert(place, Event { at: REVOKED_AT, row: None, text });
        events.push(Event::outcome(&rows));
        let extra = vec![("jwks", self.jwks.clone()), ("now", NOW.into())];
        Run { gates, rows, events, idle: Vec::new(), extra }
    }

    fn detail(&self, settings: &Settings, index: usize) -> Vec<Block> {
        let Some((case, (token, facts))) = CASES.get(index).zip(self.credentials.get(index)) else {
            return Vec::new();
        };
        let message = vec![
            Field::new("to", ORIGIN, "The agent's origin."),
            Field::new("skill", case.asked.skill, "What the message asks the agent to do."),
            Field::new("tenant", case.asked.tenant, "Whose data that touches."),
        ];
        let mut blocks =
            vec![Block::Text(case.story.into()), Block::Fields("The call".into(), message)];
        let at = replay::arrival(index, CASES.len());
        if self
            .route(self.panel.apply(settings, Checks::default()), case, at, &mut Vec::new())
            .is_err()
        {
            let unsent = "The Router refuses, so the credential below is never sent.";
            blocks.push(Block::Text(unsent.into()));
        }
        blocks.extend(token_detail(token, facts, NOW as f64).into_iter().map(explained));
        blocks.push(Block::Sample(super::Specimen::Token(super::Sample {
            token: token.clone(),
            keys: self.jwks.pretty(),
            issuer: router::ISSUER.into(),
            audience: ORIGIN.into(),
            scope: "",
        })));
        blocks.push(Block::Keys("The Router's JWKS".into(), self.jwks.to_string()));
        blocks
    }

    fn exchange(&self, _: &Settings, index: usize, row: &Row) -> Exchange {
        let Some(case) = CASES.get(index) else { return Exchange::default() };
        let mut strict = self.outline.opening();
        for control in &self.outline.controls {
            strict.set(control, Setting::Flag(true));
        }
        let rows = self.run(&strict).rows;
        exchange::exchange(
            case,
            row,
            rows.get(index).and_then(Row::failure).map(|check| check.name),
        )
    }

    fn records(&self, _: &Settings, at: f64) -> Option<Vec<Block>> {
        Some(records(self.registry(at)))
    }
}

fn explained(mut block: Block) -> Block {
    if let Block::Fields(_, fields) = &mut block {
        for field in fields {
            if let Some(meaning) = router::meaning(&field.name) {
                field.note = meaning.into();
            }
        }
    }
    block
}
