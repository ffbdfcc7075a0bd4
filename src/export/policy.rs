//! The only kind of policy that is exported, and the way to it from a reader's own.

use super::names::slip;
use super::place::Place;
use crate::jose::{Algorithm, KeyKind};
use crate::receiver::{Algorithms, Expected, KeySource, Kind, Policy};

const UNVERIFIED: &str = "The signature is not verified, so anyone can write a token.";
const OWN_ALGORITHM: &str = "The token chooses its own algorithm, so it can choose none.";
const OWN_KEYS: &str = "The token chooses its own keys, so anyone can sign one.";
const NO_ISSUER: &str = "No issuer is required, so any issuer that shares these keys is believed.";
const NO_AUDIENCE: &str = "No audience is required, so a token for another agent gets in.";
const MIXED_SECRET: &str = "A shared secret is allowed beside public keys, which invites a token \
    that passes one off as the other.";

/// A policy that verifies signatures with pinned keys and listed algorithms, names its issuers and
/// audiences, takes one kind of token, and forgives at most a minute. No other can be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SafePolicy {
    rules: Policy,
    pub(super) place: Place,
}

/// What is wrong with a reader's policy, and what to export instead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// A sentence a hole; none when the policy is safe as it is.
    pub holes: Vec<String>,
    /// The policy with its holes closed, unless that needs a value that only the reader knows.
    pub closed: Option<SafePolicy>,
}

impl SafePolicy {
    /// The most leeway that is exported, in seconds.
    pub const MAX_LEEWAY: u32 = 60;

    /// Takes access tokens from one issuer to one audience, and requires no scope.
    ///
    /// `jwks` is an https URL or a file path. An error names each hole in a sentence.
    pub fn new(
        issuer: &str,
        audience: &str,
        algorithms: &[Algorithm],
        leeway: u32,
        jwks: &str,
    ) -> Result<Self, Vec<String>> {
        Self::of(&Policy { leeway, ..Policy::new(issuer, audience) }, algorithms, jwks)
    }

    /// `policy`, if it is safe. `fitting` are the algorithms to allow where it lists none.
    ///
    /// A lesson may waive kind and possession, which it does not teach. Both are checked here.
    pub fn of(policy: &Policy, fitting: &[Algorithm], jwks: &str) -> Result<Self, Vec<String>> {
        let algorithms = allowed(policy, fitting);
        let secrets = algorithms.iter().filter(|algorithm| is_secret(algorithm)).count();
        let place = Place::read(jwks);
        let mut holes = found(&[
            (!policy.verify_signature, UNVERIFIED),
            (policy.algorithms == Algorithms::Header, OWN_ALGORITHM),
            (policy.keys == KeySource::Jku, OWN_KEYS),
        ]);
        holes.extend(misnamed("issuer", &policy.issuer, NO_ISSUER));
        holes.extend(misnamed("audience", &policy.audience, NO_AUDIENCE));
        holes.extend(found(&[
            (algorithms.is_empty(), "No algorithm is listed."),
            (secrets > 0 && secrets < algorithms.len(), MIXED_SECRET),
            (policy.leeway > Self::MAX_LEEWAY, &too_lenient(policy.leeway)),
            (
                secrets > 0 && place.as_ref().is_ok_and(Place::is_url),
                "A shared secret belongs in a file, not at a URL.",
            ),
        ]));
        holes.extend(place.as_ref().err().map(|&fault| fault.to_owned()));
        let rules = Policy {
            kind: Some(policy.kind.unwrap_or_default()),
            verify_possession: true,
            algorithms: Algorithms::Only(algorithms),
            ..policy.clone()
        };
        match place {
            Ok(place) if holes.is_empty() => Ok(Self { rules, place }),
            _ => Err(holes),
        }
    }

