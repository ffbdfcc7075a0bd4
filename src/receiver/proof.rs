//! A DPoP proof (RFC 9449): a JWT that the client signs for one request, with the key that its
//! token is bound to. The numbers in the comments are the steps of §4.3.

use super::kind::media_type;
use super::time::{self, compared, span};
use crate::jose::{Algorithm, FormatError, Jws, Key, KeyError, KeyKind, Suite, digest};
use crate::json::Json;
use crate::urls::{UrlParser, resource};
use crate::words::quoted;
use std::fmt;

/// How long a proof is fresh after its `iat`, in seconds, before any leeway.
pub const PROOF_SECONDS: u32 = 60;

/// A proof that is well formed, and signed by the key in its own header.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    /// The RFC 7638 thumbprint of the key that signed it.
    pub thumbprint: String,
    /// `jti`, by which a receiver with a memory can notice a replay.
    pub id: String,
    /// `htm`.
    pub method: String,
    /// `htu`.
    pub url: String,
    /// Whether it carries a server's `nonce`, which only that server can check.
    pub has_nonce: bool,
    token_hash: String,
    issued: f64,
    not_before: Option<f64>,
    expires: Option<f64>,
}

/// Why a proof does not serve.
#[derive(Clone, Debug, PartialEq)]
pub enum ProofError {
    /// It is not a JWT.
    Format(FormatError),
    /// Its `typ` is not `dpop+jwt`.
    Type,
    /// Its `alg`, which is not a supported public-key algorithm.
    Algorithm(String),
    /// Its `jwk` is missing or unusable.
    Key(KeyError),
    /// Its `jwk` holds a private key.
    PrivateKey,
    /// The key in its header did not sign it.
    Signature,
    /// This claim is missing, empty or of the wrong type.
    Claim(&'static str),
    /// The key that signed it is not the token's.
    OtherKey {
        /// The thumbprint of the proof's key.
        signer: String,
        /// The token's `cnf.jkt`.
        bound: String,
    },
    /// Its `ath` is the hash of another token.
    OtherToken,
    /// Its `htm`, and the request's method.
    OtherMethod(String, String),
    /// Its `htu`, and the request's URL.
    OtherUrl(String, String),
    /// The request's URL cannot be read.
    RequestUrl,
}

/// Why a proof is not fresh. Each variant holds seconds, and how many would be allowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Staleness {
    Old(f64, f64),
    Early(f64, f64),
    Expired(f64, f64),
}

impl Proof {
    /// Reads exactly `text`, and verifies its signature.
    pub fn read(text: &str) -> Result<Self, ProofError> {
        Self::read_in(Suite::ALL, text)
    }

    /// The same with only the algorithms of `suite`.
    pub fn read_in(suite: Suite, text: &str) -> Result<Self, ProofError> {
        // Step 2.
        let jws = Jws::parse(text).map_err(ProofError::Format)?;
        if let Some(flaw) = jws.flaw() {
            return Err(ProofError::Format(flaw));
        }
        let claims = jws.claims().map_err(ProofError::Format)?;
        // Step 4.
        if jws.header.text("typ").map(media_type).as_deref() != Some("dpop+jwt") {
            return Err(ProofError::Type);
        }
        let signer = verified_signer(suite, &jws)?;
        // Step 3.
        let text = |name| {
            let value = claims.text(name).filter(|value| !value.is_empty());
            value.map(str::to_owned).ok_or(ProofError::Claim(name))
        };
        let instant = |name| {
            let value = claims.get(name).map(|value| time::instant(name, value));
            value.transpose().map_err(|_| ProofError::Claim(name))
        };
        Ok(Self {
            thumbprint: signer.thumbprint(),
            id: text("jti")?,
            method: text("htm")?,
            url: text("htu")?,
            has_nonce: claims.get("nonce").is_some(),
            token_hash: text("ath")?,
            issued: instant("iat")?.ok_or(ProofError::Claim("iat"))?,
            not_before: instant("nbf")?,
            expires: instant("exp")?,
        })
    }

    /// Step 12: it was signed by the key whose thumbprint is `bound`.
    pub fn check_key(&self, bound: &str) -> Result<(), ProofError> {
        if self.thumbprint == bound {
            return Ok(());
        }
        Err(ProofError::OtherKey { signer: self.thumbprint.clone(), bound: bound.into() })
    }

    /// Step 12: it was made for exactly `token`.
    pub fn check_token(&self, token: &str) -> Result<(), ProofError> {
        if self.token_hash == digest(token.as_bytes()) {
            Ok(())
        } else {
            Err(ProofError::OtherToken)
        }
    }

