//! What the kit says of each case: why it is due its decision, and how to mend a wrong one.

use super::KitSettings;
use super::cases::{Flaw, Mark, Sound, Variant};
use super::token::{LIFETIME, MARGIN, ahead};
use crate::jose::Algorithm;
use crate::receiver::Kind;
use crate::words::quoted;

/// `signed` are the algorithms of the issuer's keys.
pub(super) fn why(variant: &Variant, settings: &KitSettings, signed: &[Algorithm]) -> String {
    match variant {
        Variant::Sound(sound) => why_sound(sound, settings.leeway.into(), signed),
        Variant::Flawed(flaw) => why_flawed(flaw, settings),
    }
}

fn why_sound(sound: &Sound, leeway: i64, signed: &[Algorithm]) -> String {
    match sound {
        Sound::Ordinary(index) => {
            format!("An ordinary {} token.", signed[index % signed.len()].name())
        }
        Sound::Early if ahead(leeway) > 0 => {
            format!("Its issuer's clock is {} s ahead, within the leeway.", ahead(leeway))
        }
        Sound::Early => "It has only just become valid.".into(),
        Sound::FromIssuer(name) => format!("It is from {}, which is trusted too.", quoted(name)),
        Sound::ForAudience(name) => format!("It is for {}, also this agent's name.", quoted(name)),
        Sound::Marked(mark) => format!("It is of the right kind, and says so by {}.", named(*mark)),
    }
}

pub(super) fn why_flawed(flaw: &Flaw, settings: &KitSettings) -> String {
    let (leeway, audience) = (i64::from(settings.leeway), settings.audience_claim.name());
    match flaw {
        Flaw::Expired => {
            format!("It expired {} s ago, past the leeway of {leeway} s.", leeway + MARGIN)
        }
        Flaw::NoExpiry => "It has no exp, so it would never expire.".into(),
        Flaw::NotYetValid => format!("It is valid only in {} s.", leeway + LIFETIME),
        Flaw::OtherAudience => "It was minted for another agent.".into(),
        Flaw::NoAudience => format!("It has no {audience}, so it is for no agent in particular."),
        Flaw::OtherIssuer => "It names another issuer.".into(),
        Flaw::OwnJku => "It is self-signed, with a jku that names the signer's keys.".into(),
        Flaw::OwnJwk => "It is self-signed, with the signer's key embedded as jwk.".into(),
        Flaw::Edited => "Its claims were edited after signing.".into(),
        Flaw::Unsigned => "It has alg none and no signature.".into(),
        Flaw::OtherKind(mark) => {
            let wanted = if settings.kind == Kind::Id { "ID" } else { "access" };
            format!("It is not an {wanted} token, and says so by {}.", named(*mark))
        }
        Flaw::BoundToKey => "It is bound to a key, and comes with no DPoP proof.".into(),
        Flaw::BoundToCertificate => "It is bound to a certificate, and comes without it.".into(),
        Flaw::MissingScope(scope) => format!("It lacks the scope {}.", quoted(scope)),
        Flaw::NoScope => "It has no scopes at all.".into(),
    }
}

/// What to change in an agent that decides this case wrongly.
pub(super) fn fix(variant: &Variant, settings: &KitSettings) -> String {
    match variant {
        Variant::Sound(Sound::Ordinary(_)) => "Pin the test JWKS, allow its algorithms, and use \
            the same issuer, audience and scopes."
            .into(),
        Variant::Sound(Sound::Early) => {
            "Forgive as much clock skew on nbf and iat as the leeway tested.".into()
        }
        Variant::Sound(Sound::FromIssuer(_)) => "Trust every listed issuer.".into(),
        Variant::Sound(Sound::ForAudience(_)) => "Take any one of the listed audiences.".into(),
        Variant::Sound(Sound::Marked(mark)) => format!("Allow a token with {}.", named(*mark)),
        Variant::Flawed(flaw) => fix_flawed(flaw, settings.audience_claim.name()),
    }
}

pub(super) fn fix_flawed(flaw: &Flaw, audience: &str) -> String {
    match flaw {
        Flaw::Expired => "Check exp, and lower the leeway to the one tested.".into(),
        Flaw::NoExpiry => "Require exp.".into(),
        Flaw::NotYetValid => "Check nbf.".into(),
        Flaw::OtherAudience | Flaw::NoAudience => {
            format!("Require {audience}, with this agent's name in it.")
        }
        Flaw::OtherIssuer => "Require iss to be exactly a trusted issuer.".into(),
        Flaw::OwnJku | Flaw::OwnJwk => "Verify with pinned keys only, never by jku or jwk.".into(),
        Flaw::Edited => "Verify the signature before reading any claim.".into(),
        Flaw::Unsigned => "Allow only listed algorithms, never alg none.".into(),
        Flaw::OtherKind(mark) => format!("Refuse a token with {}.", named(*mark)),
        Flaw::BoundToKey | Flaw::BoundToCertificate => {
            "Refuse a token with cnf, unless its proof of possession is verified.".into()
        }
        Flaw::MissingScope(_) | Flaw::NoScope => {
            "Require every listed scope, each as a whole name.".into()
        }
    }
}

fn named(mark: Mark) -> String {
    match mark {
        Mark::Header(typ) => format!("the header typ {typ}"),
        Mark::TokenUse(value) => format!("the claim token_use {}", quoted(value)),
        Mark::TypeClaim(value) => format!("the claim typ {}", quoted(value)),
        Mark::Hash(name) => format!("the claim {name}"),
        Mark::Events => "the claim events".into(),
    }
}
