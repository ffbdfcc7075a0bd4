//! Each refusal's stable code, its sentence, and its fix.

use super::AudienceClaim;
use super::checks::{Refusal, missing_scopes, names};
use super::kind::Says;
use super::mismatch::{Cause, audience_cause, issuer_cause, near_miss};
use super::possession::Missing;
use super::scope::granted_scopes;
use super::time::{TimeError, compared, span};
use crate::jose::selection::NoKey;
use crate::jose::{Algorithm, FormatError, Jws, KeyError};
use crate::json::Json;
use crate::words::{quoted, quoted_list, shortened};
use std::fmt;

pub(super) const FOR_GRAPH: &str =
    "The nonce in the header marks a Microsoft Graph token, which only Graph can verify.";

impl Refusal<'_> {
    pub(super) fn code(&self) -> &'static str {
        match self {
            Self::Malformed(_) => "malformed",
            Self::WrongKind(..) => "wrong_kind",
            Self::Unsigned(_)
            | Self::Unsupported(_)
            | Self::NotListed(..)
            | Self::FitsNoKey(..) => "algorithm_not_allowed",
            Self::NoKey(NoKey::Unreadable(_), _) => "unreadable_keys",
            Self::NoKey(NoKey::Ambiguous(..), _) => "ambiguous_key",
            Self::NoKey(NoKey::Size(..), _) => "bad_key_size",
            Self::NoKey(..) => "key_not_found",
            Self::BadSignature(..) | Self::StraySignature => "bad_signature",
            Self::IssuerUnset => "issuer_not_set",
            Self::WrongIssuer(..) => "wrong_issuer",
            Self::Time(TimeError::NoExpiry) => "missing_expiry",
            Self::Time(_) => "invalid_time",
            Self::Expired(_) => "expired",
            Self::NotYetValid(_) => "not_yet_valid",
            Self::AudienceUnset => "audience_not_set",
            Self::WrongAudience(..) => "wrong_audience",
            Self::ProofRequired(_) => "proof_required",
            Self::BadProof(_) | Self::StaleProof(_) => "bad_proof",
            Self::InsufficientScope(..) => "insufficient_scope",
        }
    }

    pub(super) fn awaits_input(&self) -> bool {
        matches!(
            self,
            Self::Malformed(FormatError::Empty)
                | Self::NoKey(NoKey::Unreadable(_) | NoKey::Empty(None), _)
                | Self::IssuerUnset
                | Self::AudienceUnset
                | Self::ProofRequired(Missing::Request(_))
        )
    }

    fn known_cause(&self) -> Option<Cause> {
        match *self {
            Self::WrongIssuer(claims, trusted) => issuer_cause(claims, trusted),
            Self::WrongAudience(claims, claim, own) => audience_cause(claims, claim, own),
            _ => None,
        }
    }

    pub(super) fn fix(&self) -> &'static str {
        if let Some(cause) = self.known_cause() {
            return cause.fix;
        }
        match self {
            Self::WrongKind(statement, wanted) => statement.says.fix(*wanted),
            Self::ProofRequired(missing) => missing.fix(),
            Self::BadProof(wrong) => wrong.fix(),
            Self::StaleProof(_) => {
                "The client must sign a new proof for each request. To examine an old request, \
                 set the clock to its time."
            }
            Self::InsufficientScope(..) => "The caller must ask the issuer for that scope.",
            Self::Malformed(FormatError::StandardAlphabet) => {
                "Have the issuer encode with base64url, or find what re-encodes the token on its way."
            }
            Self::Malformed(FormatError::Padded) => {
                "Verify it with a library made for that issuer; standard ones may refuse it."
            }
            Self::Malformed(_) => "Copy the whole token again, or ask the issuer for a signed JWT.",
            Self::Unsigned(_) | Self::StraySignature => {
                "Keep refusing it, and require a signed token."
            }
            Self::Unsupported(_) => "Have the issuer sign with RS, PS, ES, HS or Ed25519.",
            Self::NotListed(..) => "Add it to the list only if the issuer really signs with it.",
            Self::NoKey(NoKey::Ambiguous(..), _) => {
                "Give only the key in use, or have the issuer set kid."
            }
            Self::NoKey(NoKey::Size(_, KeyError::ShortSecret(..), _), _) => {
                "Use a random secret at least as long as the hash."
            }
            Self::NoKey(NoKey::Size(..), _) => {
                "Have the issuer use an RSA key of 2048 to 8192 bits."
            }
            Self::FitsNoKey(..) | Self::NoKey(..) => {
                "Get the current keys from the issuer you trust, never from the token."
            }
            Self::BadSignature(_, jws) if is_for_graph(jws) => {
                "Request a token with a scope of your own API instead."
            }
            Self::BadSignature(..) => {
                "Check that the key is the issuer's. If it is, trust no claim here."
            }
            Self::IssuerUnset => "Give the issuer that you trust, or waive the check on purpose.",
            Self::AudienceUnset => "Give your agent's own name, or waive the check on purpose.",
            Self::WrongIssuer(..) => {
                "Expect the issuer exactly as it spells itself, if you trust it."
            }
            Self::Time(TimeError::MisreadClock) => "Give the clock in Unix seconds.",
            Self::Time(_) => {
                "Have the issuer write times, exp among them, as numbers of Unix seconds."
            }
            Self::Expired(_) => "Get a fresh token. Leeway is for clock skew, not for old tokens.",
            Self::NotYetValid(_) => {
                "Synchronise the clocks, and keep leeway just above their real skew."
            }
            Self::WrongAudience(..) => {
                "The caller must ask the issuer for a token for this receiver."
            }
        }
    }
}

