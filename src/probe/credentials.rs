//! The credentials that the check presents: valid ones where it has any, and those that must fail.

use super::door::with_parameter;
use super::settings::Access;
use super::transport::Request;
use crate::card::{KeyPlace, Scheme};
use crate::export::{Case, Flaw, Kit, KitSettings, MintedCase};
use crate::jose::{
    Algorithm, Draft, Jws, Making, SigningKey, base64url, signature_of, signing_input,
};
use crate::json::Json;
use crate::receiver::{Binding, time::Lifetime};

const MADE_UP: &str = "trust-lab-made-this-up";

/// What a request carries to say who sent it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Credential {
    Nothing,
    Bearer(String),
    /// A made-up password or API key, where the Card says that one goes.
    MadeUp(Scheme),
}

impl Credential {
    pub fn malformed() -> Self {
        Self::Bearer(MADE_UP.into())
    }

    /// Nothing for a scheme that no header or query can imitate.
    pub fn made_up(scheme: &Scheme) -> Option<Self> {
        // A Card must not make the check send a header that changes where a request goes.
        const STRUCTURAL: [&str; 6] =
            ["host", "connection", "upgrade", "content-length", "transfer-encoding", "expect"];
        let can_send = match scheme {
            Scheme::Basic => true,
            Scheme::ApiKey(_, name) => {
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
                    && !STRUCTURAL.contains(&name.to_ascii_lowercase().as_str())
            }
            Scheme::Bearer | Scheme::Other => false,
        };
        can_send.then(|| Self::MadeUp(scheme.clone()))
    }

    pub fn attach(&self, request: Request) -> Request {
        match self {
            Self::Bearer(token) => request.with_header("authorization", &format!("Bearer {token}")),
            // "trust-lab:made-up" in base64.
            Self::MadeUp(Scheme::Basic) => {
                request.with_header("authorization", "Basic dHJ1c3QtbGFiOm1hZGUtdXA=")
            }
            Self::MadeUp(Scheme::ApiKey(KeyPlace::Header, name)) => {
                request.with_header(&name.to_ascii_lowercase(), MADE_UP)
            }
            Self::MadeUp(Scheme::ApiKey(KeyPlace::Cookie, name)) => {
                request.with_header("cookie", &format!("{name}={MADE_UP}"))
            }
            Self::MadeUp(Scheme::ApiKey(KeyPlace::Query, name)) => {
                Request { path: with_parameter(&request.path, name, MADE_UP), ..request }
            }
            Self::Nothing | Self::MadeUp(_) => request,
        }
    }
}

/// Where the check's tokens come from.
pub(super) enum Wallet {
    Minting(Box<Mint>),
    /// Real tokens, if any, and forgeries that need no key.
    Fixed {
        tokens: Vec<String>,
        forgeries: Vec<MintedCase>,
    },
}

pub(super) struct Mint {
    kit: Kit,
    /// The tokens of the current second. RSA signs too slowly to make one for every request.
    recent: (i64, Vec<MintedCase>),
    /// Set when the agent takes each `jti` only once: the number of tokens made since.
    serial: Option<usize>,
}

impl Wallet {
    pub fn new(access: &Access, origin: &str, seed: [u8; 32], now: i64) -> Result<Self, String> {
        let tokens = match access {
            Access::TestKeys(kit) => {
                let mint = Mint { kit: Kit::clone(kit), recent: (now, Vec::new()), serial: None };
                return Ok(Self::Minting(Box::new(mint)));
            }
            Access::Tokens(tokens) => tokens.clone(),
            Access::Nothing => Vec::new(),
        };
        let stranger = SigningKey::from_secret(Algorithm::ES256, &seed)?;
        let forgeries = match tokens.first() {
            Some(real) => {
                let own = flaw_of(real, now)
                    .map(|flaw| MintedCase::forged("real-token", flaw, real.clone()));
                own.into_iter().chain(forged_from(real, &stranger)?).collect()
            }
            None => forged_from(&imagined(origin, &stranger, now)?, &stranger)?,
        };
        Ok(Self::Fixed { tokens, forgeries })
    }

    /// How many different valid callers it can present.
    pub fn callers(&self) -> usize {
        match self {
            Self::Minting(_) => 2,
            Self::Fixed { tokens, .. } => tokens.len(),
        }
    }

    pub fn valid(&mut self, now: i64) -> Result<Option<Credential>, String> {
        let token = match self {
            Self::Minting(mint) => mint.token(0, now)?.map(|case| case.token),
            Self::Fixed { tokens, .. } => tokens.first().cloned(),
        };
        Ok(token.map(Credential::Bearer))
    }

    /// A valid token of someone else. `unique` keeps it apart from every other.
    pub fn second_caller(&self, unique: &str, now: i64) -> Result<Option<Credential>, String> {
        let token = match self {
            Self::Minting(mint) => {
                let mut settings = mint.kit.settings().clone();
                settings.claims.push(("sub".into(), "trust-lab-second-caller".into()));
                settings.claims.push(("jti".into(), unique.into()));
                let kit = Kit::new(settings, mint.kit.keys().clone())?;
                kit.cases()
                    .first()
                    .map(|case| kit.mint(case, now))
                    .transpose()?
                    .map(|case| case.token)
            }
            Self::Fixed { tokens, .. } => tokens.get(1).cloned(),
        };
        Ok(token.map(Credential::Bearer))
    }

    /// A token that is right in all but its signature.
    pub fn forgery(&mut self, now: i64) -> Result<Credential, String> {
        let edited = self.flaws().iter().position(|flaw| *flaw == Some(Flaw::Edited));
        let case = self.case(edited.unwrap_or_default(), now)?;
        Ok(case.map_or(Credential::Nothing, |case| Credential::Bearer(case.token)))
    }