    /// Steps 8 and 9: it was made for this request.
    pub fn check_request(
        &self,
        method: &str,
        url: &str,
        parser: UrlParser,
    ) -> Result<(), ProofError> {
        if self.method != method {
            return Err(ProofError::OtherMethod(self.method.clone(), method.into()));
        }
        let requested = resource(url, parser).ok_or(ProofError::RequestUrl)?;
        match resource(&self.url, parser) {
            Some(proved) if proved == requested => Ok(()),
            _ => Err(ProofError::OtherUrl(self.url.clone(), requested)),
        }
    }

    /// Step 11. A proof needs no `exp` or `nbf`, but one that has them is held to them.
    pub(crate) fn check_fresh(&self, leeway: u32, now: f64) -> Result<(), Staleness> {
        let leeway = f64::from(leeway);
        let (age, window) = (now - self.issued, f64::from(PROOF_SECONDS) + leeway);
        let early = self.not_before.map_or(self.issued, |start| start.max(self.issued)) - now;
        let late = self.expires.map(|end| now - end);
        match late.filter(|late| !time::is_unexpired(*late, leeway)) {
            Some(late) => Err(Staleness::Expired(late, leeway)),
            None if early > leeway => Err(Staleness::Early(early, leeway)),
            None if age <= window => Ok(()),
            None => Err(Staleness::Old(age, window)),
        }
    }
}

/// Steps 5 to 7.
fn verified_signer(suite: Suite, jws: &Jws) -> Result<Key, ProofError> {
    let name = jws.algorithm_name();
    let algorithm = Algorithm::named(name).filter(|named| named.key_kind() != KeyKind::Secret);
    let algorithm = algorithm.ok_or_else(|| ProofError::Algorithm(name.into()))?;
    let jwk = jws.header.get("jwk").unwrap_or(&Json::Null);
    if ["d", "p", "q", "dp", "dq", "qi", "k"].iter().any(|member| jwk.get(member).is_some()) {
        return Err(ProofError::PrivateKey);
    }
    let key = Key::from_jwk(jwk).map_err(ProofError::Key)?;
    key.check_size(algorithm).map_err(ProofError::Key)?;
    suite.verify(&key, algorithm, jws).map_err(|_| ProofError::Signature)?;
    Ok(key)
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(FormatError::Opaque | FormatError::Empty) => {
                write!(f, "The proof is not a JWT.")
            }
            Self::Format(error) => write!(f, "The proof is not a well-formed JWT. {error}"),
            Self::Type => write!(f, "The proof's typ is not \"dpop+jwt\"."),
            Self::Algorithm(name) => write!(
                f,
                "The proof's alg is {}, where a supported public-key algorithm is needed.",
                quoted(name)
            ),
            Self::Key(error) => write!(f, "The jwk in the proof's header {error}."),
            Self::PrivateKey => {
                write!(f, "The jwk in the proof's header gives away a private key.")
            }
            Self::Signature => write!(f, "The proof was not signed by the key in its own header."),
            Self::Claim(name) => write!(f, "The proof has no valid {name}."),
            Self::OtherKey { signer, bound } => write!(
                f,
                "The proof was signed by another key: its thumbprint is {}, and the token is \
                 bound to {}.",
                quoted(signer),
                quoted(bound)
            ),
            Self::OtherToken => {
                write!(f, "The proof was made for another token: its ath is not this one's hash.")
            }
            Self::OtherMethod(proved, sent) => write!(
                f,
                "The proof was made for the method {} (htm), not {}.",
                quoted(proved),
                quoted(sent)
            ),
            Self::OtherUrl(proved, sent) => write!(
                f,
                "The proof was made for the URL {} (htu), not {}.",
                quoted(proved),
                quoted(sent)
            ),
            Self::RequestUrl => write!(
                f,
                "The request's URL cannot be read. Give it whole, as in https://agent.example/a2a."
            ),
        }
    }
}

impl std::error::Error for ProofError {}

impl fmt::Display for Staleness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Old(by, most) | Self::Early(by, most) | Self::Expired(by, most)) = *self;
        let (time, sum) = (span(by), compared(by, most));
        match self {
            Self::Old(..) => write!(
                f,
                "The proof is {time} old, and is fresh only for {PROOF_SECONDS} s plus the \
                 leeway: {sum}."
            ),
            Self::Early(..) => {
                write!(f, "The proof is dated {time} ahead, more than the leeway forgives: {sum}.")
            }
            Self::Expired(..) => write!(f, "The proof's own exp passed {time} ago."),
        }
    }
}
