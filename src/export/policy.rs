//! The only kind of policy that is exported, and the way to it from a reader's own.

use crate::jose::{Algorithm, KeyKind};
use crate::receiver::{Algorithms, Expected, KeySource, Policy};

const NO_ISSUER: &str = "No issuer is required, so any issuer that shares these keys is believed.";
const NO_AUDIENCE: &str = "No audience is required, so a token for another agent gets in.";
const MIXED_SECRET: &str = "A shared secret is allowed beside public keys, which invites a token \
    that passes one off as the other.";

/// A policy that verifies signatures with pinned keys and listed algorithms, names its issuer and
/// audience, and forgives at most a minute. No other can be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SafePolicy {
    issuer: String,
    audience: String,
    algorithms: Vec<Algorithm>,
    leeway: u32,
    pub(super) jwks: String,
    pub(super) jwks_is_url: bool,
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

    /// `jwks` is an https URL or a file path. An error names each hole in a sentence.
    pub fn new(
        issuer: &str,
        audience: &str,
        algorithms: &[Algorithm],
        leeway: u32,
        jwks: &str,
    ) -> Result<Self, Vec<String>> {
        let algorithms = distinct(algorithms);
        let secrets = algorithms.iter().filter(|algorithm| is_secret(algorithm)).count();
        let jwks = jwks.trim();
        let url = jwks.split_once("://");
        let mut holes = found(&[
            (issuer.trim().is_empty(), NO_ISSUER),
            (audience.trim().is_empty(), NO_AUDIENCE),
            (algorithms.is_empty(), "No algorithm is listed."),
            (secrets > 0 && secrets < algorithms.len(), MIXED_SECRET),
            (leeway > Self::MAX_LEEWAY, &too_lenient(leeway)),
            (secrets > 0 && url.is_some(), "A shared secret belongs in a file, not at a URL."),
        ]);
        holes.extend(misplaced(jwks).map(str::to_owned));
        if !holes.is_empty() {
            return Err(holes);
        }
        Ok(Self {
            issuer: issuer.into(),
            audience: audience.into(),
            algorithms,
            leeway,
            jwks: url.map_or_else(|| jwks.into(), |(_, rest)| format!("https://{rest}")),
            jwks_is_url: url.is_some(),
        })
    }

    /// Names the holes in `policy`, and closes them.
    ///
    /// `fitting` are the algorithms of the pinned keys, used where the policy lists none.
    /// `audience` is the receiver's name, used where the policy requires none; it may be empty.
    pub fn review(policy: &Policy, fitting: &[Algorithm], audience: &str, jwks: &str) -> Review {
        let mut algorithms = match &policy.algorithms {
            Algorithms::Only(listed) => listed.clone(),
            Algorithms::FitKeys | Algorithms::Header => fitting.to_vec(),
        };
        let mut holes = found(&[
            (
                !policy.verify_signature,
                "The signature is not verified, so anyone can write a token.",
            ),
            (
                policy.algorithms == Algorithms::Header,
                "The token chooses its own algorithm, so it can choose none.",
            ),
            (
                policy.keys == KeySource::Jku,
                "The token chooses its own keys, so anyone can sign one.",
            ),
        ]);
        let (issuer, own) = (required(&policy.issuer), required(&policy.audience));
        let as_it_is = Self::new(issuer, own, &algorithms, policy.leeway, jwks);
        holes.extend(as_it_is.err().unwrap_or_default());

        if !algorithms.iter().all(is_secret) {
            algorithms.retain(|algorithm| !is_secret(algorithm));
        }
        let audience = if own.is_empty() { audience } else { own };
        let too_much = policy.leeway > Self::MAX_LEEWAY;
        let leeway = if too_much { Policy::DEFAULT_LEEWAY } else { policy.leeway };
        Review { holes, closed: Self::new(issuer, audience, &algorithms, leeway, jwks).ok() }
    }

    /// The `iss` that it insists on.
    pub fn issuer(&self) -> &str {
        &self.issuer
    }

    /// The name that it looks for in `aud`.
    pub fn audience(&self) -> &str {
        &self.audience
    }

    /// The algorithms that it allows, each once.
    pub fn algorithms(&self) -> &[Algorithm] {
        &self.algorithms
    }

    /// The seconds that it forgives.
    pub fn leeway(&self) -> u32 {
        self.leeway
    }
}

/// Java's `Set.of` throws on a repeat, and the kit would make a key for each.
pub(super) fn distinct(algorithms: &[Algorithm]) -> Vec<Algorithm> {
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

fn is_secret(algorithm: &Algorithm) -> bool {
    algorithm.key_kind() == KeyKind::Secret
}

pub(super) fn required(expected: &Expected) -> &str {
    expected.names().first().map_or("", String::as_str)
}

fn too_lenient(leeway: u32) -> String {
    let most = SafePolicy::MAX_LEEWAY;
    format!("A leeway of {leeway} s keeps expired tokens working; at most {most} s is exported.")
}

/// Only the scheme decides safety. The rest of a URL is for the reader's own library to parse.
fn misplaced(jwks: &str) -> Option<&'static str> {
    match jwks.split_once("://") {
        _ if jwks.is_empty() || jwks.starts_with(['{', '[']) || jwks.starts_with("-----") => {
            Some("The keys have no place: give the https URL or the file path of the JWKS.")
        }
        _ if jwks.starts_with(['"', '\'', '<']) => {
            Some("The place of the JWKS is wrapped in quotes or brackets: give it bare.")
        }
        Some((scheme, _)) if !scheme.eq_ignore_ascii_case("https") => {
            Some("The JWKS URL is not https, so whoever is on the path can swap the keys.")
        }
        Some((_, rest)) if rest.is_empty() || rest.contains(char::is_whitespace) => {
            Some("The JWKS URL is incomplete, or has a space or line break in it.")
        }
        _ => None,
    }
}