    /// Names the holes in `policy`, and closes them.
    ///
    /// `fitting` are the algorithms of the pinned keys, used where the policy lists none.
    /// `audience` has the receiver's names, one a line, for a policy that requires none.
    pub fn review(policy: &Policy, fitting: &[Algorithm], audience: &str, jwks: &str) -> Review {
        let holes = Self::of(policy, fitting, jwks).err().unwrap_or_default();
        let mut algorithms = allowed(policy, fitting);
        if !algorithms.iter().all(is_secret) {
            algorithms.retain(|algorithm| !is_secret(algorithm));
        }
        let mut closed = Policy {
            verify_signature: true,
            algorithms: Algorithms::Only(algorithms),
            keys: KeySource::Pinned,
            ..policy.clone()
        };
        if required(&policy.audience).is_empty() {
            let names = audience.lines().filter(|name| !name.trim().is_empty());
            closed.audience = Expected::OneOf(names.map(str::to_owned).collect());
        }
        if policy.leeway > Self::MAX_LEEWAY {
            closed.leeway = Policy::DEFAULT_LEEWAY;
        }
        Review { holes, closed: Self::of(&closed, &[], jwks).ok() }
    }

    /// The same rules, as the page's verifier takes them.
    pub fn rules(&self) -> &Policy {
        &self.rules
    }

    /// The first of its issuers.
    pub fn issuer(&self) -> &str {
        required(&self.rules.issuer)
    }

    /// The first of its audiences.
    pub fn audience(&self) -> &str {
        required(&self.rules.audience)
    }

    /// The kind of token that it takes.
    pub fn kind(&self) -> Kind {
        self.rules.kind.unwrap_or_default()
    }

    /// The algorithms that it allows, each once.
    pub fn algorithms(&self) -> &[Algorithm] {
        match &self.rules.algorithms {
            Algorithms::Only(listed) => listed,
            Algorithms::FitKeys | Algorithms::Header => &[],
        }
    }

    /// The seconds that it forgives.
    pub fn leeway(&self) -> u32 {
        self.rules.leeway
    }

    /// The same policy with only the algorithms that are `wanted`, if any is.
    pub(super) fn narrowed(&self, wanted: &dyn Fn(Algorithm) -> bool) -> Option<Self> {
        let mut kept = self.algorithms().to_vec();
        kept.retain(|algorithm| wanted(*algorithm));
        (!kept.is_empty()).then(|| Self {
            rules: Policy { algorithms: Algorithms::Only(kept), ..self.rules.clone() },
            place: self.place.clone(),
        })
    }
}

fn allowed(policy: &Policy, fitting: &[Algorithm]) -> Vec<Algorithm> {
    distinct(match &policy.algorithms {
        Algorithms::Only(listed) => listed,
        Algorithms::FitKeys | Algorithms::Header => fitting,
    })
}

/// Java's `Map.of` throws on a repeat.
fn distinct(algorithms: &[Algorithm]) -> Vec<Algorithm> {
    let mut kept = Vec::new();
    for algorithm in algorithms {
        if !kept.contains(algorithm) {
            kept.push(*algorithm);
        }
    }
    kept
}

fn found(holes: &[(bool, &str)]) -> Vec<String> {
    holes.iter().filter(|(open, _)| *open).map(|(_, sentence)| (*sentence).to_owned()).collect()
}

fn misnamed(role: &str, expected: &Expected, missing: &str) -> Vec<String> {
    let names = expected.names();
    if names.is_empty() || names.iter().any(|name| name.trim().is_empty()) {
        return vec![missing.into()];
    }
    names.iter().filter_map(|name| slip(role, name)).collect()
}

fn is_secret(algorithm: &Algorithm) -> bool {
    algorithm.key_kind() == KeyKind::Secret
}

fn required(expected: &Expected) -> &str {
    expected.names().first().map_or("", String::as_str)
}

fn too_lenient(leeway: u32) -> String {
    let most = SafePolicy::MAX_LEEWAY;
    format!("A leeway of {leeway} s keeps expired tokens working; at most {most} s is exported.")
}