impl fmt::Display for Refusal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Malformed(error) => error.fmt(f),
            Self::WrongKind(statement, wanted) => {
                write!(f, "{statement}. Send {} instead.", Says::Is(wanted).noun())
            }
            Self::ProofRequired(missing) => missing.fmt(f),
            Self::BadProof(wrong) => wrong.fmt(f),
            Self::StaleProof(staleness) => staleness.fmt(f),
            Self::InsufficientScope(claims, required) => {
                let missing: Vec<_> = missing_scopes(claims, required).collect();
                write!(f, "It lacks the scope {}. ", quoted_list(&missing, "and"))?;
                match granted_scopes(claims).collect::<Vec<_>>()[..] {
                    [] => write!(f, "It grants none, in scope or scp."),
                    ref granted => write!(f, "It grants {}.", quoted_list(granted, "and")),
                }
            }
            Self::Unsigned(name) => {
                write!(
                    f,
                    "alg is {}: the token is unsigned, so anyone could have written it.",
                    quoted(name)
                )
            }
            Self::Unsupported(name) => write!(f, "The algorithm {} is unsupported.", quoted(name)),
            Self::NotListed(algorithm, list) => {
                write!(
                    f,
                    "{} is not on the list: {}.",
                    algorithm.name(),
                    Algorithm::list(list, "and")
                )
            }
            Self::FitsNoKey(algorithm, list) => write!(
                f,
                "{} fits none of the keys, which serve only {}. It needs its own kind of key ({}).",
                algorithm.name(),
                Algorithm::list(list, "and"),
                algorithm.key_kind().name()
            ),
            Self::NoKey(why, jws) => no_key(f, why, jws),
            Self::BadSignature(_, jws) if is_for_graph(jws) => {
                write!(f, "The signature does not match. {FOR_GRAPH}")
            }
            Self::BadSignature(trial, _) => {
                match trial.candidates {
                    1 => write!(f, "The signature does not match the {}. ", trial.key)?,
                    count => {
                        write!(f, "The signature matches none of the {count} keys that fit. ")?
                    }
                }
                trial.signature.err().map_or(Ok(()), |error| error.fmt(f))
            }
            Self::StraySignature => write!(f, "alg is none, yet the token carries a signature."),
            Self::IssuerUnset => {
                write!(f, "No issuer is given to trust, so no token is accepted yet.")
            }
            Self::AudienceUnset => write!(f, "No audience is given, so no token is accepted yet."),
            Self::WrongIssuer(claims, trusted) => {
                mismatch(f, "issuer (iss)", claims.get("iss"), trusted, self.known_cause())
            }
            Self::WrongAudience(claims, claim, own) => {
                let what = match claim {
                    AudienceClaim::Aud => "audience (aud)",
                    AudienceClaim::ClientId => "client (client_id)",
                };
                mismatch(f, what, claims.get(claim.name()), own, self.known_cause())
            }
            Self::Time(TimeError::NoExpiry) => {
                write!(f, "It has no exp, so it would never expire.")
            }
            Self::Time(TimeError::Text(name)) => {
                write!(f, "{name} is a string; it must be a number.")
            }
            Self::Time(TimeError::MisreadClock) => {
                write!(f, "The clock is before 1974: it looks like a date, not seconds.")
            }
            Self::Time(TimeError::NotANumber(name)) => write!(f, "{name} is not a number."),
            Self::Time(TimeError::Milliseconds(name)) => {
                write!(f, "{name} is past the year 9999: it looks like milliseconds, not seconds.")
            }
            Self::Expired(timing) if timing.late == 0.0 => {
                write!(f, "exp is now, and a token is expired from that exact instant.")
            }
            Self::Expired(timing) => {
                let (late, sum) = (span(timing.late), compared(timing.late, timing.leeway));
                write!(f, "It expired {late} ago, more than the leeway forgives: {sum}.")
            }
            Self::NotYetValid(timing) => {
                let (early, sum) = (span(timing.early), compared(timing.early, timing.leeway));
                write!(
                    f,
                    "It is not valid for another {early}, more than the leeway forgives: {sum}."
                )
            }
        }
    }
}

