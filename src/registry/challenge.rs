//! Proving control of an origin, by serving a secret from it once.

use super::endpoint::Finding;
use super::fetch::Fetcher;
use super::{
    BindingId, BindingState, Challenge, ChallengeId, Network, Reason, Refusal, Registry, Request,
    Response, stage,
};
use crate::words::decimal;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

/// How long a challenge lasts, in seconds.
pub const CHALLENGE_SECONDS: f64 = 300.0;

/// What the provider is told, once. It has no `Debug`, so that it cannot drift into a log.
pub struct IssuedChallenge {
    /// The challenge.
    pub id: ChallengeId,
    /// Where to serve the proof.
    pub url: String,
    /// What to serve. The registry keeps only its hash.
    pub proof: String,
}

impl Registry {
    /// Issues a challenge for a binding. `random` must come from a cryptographic generator.
    pub fn issue_challenge(
        &mut self,
        request: &mut Request,
        binding: BindingId,
        random: [u8; 32],
    ) -> Result<IssuedChallenge, Refusal> {
        let listing = self.own_binding(request, binding)?.listing;
        let id = ChallengeId(self.challenges.len());
        let proof = base16ct::lower::encode_string(&random);
        let proof_hash = Sha256::digest(&proof).into();
        let expires = request.now + CHALLENGE_SECONDS;
        self.challenges.push(Challenge { id, binding, expires, spent: false, proof_hash });
        self.record(request.now, id.to_string(), format!("issued for {binding}"));
        Ok(IssuedChallenge { id, url: listing.endpoint.challenge_url(&id.to_string()), proof })
    }

    /// Uses up `challenge`, fetches its proof, and marks the binding verified or failed.
    /// A challenge that is missing, spent or expired leaves the binding as it was.
    pub fn verify(
        &mut self,
        request: &mut Request,
        binding: BindingId,
        challenge: Option<ChallengeId>,
        network: &mut dyn Network,
    ) -> Result<(), Refusal> {
        let listing = self.own_binding(request, binding)?.listing;
        let challenge = match self.policy.skip_proof {
            true => None,
            false => Some(self.spend(request, binding, challenge)?),
        };
        let mut fetcher = Fetcher { policy: &self.policy, parser: self.parser, network };
        let endpoint = &listing.endpoint;
        let outcome = match challenge {
            Some(challenge) => fetcher
                .get(request, endpoint, &endpoint.challenge_url(&challenge.id.to_string()))
                .and_then(|(response, origin)| {
                    request.check(stage::PROOF, check_proof(&challenge, &response, &origin))
                }),
            None => fetcher.destination(request, endpoint).map(|_| {
                request.skip(stage::PROOF, "The policy asks for no proof.".into());
            }),
        };
        let (state, cause) = match &outcome {
            Ok(()) => (BindingState::Verified, String::new()),
            Err(refusal) => (BindingState::Failed, format!(": {}", refusal.reason.code())),
        };
        self.set_binding(request.now, binding, state, &cause);
        outcome
    }

    /// Marks the challenge spent before anything is fetched, so that no outcome leaves it usable.
    fn spend(
        &mut self,
        request: &mut Request,
        binding: BindingId,
        id: Option<ChallengeId>,
    ) -> Result<Challenge, Refusal> {
        let found = id.and_then(|id| self.challenges.get_mut(id.0));
        let Some(stored) = found.filter(|challenge| challenge.binding == binding) else {
            return Err(request.missing(stage::CHALLENGE, &format!("such challenge for {binding}")));
        };
        let challenge = stored.clone();
        stored.spent = true;
        let (id, left) = (challenge.id, challenge.expires - request.now);
        let text = if challenge.spent { "presented again" } else { "spent" };
        self.record(request.now, id.to_string(), text.into());
        let (seconds, live) = (decimal(left.abs()), left > 0.0);
        let finding = match (challenge.spent, live) {
            (true, true) if self.policy.reuse_challenges => {
                let reused =
                    format!("The challenge ({id}) is spent, but good for {seconds} s more.");
                request.skip(stage::CHALLENGE, reused);
                return Ok(challenge);
            }
            (true, _) => Err(Reason::ChallengeSpent.because(format!(
                "The challenge ({id}) has been used, and is good for one attempt."
            ))),
            (false, false) => Err(Reason::ChallengeExpired
                .because(format!("The challenge ({id}) expired {seconds} s ago."))),
            (false, true) => Ok(format!("The challenge ({id}) is unused, with {seconds} s left.")),
        };
        request.check(stage::CHALLENGE, finding).map(|()| challenge)
    }
}

/// The body is never quoted: it may be the proof, or a page from inside the network.
fn check_proof(challenge: &Challenge, response: &Response, origin: &str) -> Finding {
    if response.status != 200 {
        let status = format!("{origin} answered {}, not 200 with the proof.", response.status);
        return Err(Reason::ProofMissing.because(status));
    }
    match Sha256::digest(&response.body).as_slice().ct_eq(&challenge.proof_hash).into() {
        true => Ok(format!("{origin} served the proof.")),
        false => Err(Reason::ProofMismatch.because(format!(
            "{origin} answered with something other than the proof. Even a final newline counts."
        ))),
    }
}