    /// The flaw of each case, by its index.
    pub fn flaws(&self) -> Vec<Option<Flaw>> {
        match self {
            Self::Minting(mint) => {
                mint.kit.cases().iter().map(|case| case.flaw().cloned()).collect()
            }
            Self::Fixed { forgeries, .. } => {
                forgeries.iter().map(|case| case.flaw.clone()).collect()
            }
        }
    }

    pub fn case(&mut self, index: usize, now: i64) -> Result<Option<MintedCase>, String> {
        match self {
            Self::Minting(mint) => mint.token(index, now),
            Self::Fixed { forgeries, .. } => Ok(forgeries.get(index).cloned()),
        }
    }

    /// Puts more scopes in the minted tokens, and so requires them. Returns those that are new.
    pub fn add_scopes(&mut self, scopes: &[String]) -> Result<Vec<String>, String> {
        let Self::Minting(mint) = self else { return Ok(Vec::new()) };
        let own = mint.kit.settings();
        let new: Vec<String> =
            scopes.iter().filter(|one| !own.scopes.contains(one)).cloned().collect();
        let settings =
            KitSettings { scopes: [own.scopes.clone(), new.clone()].concat(), ..own.clone() };
        mint.kit = Kit::new(settings, mint.kit.keys().clone())?;
        mint.recent.1.clear();
        Ok(new)
    }

    /// Stops sending any token twice. Returns whether that is a change.
    pub fn stop_reusing(&mut self) -> bool {
        match self {
            Self::Minting(mint) if mint.serial.is_none() => mint.serial.replace(0).is_none(),
            _ => false,
        }
    }

    /// What the minted tokens leave untested.
    pub fn notes(&self) -> Vec<String> {
        match self {
            Self::Minting(mint) => mint.kit.notes(),
            Self::Fixed { .. } => Vec::new(),
        }
    }
}

impl Mint {
    fn token(&mut self, index: usize, now: i64) -> Result<Option<MintedCase>, String> {
        let Some(case) = self.kit.cases().get(index) else { return Ok(None) };
        if let Some(serial) = &mut self.serial {
            *serial += 1;
            // A case's id is part of its jti.
            let mut numbered = Case::clone(case);
            numbered.id = format!("{}-{serial}", case.id);
            return Ok(Some(MintedCase { id: case.id.clone(), ..self.kit.mint(&numbered, now)? }));
        }
        if self.recent.0 != now {
            self.recent = (now, Vec::new());
        }
        if !self.recent.1.iter().any(|minted| minted.id == case.id) {
            self.recent.1.push(self.kit.mint(case, now)?);
        }
        Ok(self.recent.1.iter().find(|minted| minted.id == case.id).cloned())
    }
}

/// Why no agent should take this real token as a bearer, if it says so itself.
fn flaw_of(token: &str, now: i64) -> Option<Flaw> {
    /// Seconds. The leeway of the agent is not known here.
    const PAST_ANY_LEEWAY: i64 = 600;
    let claims = Jws::parse(token).ok()?.claims().ok()?;
    if Binding::of(&claims).is_some_and(|binding| binding.key.is_some()) {
        return Some(Flaw::BoundToKey);
    }
    let expires = Lifetime::of(&claims).ok()?.expires;
    (expires < (now - PAST_ANY_LEEWAY) as f64).then_some(Flaw::Expired)
}

/// A token to forge from, where nothing is known of the real ones.
fn imagined(origin: &str, stranger: &SigningKey, now: i64) -> Result<String, String> {
    const LIFETIME: i64 = 3600;
    let claims = Json::object(vec![
        ("iss", origin.into()),
        ("sub", "trust-lab-check".into()),
        ("aud", origin.into()),
        ("iat", (now - 60).into()),
        ("exp", (now + LIFETIME).into()),
    ]);
    Ok(Draft { key: stranger, key_id: "trust-lab", typ: "JWT", claims: &claims }
        .make(Making::Signed)?)
}

/// What a thief can make of `token` without its issuer's key.
fn forged_from(token: &str, stranger: &SigningKey) -> Result<Vec<MintedCase>, String> {
    let case = |id, flaw, token| MintedCase::forged(id, flaw, token);
    let parts = Jws::parse(token).ok().and_then(|jws| Some((jws.claims().ok()?, jws.header)));
    let Some((claims, header)) = parts else {
        // An opaque token has no parts, so its middle is replaced.
        let (start, end) = token.split_at(token.len() / 2);
        let other = base64url::encode(&SigningKey::fictional_seed(token));
        let altered = format!("{start}{}{}", &other[..8], end.get(8..).unwrap_or_default());
        return Ok(vec![case("altered", Flaw::Edited, altered)]);
    };
    // Only a claim of no meaning is added, so that nothing but the signature can refuse it.
    let mut edited = claims.clone();
    edited.set("trust-lab", "edited".into());
    let (key_id, typ) = (header.text("kid").unwrap_or("1"), header.text("typ").unwrap_or("JWT"));
    let draft = Draft { key: stranger, key_id, typ, claims: &claims };
    let with_signature = format!("{}.{}", signing_input(&header, &edited), signature_of(token));
    Ok(vec![
        case("edited", Flaw::Edited, with_signature),
        case("stripped", Flaw::Edited, signing_input(&header, &edited) + "."),
        case("unsigned", Flaw::Unsigned, draft.make(Making::Unsigned)?),
        case("own-jku", Flaw::OwnJku, draft.make(Making::WithJku(crate::export::STRANGER_JKU))?),
        case("embedded-jwk", Flaw::OwnJwk, draft.make(Making::WithJwk)?),
    ])
}