/// Microsoft signs Graph's tokens with the header's `nonce` hashed, so the bytes sent never match.
pub(super) fn is_for_graph(jws: &Jws) -> bool {
    jws.header.get("nonce").is_some()
}

fn no_key(f: &mut fmt::Formatter<'_>, why: &NoKey, jws: &Jws) -> fmt::Result {
    let algorithm = jws.algorithm_name();
    match why {
        NoKey::Unreadable(error) => write!(f, "{error}"),
        NoKey::Unreachable => write!(f, "No key set is served at the token's jku."),
        NoKey::Empty(None) => write!(f, "No key is given, so the signature cannot be checked."),
        NoKey::Empty(Some(skipped)) => write!(f, "No usable key is given. {skipped}"),
        NoKey::Unfit(key) => {
            write!(f, "The token names the {key}, which does not serve {algorithm}.")
        }
        NoKey::UnknownId(present) => {
            let kid = quoted(jws.header.text("kid").unwrap_or_default());
            write!(f, "No key has the token's kid, {kid}. The keys have {present}.")
        }
        NoKey::NoneFits => write!(f, "None of the keys serves {algorithm}."),
        NoKey::Ambiguous(count, limit) => write!(
            f,
            "The key is ambiguous: {count} keys fit and no kid tells them apart, past the limit \
             of {limit}."
        ),
        NoKey::Size(key, error @ KeyError::ShortSecret(..), signed) => {
            let verb = if *signed { "does match" } else { "does not match" };
            write!(f, "The {key} {error}. It {verb} the signature.")
        }
        NoKey::Size(key, error, _) => write!(f, "The {key} {error}."),
    }
}

fn mismatch(
    f: &mut fmt::Formatter<'_>,
    claim: &str,
    found: Option<&Json>,
    wanted: &[String],
    cause: Option<Cause>,
) -> fmt::Result {
    let choices = quoted_list(wanted, "or");
    match found {
        None => write!(f, "It names no {claim}; {choices} is expected.")?,
        Some(value) => {
            write!(f, "Its {claim} is {}, not {choices}.", shortened(&value.to_string()))?
        }
    }
    if let Some(cause) = cause {
        return write!(f, " {}", cause.sentence);
    }
    const MOST_COMPARED: usize = 20;
    let mut found = names(found).iter().filter_map(Json::as_str).take(MOST_COMPARED);
    match found.find_map(|name| wanted.iter().find_map(|wanted| near_miss(name, wanted))) {
        Some(difference) => write!(f, " They differ only in {difference}, and must match exactly."),
        None => Ok(()),
    }
}
