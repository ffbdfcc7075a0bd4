//! What holds after any sequence of operations under the default policy.

use crate::fixture::{PUBLIC, Random, card, ip};
use agent_trust_lab::registry::{
    BindingId, BindingState, ChallengeId, Destination, IssuedChallenge, MemoryNetwork, Policy,
    Refusal, Registry, Release, ReleaseState, Request, Response, Traffic, WorkspacePortV1,
    parse_url,
};

const SEEDS: u64 = 150;
const STEPS: usize = 120;
const ENDPOINTS: [&str; 9] = [
    "https://a.example/",
    "https://a.example/v2",
    "https://b.example:8443/",
    "https://b.example/",
    "https://inside.example/",
    "https://mixed.example/",
    "https://flips.example/",
    "https://0xa9fea9fe/",
    "https://me:hunter2@a.example/",
];

struct Trial {
    random: Random,
    registry: Registry,
    network: MemoryNetwork,
    now: f64,
    issued: Vec<(BindingId, IssuedChallenge)>,
    /// Bindings whose own origin was made to serve a proof.
    honest: Vec<BindingId>,
    attempted: Vec<ChallengeId>,
    /// Everything that the registry has said, apart from handing out proofs.
    output: String,
}

impl Trial {
    fn new(seed: u64, policy: Policy) -> Self {
        let (public, private) = (ip(PUBLIC), ip("10.0.0.5"));
        let mut network = MemoryNetwork::default();
        for name in ["a.example", "b.example", "flips.example"] {
            network.answer(name, &[public]);
        }
        network.answer("inside.example", &[private]);
        network.answer("mixed.example", &[private, public]);
        network.answer("flips.example", &[private]);
        let registry = Registry::new(policy, parse_url);
        let (issued, honest, attempted, output) = Default::default();
        Self {
            random: Random(seed),
            registry,
            network,
            now: 0.0,
            issued,
            honest,
            attempted,
            output,
        }
    }

