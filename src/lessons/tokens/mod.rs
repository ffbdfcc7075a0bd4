//! The token lesson: one receiver, a cast of requests, and the policy that decides them.

mod exchange;
mod forge;
mod map;
mod mint;
mod policy;
mod samples;
mod scenario;

pub use forge::{Forge, Seal};
pub use map::{MapRow, Stretch};
pub use mint::Minting;
pub use policy::{ALLOW_LIST, MAX_LEEWAY};
pub use samples::samples;
pub use scenario::Scenario;

use super::{
    Block, Event, Exchange, Goal, Lesson, NOW, Outline, Row, Run, Settings, replay, token_detail,
};
use crate::jose::{KeySet, Suite};
use crate::json::Json;
use crate::receiver::{Facts, Policy, Step};
use crate::urls::UrlParser;
use crate::words::quoted;
use scenario::Made;

/// The id of this lesson, which alone takes a scenario.
pub const ID: &str = "tokens";

/// The built-in cast, in the format of an author's own scenario.
pub const SCENARIO: &str = include_str!("scenario.json");
/// [`SCENARIO`] minted ahead of time, since RSA signing would delay the page. A test compares them.
const MINTED: &str = include_str!("minted.json");

const GOALS: [Goal; 4] = [
    Goal { text: "Keep out the token minted for billing", met: |run| !run.accepts("Q3") },
    Goal { text: "Get all eight decisions right", met: |run| run.metrics().holds() },
    Goal { text: "Find the leeway that shuts out an honest caller", met: |run| !run.accepts("Q6") },
    Goal {
        text: "Let a forgery in with signatures still verified",
        met: |run| (run.accepts("Q4") || run.accepts("Q7")) && !run.accepts("Q5"),
    },
];

/// The token lesson, for the built-in cast or an author's own.
pub struct Tokens {
    outline: Outline,
    scenario: Scenario,
    world: World,
    cases: Vec<Case>,
}

/// The keys that the receiver pins, and those that the in-memory web serves.
struct World {
    jwks: Json,
    stranger_jwks: Json,
    pinned: KeySet,
    web: [(String, KeySet); 1],
}

/// A token with its facts.
#[derive(Clone, Debug)]
struct Case {
    token: String,
    facts: Facts,
}

impl World {
    fn new(jwks: Json, stranger_jwks: Json) -> Result<Self, String> {
        let read = |jwks| KeySet::from_json(jwks).map_err(|error| error.to_string());
        let web = [(mint::STRANGER_JKU.into(), read(&stranger_jwks)?)];
        Ok(Self { pinned: read(&jwks)?, web, jwks, stranger_jwks })
    }

    fn examine(&self, token: String) -> Case {
        self.examine_in(Suite::ALL, token)
    }

    fn examine_in(&self, suite: Suite, token: String) -> Case {
        Case {
            facts: Facts::gather_in(suite, &token, Ok(&self.pinned)).following_jku(&self.web),
            token,
        }
    }
}

impl Case {
    fn row(&self, policy: &Policy, index: usize, label: &str, legitimate: bool, at: f64) -> Row {
        let decision = self.facts.decide(policy, NOW as f64);
        Row {
            id: id(index),
            label: label.into(),
            legitimate,
            at,
            reason: decision.reason(),
            message: decision.message(),
            checks: Step::AUTHENTICITY.map(|step| decision.check(step)).into(),
            badge: None,
            status: None,
            extra: vec![("token", self.token.as_str().into())],
        }
    }
}

fn id(index: usize) -> String {
    format!("Q{}", index + 1)
}

pub(crate) fn open(_: UrlParser) -> Result<Tokens, String> {
    Tokens::built_in()
}

/// Refuses a scenario for any other lesson than this one.
pub fn check_takes_scenario(lesson: &str) -> Result<(), String> {
    match lesson {
        ID => Ok(()),
        _ => Err(format!("A scenario needs the lesson {ID}, not {}.", quoted(lesson))),
    }
}

impl Tokens {
    /// The lesson with its own cast and article.
    pub fn built_in() -> Result<Self, String> {
        let minted = Json::parse(MINTED).map_err(|error| error.to_string())?;
        let part = |name| minted.get(name).cloned().unwrap_or_default();
        let world = World::new(part("jwks"), part("strangerJwks"))?;
        let examine = |token: &Json| {
            world.examine_in(Suite::COMMON, token.as_str().unwrap_or_default().into())
        };
        let cases = part("tokens").items().iter().map(examine).collect();
        let mut lesson = Self::new(Scenario::read(SCENARIO)?, world, cases);
        lesson.outline.title = "Agent identity: trust and audience boundaries".into();
        lesson.outline.article = include_str!(concat!(env!("OUT_DIR"), "/tokens.html"));
        lesson.outline.goals = &GOALS;
        Ok(lesson)
    }

