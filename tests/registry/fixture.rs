//! A registry, a network, and a provider who does things in the usual order.

use agent_trust_lab::json::Json;
use agent_trust_lab::registry::{
    BindingId, BindingState, Card, IssuedChallenge, MemoryNetwork, Policy, Refusal, Registry,
    ReleaseId, Request, Response, parse_url,
};
use std::net::IpAddr;
use std::sync::Arc;

pub const ENDPOINT: &str = "https://agent.example/a2a";
pub const PUBLIC: &str = "93.184.215.10";

pub fn ip(text: &str) -> IpAddr {
    text.parse().unwrap()
}

pub fn card(agent: &str, version: &str, endpoint: &str) -> Arc<Card> {
    let text = format!(
        r#"{{"schemaVersion": "0.2", "agentId": "{agent}", "version": "{version}", "verified": true,
            "owner": {{"id": "shown"}}, "protocol": {{"endpoint": "{endpoint}"}}}}"#
    );
    Arc::new(Card::read(Json::parse(&text).unwrap()).unwrap())
}

pub fn acme() -> Request<'static> {
    Request::new("acme", 0.0)
}

/// The code of a refusal, or `ok`.
pub fn code<T>(result: Result<T, Refusal>) -> &'static str {
    result.err().map_or("ok", |refusal| refusal.reason.code())
}

/// A registry with one pending binding, of `translator 1`.
pub struct Fixture {
    pub registry: Registry,
    pub network: MemoryNetwork,
    pub binding: BindingId,
}

impl Fixture {
    pub fn new() -> Self {
        Self::with(Policy::default(), ENDPOINT, &[PUBLIC])
    }

    pub fn with(policy: Policy, endpoint: &str, addresses: &[&str]) -> Self {
        let mut registry = Registry::new(policy, parse_url);
        let binding = registry.bind(&mut acme(), card("translator", "1", endpoint)).unwrap();
        let mut network = MemoryNetwork::default();
        network.answer("agent.example", &addresses.iter().map(|text| ip(text)).collect::<Vec<_>>());
        Self { registry, network, binding }
    }

    pub fn issue(&mut self) -> IssuedChallenge {
        let random = [0xa0 + self.registry.challenges().len() as u8; 32];
        self.registry.issue_challenge(&mut acme(), self.binding, random).unwrap()
    }

    pub fn serve(&mut self) -> IssuedChallenge {
        let issued = self.issue();
        self.network.serve(ip(PUBLIC), &issued.url, Response::ok(&issued.proof));
        issued
    }

    pub fn verify(&mut self, issued: &IssuedChallenge, now: f64) -> &'static str {
        let mut request = Request::new("acme", now);
        code(self.registry.verify(&mut request, self.binding, Some(issued.id), &mut self.network))
    }

    pub fn prove(&mut self) {
        let issued = self.serve();
        assert_eq!(self.verify(&issued, 0.0), "ok");
    }

    pub fn publish(&mut self) -> ReleaseId {
        self.prove();
        let release = self.registry.create_release(&mut acme(), self.binding).unwrap();
        self.registry.publish(&mut acme(), release).unwrap();
        release
    }

    pub fn state(&self) -> BindingState {
        self.registry.bindings()[0].state
    }

    pub fn destinations(&self) -> Vec<IpAddr> {
        self.network.traffic.iter().filter_map(|traffic| traffic.destination()).collect()
    }
}

/// SplitMix64, so that a seed names a run.
pub struct Random(pub u64);

impl Random {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
