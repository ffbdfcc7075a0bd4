//! Whether the sender holds the key that a token's `cnf` binds it to (RFC 7800).

use super::proof::{Proof, ProofError};
use crate::jose::{AuthScheme, CertificateError, certificate_thumbprint};
use crate::json::Json;
use crate::urls::UrlParser;
use crate::words::{quoted, shortened};
use std::fmt;

/// What came with a token. Text that is empty was not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Presentation {
    /// The scheme of the `Authorization` header, where it is known.
    pub scheme: Option<AuthScheme>,
    /// The value of each `DPoP` header.
    pub proofs: Vec<String>,
    /// The request's method.
    pub method: String,
    /// The request's URL.
    pub url: String,
    /// The certificate of the client's TLS connection, as PEM.
    pub certificate: String,
}

/// What a token is bound to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Binding<'a> {
    /// The thumbprint of a DPoP key (RFC 9449 §6.1).
    pub key: Option<&'a str>,
    /// The thumbprint of a client certificate (RFC 8705 §3.1).
    pub certificate: Option<&'a str>,
}

/// What the sender has shown. A proof's freshness is left to the policy.
#[derive(Clone, Debug)]
pub(super) enum Possession {
    Unbound { with_proof: bool },
    Shown { proof: Option<Box<Proof>>, certificate: bool },
    Missing(Missing),
    Wrong(Wrong),
}

/// Evidence that a bound token needs, and did not come with.
#[derive(Clone, Debug)]
pub(super) enum Missing {
    Proof,
    DpopScheme,
    Request(Box<Proof>),
    Certificate,
    /// Holds the `cnf`, which names no method that can be verified.
    Method(Json),
}

/// Evidence that came, and does not hold.
#[derive(Clone, Debug)]
pub(super) enum Wrong {
    Proof(ProofError),
    SeveralProofs(usize),
    UnboundAsDpop,
    Certificate(CertificateError),
    OtherCertificate { shown: String, bound: String },
}

impl<'a> Binding<'a> {
    /// The binding in `claims`, if they have a `cnf`. It is empty for an unknown method.
    pub fn of(claims: &'a Json) -> Option<Self> {
        let cnf = claims.get("cnf")?;
        let binding = Self { key: cnf.text("jkt"), certificate: cnf.text("x5t#S256") };
        // A thumbprint that is not text must not leave the other one to decide alone.
        let readable = |name| cnf.get(name).is_none_or(|value| value.as_str().is_some());
        Some(if readable("jkt") && readable("x5t#S256") { binding } else { Self::default() })
    }
}

impl Possession {
    /// For a token that came alone.
    pub fn of_bare(claims: &Json) -> Self {
        match Binding::of(claims) {
            None => Self::Unbound { with_proof: false },
            Some(Binding { key: Some(_), .. }) => Self::Missing(Missing::Proof),
            Some(Binding { certificate: Some(_), .. }) => Self::Missing(Missing::Certificate),
            Some(_) => {
                Self::Missing(Missing::Method(claims.get("cnf").cloned().unwrap_or_default()))
            }
        }
    }

    pub fn of(token: &str, claims: &Json, sent: &Presentation, parser: UrlParser) -> Self {
        Self::examine(token, claims, sent, parser).unwrap_or_else(|refused| refused)
    }

    fn examine(
        token: &str,
        claims: &Json,
        sent: &Presentation,
        parser: UrlParser,
    ) -> Result<Self, Self> {
        let binding = Binding::of(claims);
        if binding == Some(Binding::default()) {
            return Err(Self::of_bare(claims));
        }
        // RFC 9449 §7.1: the DPoP scheme promises a token that is bound to the proof's key.
        if sent.scheme == Some(AuthScheme::Dpop) && binding.is_none_or(|bound| bound.key.is_none())
        {
            return Err(Self::Wrong(Wrong::UnboundAsDpop));
        }
        let Some(Binding { key, certificate }) = binding else {
            return Ok(Self::Unbound { with_proof: !sent.proofs.is_empty() });
        };
        let proof = key.map(|bound| check_proof(token, bound, sent, parser)).transpose()?;
        certificate.map(|bound| check_certificate(bound, &sent.certificate)).transpose()?;
        Ok(Self::Shown { proof, certificate: certificate.is_some() })
    }
}

