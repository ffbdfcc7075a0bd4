//! The test kit: good and bad tokens for a reader's own policy, with the decision that each is due.

mod arguments;
mod cases;
mod keys;

pub use arguments::{test_keys, test_kit};
pub use keys::{KeyMaker, TestKeys};

use crate::jose::Algorithm;
use crate::json::Json;

/// How many seconds a case keeps from the edge of the leeway, where libraries and clocks differ.
const MARGIN: i64 = 3;

/// The policy that a kit tests, and the instant at which it does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KitSettings {
    /// The trusted issuer.
    pub issuer: String,
    /// The receiver's name.
    pub audience: String,
    /// The allowed algorithms. The kit signs with ES256, RS256, EdDSA and Ed25519 among them.
    pub algorithms: Vec<Algorithm>,
    /// The seconds that the receiver should forgive.
    pub leeway: u32,
    /// The receiver's clock, in Unix seconds.
    pub now: i64,
}

/// Makes a kit in steps short enough for a page to stay responsive between them.
pub struct KitMaker {
    settings: KitSettings,
    keys: Keys,
    minted: Vec<Json>,
}

enum Keys {
    Pending(Box<KeyMaker>),
    Made(Box<TestKeys>),
}

impl KitMaker {
    /// A kit with keys of its own, which are dropped with it. `seed` must be fresh and random.
    pub fn new(settings: KitSettings, seed: [u8; 32]) -> Result<Self, String> {
        let maker = KeyMaker::new(&settings.algorithms, seed)?;
        Self::start(settings, Keys::Pending(Box::new(maker)))
    }

    /// A kit signed with keys that an agent has already pinned.
    pub fn with_keys(settings: KitSettings, keys: TestKeys) -> Result<Self, String> {
        let unlisted = keys.algorithms().into_iter().find(|one| !settings.algorithms.contains(one));
        if let Some(algorithm) = unlisted {
            return Err(format!("The keys sign with {}, which is not listed.", algorithm.name()));
        }
        Self::start(settings, Keys::Made(Box::new(keys)))
    }

    fn start(settings: KitSettings, keys: Keys) -> Result<Self, String> {
        if settings.issuer.trim().is_empty() || settings.audience.trim().is_empty() {
            return Err("The test kit needs an issuer and an audience.".into());
        }
        Ok(Self { settings, keys, minted: Vec::new() })
    }

    /// Tests one prime, makes one key or signs one token. Gives the kit once it is complete.
    pub fn step(&mut self) -> Result<Option<Json>, String> {
        match &mut self.keys {
            Keys::Pending(maker) => {
                if let Some(keys) = maker.step() {
                    self.keys = Keys::Made(Box::new(keys));
                }
            }
            Keys::Made(keys) => match cases::all(keys).get(self.minted.len()) {
                Some((id, case)) => self.minted.push(case.mint(id, &self.settings, keys)?),
                None => return Ok(Some(kit(&self.settings, keys, self.minted.clone()))),
            },
        }
        Ok(None)
    }

    /// Takes every remaining step at once.
    pub fn finish(mut self) -> Result<Json, String> {
        loop {
            if let Some(kit) = self.step()? {
                return Ok(kit);
            }
        }
    }
}

fn kit(settings: &KitSettings, keys: &TestKeys, cases: Vec<Json>) -> Json {
    let signed = keys.algorithms();
    let mut notes = vec![Json::from(
        "Trust in jku was not tested: Q4's jku names a reserved .invalid host, so an agent that \
         would fetch it refuses Q4 too.",
    )];
    let mut untested = settings.algorithms.clone();
    untested.retain(|algorithm| !signed.contains(algorithm));
    if !untested.is_empty() {
        notes.push(format!("No case is signed with {}.", Algorithm::list(&untested, "or")).into());
    }
    Json::object(vec![
        ("issuer", settings.issuer.as_str().into()),
        ("audience", settings.audience.as_str().into()),
        ("algorithms", signed.iter().map(|algorithm| algorithm.name().into()).collect()),
        ("leeway", settings.leeway.into()),
        ("now", settings.now.into()),
        ("margin", MARGIN.into()),
        ("jwks", keys.jwks()),
        ("cases", Json::Array(cases)),
        ("notes", Json::Array(notes)),
    ])
}
