//! The lesson `delegation`: eleven calls to one agent, most of them made for a person.

mod agent;
mod cast;
mod chain;
mod mint;
mod outline;

use super::{
    Block, Event, Exchange, Lesson, NOW, Outline, Panel, Row, Run, Sample, Settings, Specimen,
    replay, token_detail,
};
use crate::jose::KeySet;
use crate::json::Json;
use crate::urls::UrlParser;
use agent::{Agent, Call};
use cast::{CASES, PAY, PAYMENTS, REQUEST};
use mint::{ISSUER, Issuer};
use outline::Checks;

/// The lesson `delegation`.
pub struct Delegation {
    outline: Outline,
    panel: Panel<Checks>,
    jwks: Json,
    calls: Vec<Call>,
}

pub(crate) fn open(parser: UrlParser) -> Result<Delegation, String> {
    let issuer = Issuer::new();
    let jwks = issuer.jwks();
    let keys = KeySet::from_json(&jwks).map_err(|error| error.to_string())?;
    let mut calls = Vec::new();
    for case in &CASES {
        let token = issuer.mint(case)?;
        let proof = case.proof.map(|proving| proving.sign(&token)).transpose()?;
        calls.push(Call::new(token, proof, &keys, parser)?);
    }
    let panel = outline::panel();
    Ok(Delegation { outline: outline::outline(&panel), panel, jwks, calls })
}

impl Delegation {
    fn rows(&self, made: Checks) -> Vec<Row> {
        let mut agent = Agent::new(made);
        let mut rows = Vec::new();
        for (index, (case, call)) in CASES.iter().zip(&self.calls).enumerate() {
            let (id, at) = (format!("D{}", index + 1), replay::arrival(index, CASES.len()));
            let row =
                agent.receive(call).row(id, case.label, case.legitimate, at, acceptance(call));
            // RFC 6750 §3.1: 403 is for a good token that does not allow this.
            let status = match row.reason {
                None => 200,
                Some("insufficient_scope" | "actor_not_allowed") => 403,
                Some(_) => 401,
            };
            let proof = call.proof.as_ref().map(|sent| sent.text.as_str());
            let extra = vec![("token", call.token.as_str().into()), ("proof", proof.into())];
            rows.push(Row { status: Some(status), extra, ..row });
        }
        rows
    }
}

fn acceptance(call: &Call) -> String {
    let claims = call.facts.unverified_claims().cloned().unwrap_or_default();
    let subject = claims.text("sub").unwrap_or_default();
    match claims.get("act").and_then(|act| act.text("sub")) {
        Some(actor) => format!("The agent pays, and records that {actor} asked for {subject}."),
        None => format!("The agent pays, and records that {subject} asked."),
    }
}

impl Lesson for Delegation {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn run(&self, settings: &Settings) -> Run {
        let made = self.panel.apply(settings, Checks::SAFE);
        let rows = self.rows(made);
        Run {
            gates: outline::gates(made),
            events: Event::of_rows(&rows),
            rows,
            idle: self.panel.idle(&made),
            extra: vec![
                ("jwks", self.jwks.clone()),
                ("now", NOW.into()),
                ("method", REQUEST.0.into()),
                ("url", REQUEST.1.into()),
            ],
        }
    }

    fn detail(&self, _: &Settings, index: usize) -> Vec<Block> {
        let Some((case, call)) = CASES.get(index).zip(self.calls.get(index)) else {
            return Vec::new();
        };
        let credentials = match &call.proof {
            Some(sent) => format!("DPoP {}\nDPoP: {}", call.token, sent.text),
            None => format!("Bearer {}", call.token),
        };
        let request = format!("{} {}\nAuthorization: {credentials}", REQUEST.0, REQUEST.1);
        let mut blocks = vec![Block::Text(case.story.into())];
        blocks.extend(chain::hops(case.chain));
        blocks.push(chain::binding(call));
        blocks.extend(token_detail(&call.token, &call.facts, NOW as f64));
        blocks.extend([
            Block::Code("The request".into(), request.clone()),
            Block::Sample(Specimen::Token(Sample {
                token: request,
                keys: self.jwks.pretty(),
                issuer: ISSUER.into(),
                audience: PAYMENTS.id.into(),
                scope: PAY,
            })),
            Block::Keys(
                "Fictional, so never pin it: the issuer's JWKS".into(),
                self.jwks.to_string(),
            ),
        ]);
        blocks
    }

    fn exchange(&self, _: &Settings, index: usize, row: &Row) -> Exchange {
        let Some(case) = CASES.get(index) else { return Exchange::default() };
        let missed =
            self.rows(Checks::SAFE).get(index).and_then(Row::failure).map(|check| check.name);
        chain::exchange(case, row, missed)
    }
}