/// RFC 9449 §4.3 and §7.
fn check_proof(
    token: &str,
    bound: &str,
    sent: &Presentation,
    parser: UrlParser,
) -> Result<Box<Proof>, Possession> {
    let wrong = |error| Possession::Wrong(Wrong::Proof(error));
    let text = match (&sent.proofs[..], sent.scheme) {
        ([], _) => return Err(Possession::Missing(Missing::Proof)),
        // §7.2.
        (_, Some(AuthScheme::Bearer)) => return Err(Possession::Missing(Missing::DpopScheme)),
        ([text], _) => text,
        (several, _) => return Err(Possession::Wrong(Wrong::SeveralProofs(several.len()))),
    };
    let proof = Box::new(Proof::read(text).map_err(wrong)?);
    proof.check_key(bound).and_then(|()| proof.check_token(token)).map_err(wrong)?;
    if sent.method.is_empty() || sent.url.is_empty() {
        return Err(Possession::Missing(Missing::Request(proof)));
    }
    proof.check_request(&sent.method, &sent.url, parser).map_err(wrong)?;
    Ok(proof)
}

/// RFC 8705 §3.
fn check_certificate(bound: &str, certificate: &str) -> Result<(), Possession> {
    if certificate.trim().is_empty() {
        return Err(Possession::Missing(Missing::Certificate));
    }
    Err(Possession::Wrong(match certificate_thumbprint(certificate) {
        Ok(shown) if shown == bound => return Ok(()),
        Ok(shown) => Wrong::OtherCertificate { shown, bound: bound.into() },
        Err(error) => Wrong::Certificate(error),
    }))
}

impl Missing {
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Proof | Self::DpopScheme => {
                "Send it as Authorization: DPoP, with a proof in the DPoP header. Never accept it \
                 as a plain bearer token."
            }
            Self::Request(_) => "Give the method and the URL at which your agent got the request.",
            Self::Certificate => "Give the certificate that the client used for the connection.",
            Self::Method(_) => "Have the issuer bind it by DPoP (jkt) or certificate (x5t#S256).",
        }
    }
}

impl Wrong {
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Proof(ProofError::OtherKey { .. }) | Self::OtherCertificate { .. } => {
                "Keep refusing it: the sender is not the client that the token was issued to."
            }
            Self::Proof(_) | Self::SeveralProofs(_) => {
                "The client must sign one new proof for each request, with the token's key."
            }
            Self::UnboundAsDpop => "Have the issuer bind the token, or send it as Bearer.",
            Self::Certificate(_) => "Give the client's certificate as PEM.",
        }
    }
}

impl fmt::Display for Missing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proof => write!(
                f,
                "It is bound to a key (cnf.jkt), and came without a DPoP proof that its sender \
                 holds that key."
            ),
            Self::DpopScheme => write!(
                f,
                "It is bound to a key (cnf.jkt), and was sent as a bearer token. It needs \
                 Authorization: DPoP, even beside a proof."
            ),
            Self::Request(proof) => write!(
                f,
                "The proof was made for {} at {}. The request's own method and URL are needed to \
                 compare.",
                quoted(&proof.method),
                quoted(&proof.url)
            ),
            Self::Certificate => {
                write!(f, "It is bound to a client certificate (cnf.x5t#S256), and none is given.")
            }
            Self::Method(cnf) => write!(
                f,
                "Its cnf, {}, asks for a proof of possession that cannot be verified here.",
                shortened(&cnf.to_string())
            ),
        }
    }
}

impl fmt::Display for Wrong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Proof(error) => error.fmt(f),
            Self::SeveralProofs(count) => {
                write!(f, "It came with {count} DPoP proofs, and a request may have only one.")
            }
            Self::UnboundAsDpop => write!(
                f,
                "It was sent with the DPoP scheme, but is bound to no key (cnf.jkt), so any \
                 thief could make a proof for it."
            ),
            Self::Certificate(error) => error.fmt(f),
            Self::OtherCertificate { shown, bound } => write!(
                f,
                "It is bound to another certificate: {}, where the one given is {}.",
                quoted(bound),
                quoted(shown)
            ),
        }
    }
}
