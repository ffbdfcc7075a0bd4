//! The lessons' fictional world: its clock, a registry on an in-memory network, and what a provider
//! does there.

use crate::json::Json;
use crate::registry::{
    BindingId, Card, ChallengeId, MemoryNetwork, Policy, Refusal, Registry, ReleaseId, Request,
    Response, UrlParser,
};
use sha2::{Digest, Sha256};
use std::net::{IpAddr, Ipv4Addr};
use std::sync::Arc;

/// Every receiver's clock, which never moves: 2027-01-01 12:00:00 UTC.
pub const NOW: i64 = 1_798_804_800;

/// A fictional host's address. The registry refuses the documentation blocks, so this one is
/// public in form. It is only ever a key in a table.
pub const fn public(host: u8) -> IpAddr {
    IpAddr::V4(Ipv4Addr::new(93, 184, 215, host))
}

/// A Card with the members that the registry reads, and no others.
pub fn card(schema: &str, agent: &str, version: &str, owner: &str, endpoint: &str) -> Json {
    Json::object(vec![
        ("schemaVersion", schema.into()),
        ("agentId", agent.into()),
        ("version", version.into()),
        ("owner", Json::object(vec![("id", owner.into())])),
        ("protocol", Json::object(vec![("endpoint", endpoint.into())])),
    ])
}

/// Where a provider is able to put a proof.
#[derive(Clone, Copy)]
pub enum Reach {
    /// Nowhere.
    Nowhere,
    /// At the challenge's URL, on the server at this address.
    Origin(IpAddr),
    /// Only at the third value, a URL on the server at the second. The origin, which is at the
    /// first, redirects there.
    Redirect(IpAddr, IpAddr, &'static str),
}

pub struct World {
    pub registry: Registry,
    pub network: MemoryNetwork,
}

impl World {
    pub fn new(policy: Policy, parser: UrlParser) -> Self {
        Self { registry: Registry::new(policy, parser), network: MemoryNetwork::default() }
    }

    /// Binds `card`, proves its origin, and publishes it.
    pub fn publish(
        &mut self,
        request: &mut Request,
        card: Arc<Card>,
        reach: Reach,
    ) -> Result<ReleaseId, Refusal> {
        let binding = self.registry.bind(request, card)?;
        self.prove(request, binding, reach)?;
        self.release(request, binding)
    }

    /// Takes a challenge if the policy has them, serves its proof, and asks to be verified.
    pub fn prove(
        &mut self,
        request: &mut Request,
        binding: BindingId,
        reach: Reach,
    ) -> Result<Option<ChallengeId>, Refusal> {
        let challenge = match self.registry.policy().skip_proof {
            true => None,
            false => Some(self.serve_proof(request, binding, reach)?),
        };
        self.registry.verify(request, binding, challenge, &mut self.network).map(|()| challenge)
    }

    pub fn release(
        &mut self,
        request: &mut Request,
        binding: BindingId,
    ) -> Result<ReleaseId, Refusal> {
        let release = self.registry.create_release(request, binding)?;
        self.registry.publish(request, release).map(|()| release)
    }

    fn serve_proof(
        &mut self,
        request: &mut Request,
        binding: BindingId,
        reach: Reach,
    ) -> Result<ChallengeId, Refusal> {
        // A lesson must come out the same every time, so its randomness is a counter's hash.
        let random = Sha256::digest(self.registry.challenges().len().to_string()).into();
        let issued = self.registry.issue_challenge(request, binding, random)?;
        let proof = Response::ok(&issued.proof);
        match reach {
            Reach::Nowhere => {}
            Reach::Origin(address) => self.network.serve(address, &issued.url, proof),
            Reach::Redirect(origin, elsewhere, url) => {
                self.network.serve(origin, &issued.url, Response::redirect(url));
                self.network.serve(elsewhere, url, proof);
            }
        }
        Ok(issued.id)
    }
}
