//! Minting a scenario's tokens with fictional keys. The keys are public: never pin them.

use super::scenario::{Made, Request, Scenario};
use super::{Case, Tokens, World};
use crate::jose::{Algorithm, Draft, Making, SigningError, SigningKey, base64url};
use crate::json::Json;

/// Where the self-signer serves its keys, in the in-memory web.
pub(super) const STRANGER_JKU: &str = "https://keys.stranger.example/jwks.json";

/// Fixed, because searching for RSA primes takes seconds.
const PRIMES: &str = include_str!("fictional_primes.json");

/// A fictional party's key.
pub(super) struct Signer {
    pub id: String,
    pub key: SigningKey,
}

impl Signer {
    pub fn id(party: &str, algorithm: Algorithm) -> String {
        format!("{party}-{}-1", if algorithm == Algorithm::ES256 { "ec" } else { "rsa" })
    }

    /// The key of `party`, `issuer` or `stranger`, for RS256 or ES256.
    pub fn of(party: &str, algorithm: Algorithm) -> Result<Self, SigningError> {
        let id = Self::id(party, algorithm);
        if algorithm == Algorithm::ES256 {
            let key = SigningKey::p256(&SigningKey::fictional_seed(party))?;
            return Ok(Self { id, key });
        }
        let primes = Json::parse(PRIMES).map_err(|_| SigningError)?;
        let prime = |index: usize| {
            let text = primes.get(party)?.items().get(index)?.as_str()?;
            base64url::decode(text).ok()
        };
        let (p, q) = prime(0).zip(prime(1)).ok_or(SigningError)?;
        Ok(Self { id, key: SigningKey::rsa(&p, &q)? })
    }
}

/// A scenario being minted, one request a step, so that a page can breathe between steps.
pub struct Minting {
    scenario: Scenario,
    issuer: Vec<Signer>,
    stranger: Vec<Signer>,
    world: World,
    cases: Vec<Case>,
}

impl Minting {
    /// Makes the keys that the scenario needs.
    pub fn new(scenario: Scenario) -> Result<Self, String> {
        let signers = |party, self_signed: bool| {
            let mut signers = vec![Signer::of(party, Algorithm::ES256)?];
            let needs_rsa = |request: &Request| {
                request.algorithm == Algorithm::RS256
                    && matches!(request.made, Made::SelfSigned) == self_signed
            };
            if scenario.requests.iter().any(needs_rsa) {
                signers.insert(0, Signer::of(party, Algorithm::RS256)?);
            }
            Ok::<_, SigningError>(signers)
        };
        let (issuer, stranger) = (signers("issuer", false)?, signers("stranger", true)?);
        let world = World::new(jwks(&issuer), jwks(&stranger))?;
        Ok(Self { scenario, issuer, stranger, world, cases: Vec::new() })
    }

    /// How many tokens are minted, and how many there will be.
    pub fn progress(&self) -> (usize, usize) {
        (self.cases.len(), self.scenario.requests.len())
    }

    /// Mints and verifies the next token. Returns whether there was one.
    pub fn step(&mut self) -> Result<bool, String> {
        let Some(request) = self.scenario.requests.get(self.cases.len()) else { return Ok(false) };
        self.cases.push(self.world.examine(self.mint(request)?));
        Ok(true)
    }

    /// Mints what is left, and gives the experiment without an article.
    pub fn finish(mut self) -> Result<Tokens, String> {
        while self.step()? {}
        Ok(Tokens::new(self.scenario, self.world, self.cases))
    }

    fn mint(&self, request: &Request) -> Result<String, SigningError> {
        let party =
            if matches!(request.made, Made::SelfSigned) { &self.stranger } else { &self.issuer };
        let signer = party.iter().find(|signer| signer.key.algorithm() == request.algorithm);
        let Signer { id, key } = signer.ok_or(SigningError)?;
        Draft { key, key_id: id, typ: "JWT", claims: &request.claims }.make(match &request.made {
            Made::ByIssuer => Making::Signed,
            Made::SelfSigned => Making::WithJku(STRANGER_JKU),
            Made::Edited(edited) => Making::Edited(edited),
            Made::Unsigned => Making::Unsigned,
        })
    }
}

fn jwks(signers: &[Signer]) -> Json {
    let keys = signers.iter().map(|signer| signer.key.public_jwk(&signer.id)).collect();
    Json::object(vec![("keys", keys)])
}