    /// One operation by one of two principals. An error names the property that it broke.
    fn step(&mut self) -> Result<(), &'static str> {
        let random = &mut self.random;
        self.now += random.pick(&[0.0, 1.0, 1.0, 40.0]);
        let request = &mut Request::new(random.pick(&["acme", "acme", "mallory"]), self.now);
        let (agent, version) = (random.pick(&["x", "y", "z"]), random.pick(&["1", "2"]));
        let card = card(agent, version, random.pick(&ENDPOINTS));
        let (index, operation) = (random.below(1 << 16), random.below(24));
        let registry = &mut self.registry;
        let binding = nth(registry.bindings(), index).map(|binding| binding.id);
        let release = nth(registry.releases(), index).map(|release| release.id);
        let result = match (operation, binding, release) {
            (0, ..) => registry.migrate(card, self.now),
            (1, ..) => registry.edit_card(request, card),
            (2..=6, Some(binding), _) => self.issue(request, binding),
            (7..=12, Some(binding), _) => self.verify(request, binding, index)?,
            (13 | 14, Some(binding), _) => registry.create_release(request, binding).map(drop),
            (15, Some(binding), _) if index % 3 == 0 => registry.revoke_binding(request, binding),
            (16..=19, _, Some(release)) => registry.publish(request, release),
            (20, _, Some(release)) => registry.suspend(request, release),
            (21, _, Some(release)) if index % 3 == 0 => registry.revoke(request, release),
            (22, ..) | (_, None, _) => registry.bind(request, card).map(drop),
            _ => Ok(()),
        };
        self.output += &format!("{result:?}{:?}", request.checks);
        Ok(())
    }

    fn issue(&mut self, request: &mut Request, binding: BindingId) -> Result<(), Refusal> {
        let random = std::array::from_fn(|_| self.random.next() as u8);
        let issued = self.registry.issue_challenge(request, binding, random)?;
        let elsewhere = format!("https://b.example/{}", issued.proof);
        self.network.serve(ip(PUBLIC), &elsewhere, Response::ok(&issued.proof));
        let answer = match self.random.below(6) {
            0 => Response::redirect(&elsewhere),
            1 => Response::ok(&format!("{} ", issued.proof)),
            _ => {
                self.honest.push(binding);
                Response::ok(&issued.proof)
            }
        };
        self.network.serve(ip(PUBLIC), &issued.url, answer);
        self.issued.push((binding, issued));
        Ok(())
    }

    fn verify(
        &mut self,
        request: &mut Request,
        any: BindingId,
        index: usize,
    ) -> Result<Result<(), Refusal>, &'static str> {
        let recent = &self.issued[self.issued.len().saturating_sub(3)..];
        let Some((own, issued)) = nth(recent, index) else { return Ok(Ok(())) };
        let binding = if self.random.below(5) == 0 { any } else { *own };
        let before = self.network.traffic.len();
        let result = self.registry.verify(request, binding, Some(issued.id), &mut self.network);
        if result.is_ok() || self.network.traffic.len() > before {
            require(!self.attempted.contains(&issued.id), "a challenge was used twice")?;
            self.attempted.push(issued.id);
        }
        Ok(result)
    }

    fn check(&self, before: &Registry) -> Result<(), &'static str> {
        let registry = &self.registry;
        require(registry.ledger().starts_with(before.ledger()), "the Ledger was rewritten")?;
        for (old, new) in before.releases().iter().zip(registry.releases()) {
            let state = if old.state == ReleaseState::Revoked { old.state } else { new.state };
            require(*new == Release { state, ..old.clone() }, "a release changed")?;
        }
        for release in
            registry.releases().iter().filter(|found| found.state == ReleaseState::Published)
        {
            let binding =
                registry.bindings().iter().find(|found| found.id == release.binding).unwrap();
            let proved =
                binding.state == BindingState::Verified && self.honest.contains(&binding.id);
            require(proved && binding.listing == release.listing, "published without proof")?;
            let card = &release.listing.card;
            let resolved =
                registry.resolve(&mut Request::new("", 0.0), card.agent(), card.version());
            require(resolved.as_ref() == Ok(release), "a release changed")?;
        }
        for binding in registry.bindings() {
            let agent = binding.listing.card.agent().to_owned();
            let holders = registry.providers().iter().filter(|found| found.agents.contains(&agent));
            require(
                holders.map(|found| &found.id).eq([&binding.provider]),
                "an agent has two providers",
            )?;
        }
        let mut destinations = self.network.traffic.iter().filter_map(Traffic::destination);
        require(destinations.all(|address| address == ip(PUBLIC)), "a request went inside")
    }

    /// Runs every step, and returns whether anything was ever published.
    fn run(mut self) -> Result<bool, &'static str> {
        for _ in 0..STEPS {
            let before = self.registry.clone();
            self.step()?;
            self.check(&before)?;
        }
        let output = format!("{}{:?}", self.output, self.registry);
        let mut secrets = self.issued.iter().map(|(_, issued)| &*issued.proof).chain(["hunter2"]);
        require(!secrets.any(|secret| output.contains(secret)), "a secret came out")?;
        Ok(self.registry.ledger().iter().any(|entry| entry.text == "published"))
    }
}

fn nth<T>(items: &[T], index: usize) -> Option<&T> {
    items.get(index.checked_rem(items.len())?)
}

fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    holds.then_some(()).ok_or(otherwise)
}

#[test]
fn no_sequence_of_operations_breaks_the_default_policy() {
    let run = |seed| {
        Trial::new(seed, Policy::default())
            .run()
            .unwrap_or_else(|broken| panic!("seed {seed}: {broken}"))
    };
    let published = (0..SEEDS).filter(|seed| run(*seed)).count();
    assert!(published > 40, "only {published} sequences published anything");
}

#[test]
fn the_same_sequences_break_each_weakened_policy() {
    let safe = Policy::default;
    let weakened = [
        (Policy { follow_redirects: true, ..safe() }, "published without proof"),
        (Policy { upgrade_legacy: true, ..safe() }, "published without proof"),
        (Policy { resolve_latest_card: true, ..safe() }, "a release changed"),
        (Policy { last_claim_wins: true, ..safe() }, "an agent has two providers"),
        (Policy { reuse_challenges: true, ..safe() }, "a challenge was used twice"),
        (Policy { destination: Destination::ResolveTwice, ..safe() }, "a request went inside"),
        (Policy { allow_credentials: true, ..safe() }, "a secret came out"),
    ];
    for (policy, broken) in weakened {
        assert!(
            (0..SEEDS).any(|seed| Trial::new(seed, policy.clone()).run() == Err(broken)),
            "{policy:?}"
        );
    }
}
