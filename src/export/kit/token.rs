//! The token of one case at one instant.

use super::cases::{Case, Flaw, Mark, Sound, Variant};
use super::{KitSettings, TestKeys};
use crate::jose::{Draft, Making, SigningError, SigningKey, base64url};
use crate::json::Json;

/// How many seconds a case keeps from the edge of the leeway, where libraries and clocks differ.
pub(super) const MARGIN: i64 = 3;
/// How long a token lives, in seconds: longer than any check takes.
pub(super) const LIFETIME: i64 = 300;

/// A reserved name, so that an agent that follows `jku` contacts nobody.
pub const STRANGER_JKU: &str = "https://stranger.invalid/jwks.json";
const SCOPE_CLAIMS: [&str; 2] = ["scope", "scp"];

/// Takes one signature.
pub(super) fn mint(
    case: &Case,
    settings: &KitSettings,
    keys: &TestKeys,
    now: i64,
) -> Result<String, SigningError> {
    let key = match &case.variant {
        Variant::Flawed(Flaw::OwnJku | Flaw::OwnJwk) => &keys.stranger,
        Variant::Sound(Sound::Ordinary(index)) => &keys.issuer[index % keys.issuer.len()],
        _ => &keys.issuer[0],
    };
    let mut claims = ordinary_claims(settings, now, format!("{}-{now}-{}", key.id, case.id));
    match &case.variant {
        Variant::Sound(sound) => vary(&mut claims, sound, settings, now),
        Variant::Flawed(flaw) => spoil(&mut claims, flaw, settings, now),
    }
    let typ = match case.variant {
        Variant::Sound(Sound::Marked(Mark::Header(typ)))
        | Variant::Flawed(Flaw::OtherKind(Mark::Header(typ))) => typ,
        _ => "JWT",
    };
    let draft = Draft { key: &key.signer, key_id: &key.id, typ, claims: &claims };
    match case.flaw() {
        Some(Flaw::OwnJku) => draft.make(Making::WithJku(STRANGER_JKU)),
        Some(Flaw::OwnJwk) => draft.make(Making::WithJwk),
        Some(Flaw::Edited) => draft.make(Making::Edited(&as_someone_else(&claims))),
        Some(Flaw::Unsigned) => draft.make(Making::Unsigned),
        _ => draft.make(Making::Signed),
    }
}

/// How far ahead the early token starts: inside the leeway, and never on its edge.
pub(super) fn ahead(leeway: i64) -> i64 {
    leeway - (leeway / 2).clamp(1, MARGIN)
}

fn ordinary_claims(settings: &KitSettings, now: i64, id: String) -> Json {
    let first = |names: &[String]| Json::from(names.first().map(String::as_str));
    let mut claims = Json::object(vec![
        ("iss", first(&settings.issuers)),
        ("sub", "trust-lab-check".into()),
        (settings.audience_claim.name(), first(&settings.audiences)),
    ]);
    // Some libraries refuse at the very instant of nbf.
    start_at(&mut claims, now - MARGIN);
    claims.set("jti", id.into());
    if !settings.scopes.is_empty() {
        claims.set("scope", settings.scopes.join(" ").into());
    }
    for (name, value) in &settings.claims {
        match value {
            Json::Null => claims.remove(name),
            _ => claims.set(name, value.clone()),
        }
    }
    claims
}

fn vary(claims: &mut Json, sound: &Sound, settings: &KitSettings, now: i64) {
    match sound {
        Sound::Ordinary(_) => {}
        // The passing seconds move this case, and the expired one, away from their edges.
        Sound::Early => start_at(claims, now + ahead(settings.leeway.into())),
        Sound::FromIssuer(name) => claims.set("iss", name.as_str().into()),
        Sound::ForAudience(name) => {
            claims.set(settings.audience_claim.name(), name.as_str().into())
        }
        Sound::Marked(mark) => put_mark(claims, *mark),
    }
}

fn spoil(claims: &mut Json, flaw: &Flaw, settings: &KitSettings, now: i64) {
    let (leeway, audience) = (i64::from(settings.leeway), settings.audience_claim.name());
    let bound = |by| Json::object(vec![(by, some_hash(32))]);
    match flaw {
        Flaw::Expired => start_at(claims, now - leeway - MARGIN - LIFETIME),
        Flaw::NoExpiry => claims.remove("exp"),
        Flaw::NotYetValid => {
            start_at(claims, now + leeway + LIFETIME);
            // Were its iat ahead as well, a library could refuse it without ever reading nbf.
            claims.set("iat", (now - MARGIN).into());
        }
        Flaw::OtherAudience => claims.set(audience, other_than(&settings.audiences)),
        Flaw::NoAudience => claims.remove(audience),
        Flaw::OtherIssuer => claims.set("iss", other_than(&settings.issuers)),
        Flaw::OtherKind(mark) => put_mark(claims, *mark),
        Flaw::BoundToKey => claims.set("cnf", bound("jkt")),
        Flaw::BoundToCertificate => claims.set("cnf", bound("x5t#S256")),
        Flaw::MissingScope(scope) => withhold(claims, scope),
        Flaw::NoScope => SCOPE_CLAIMS.iter().for_each(|name| claims.remove(name)),
        // These flaws lie in how the token is signed.
        Flaw::OwnJku | Flaw::OwnJwk | Flaw::Edited | Flaw::Unsigned => {}
    }
}

fn start_at(claims: &mut Json, start: i64) {
    claims.set("iat", start.into());
    claims.set("nbf", start.into());
    claims.set("exp", (start + LIFETIME).into());
}

fn put_mark(claims: &mut Json, mark: Mark) {
    const LOGOUT: &str = "http://schemas.openid.net/event/backchannel-logout";
    match mark {
        Mark::Header(_) => {}
        Mark::TokenUse(value) => claims.set("token_use", value.into()),
        Mark::TypeClaim(value) => claims.set("typ", value.into()),
        Mark::Hash(name) => claims.set(name, some_hash(16)),
        Mark::Events => claims.set("events", Json::object(vec![(LOGOUT, Json::object(vec![]))])),
    }
}

/// Swaps `scope` for a longer name that contains it, which also catches a search for a substring.
fn withhold(claims: &mut Json, scope: &str) {
    let swap = |held: &str| if held == scope { format!("not-{scope}-at-all") } else { held.into() };
    let swap_in = |value: &Json| match value.as_str() {
        Some(text) => text.split(' ').map(swap).collect::<Vec<_>>().join(" ").into(),
        None => value.clone(),
    };
    for name in SCOPE_CLAIMS {
        match claims.get(name) {
            Some(Json::Array(list)) => claims.set(name, list.iter().map(swap_in).collect()),
            Some(value) => claims.set(name, swap_in(value)),
            None => {}
        }
    }
}

fn as_someone_else(claims: &Json) -> Json {
    let taken = claims.text("sub") == Some("someone-else");
    let mut edited = claims.clone();
    edited.set("sub", if taken { "yet-another" } else { "someone-else" }.into());
    edited
}

fn other_than(names: &[String]) -> Json {
    let mut other = String::from("https://other.invalid");
    while names.contains(&other) {
        other.insert_str("https://".len(), "an");
    }
    other.into()
}

/// The first `bytes` of a hash that belongs to no key, certificate or token.
fn some_hash(bytes: usize) -> Json {
    base64url::encode(&SigningKey::fictional_seed("nobody")[..bytes]).into()
}