    /// The experiment for the text of a scenario file. See [`Minting`] to do it in steps.
    pub fn from_scenario(text: &str) -> Result<Self, String> {
        Minting::new(Scenario::read(text)?)?.finish()
    }

    /// A token, annotated and ready for the workbench.
    fn token_blocks(&self, case: &Case) -> Vec<Block> {
        let mut blocks = token_detail(&case.token, &case.facts, NOW as f64);
        blocks.push(Block::Sample(super::Specimen::Token(super::Sample {
            token: case.token.clone(),
            keys: self.world.jwks.pretty(),
            issuer: self.scenario.issuer.clone(),
            audience: self.scenario.audience.clone(),
            scope: "",
        })));
        blocks
    }

    fn new(scenario: Scenario, world: World, cases: Vec<Case>) -> Self {
        let outline = Outline {
            id: ID,
            title: format!("Whom does {} trust?", scenario.receiver),
            topic: "Agent2Agent (A2A) identity, inbound token policy",
            article: "",
            noun: "token",
            controls: scenario.panel.controls().to_vec(),
            goals: &[Goal { text: "Get every decision right", met: |run| run.metrics().holds() }],
        };
        Self { outline, scenario, world, cases }
    }

    /// The cast.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The keys and tokens, in the form that the built-in ones are stored in.
    pub fn minted(&self) -> Json {
        Json::object(vec![
            ("jwks", self.world.jwks.clone()),
            ("strangerJwks", self.world.stranger_jwks.clone()),
            ("tokens", self.cases.iter().map(|case| case.token.as_str().into()).collect()),
        ])
    }

    /// The issuer's public keys.
    pub fn jwks(&self) -> &Json {
        &self.world.jwks
    }

    /// The compact token of the request at `index`.
    pub fn token(&self, index: usize) -> &str {
        self.cases.get(index).map_or("", |case| &case.token)
    }

    /// The requests that need leeway, with their seconds from now: past `exp`, or to a future `nbf`.
    pub fn out_of_time(&self) -> Vec<(String, f64)> {
        let offset = |(index, case): (usize, &Case)| {
            let lifetime = case.facts.lifetime()?;
            let expired = Some(lifetime.expires).filter(|end| *end <= NOW as f64);
            let instant = expired.or(lifetime.not_before.filter(|start| *start > NOW as f64))?;
            Some((id(index), instant - NOW as f64))
        };
        self.cases.iter().enumerate().filter_map(offset).collect()
    }
}

impl Lesson for Tokens {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn run(&self, settings: &Settings) -> Run {
        let policy = self.scenario.policy(settings);
        let mut rows = Vec::with_capacity(self.cases.len());
        for (index, (case, request)) in self.cases.iter().zip(&self.scenario.requests).enumerate() {
            let at = replay::arrival(index, self.cases.len());
            rows.push(case.row(&policy, index, &request.label, request.legitimate, at));
        }
        Run {
            gates: policy::gates(&policy),
            events: Event::of_rows(&rows),
            rows,
            idle: self.scenario.panel.idle(&policy),
            extra: vec![("jwks", self.world.jwks.clone()), ("now", NOW.into())],
        }
    }

    fn exchange(&self, settings: &Settings, index: usize, row: &Row) -> Exchange {
        let Some((case, request)) = self.cases.get(index).zip(self.scenario.requests.get(index))
        else {
            return Exchange::default();
        };
        exchange::present(exchange::origin(&request.made), case, &self.scenario, settings, row)
    }

    fn detail(&self, _: &Settings, index: usize) -> Vec<Block> {
        let Some((case, request)) = self.cases.get(index).zip(self.scenario.requests.get(index))
        else {
            return Vec::new();
        };
        let mut blocks = self.token_blocks(case);
        if let Made::Edited(sent) = &request.made {
            blocks.extend(super::edits("issuer", &request.claims, sent));
        }
        blocks.push(Block::Keys(
            "Fictional, so never pin it: the issuer's JWKS".into(),
            self.world.jwks.to_string(),
        ));
        blocks
    }
}
