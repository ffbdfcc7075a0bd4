//! The Router: it mints one short-lived credential for each request that it forwards.

use crate::jose::{SigningError, SigningKey};
use crate::json::Json;
use crate::registry::Release;

pub const ISSUER: &str = "https://router.example";
const KEY_ID: &str = "router-1";
const LIFE_SECONDS: i64 = 60;

/// What a Workspace allows on a release that it has pinned.
#[derive(Clone, Copy)]
pub struct Grant {
    pub skill: &'static str,
    pub tenant: &'static str,
}

pub struct Router(SigningKey);

impl Router {
    /// A Router with the fictional key of `holder`.
    pub fn new(holder: &str) -> Self {
        Self(SigningKey::ed25519(&SigningKey::fictional_seed(holder)))
    }

    pub fn jwks(&self) -> Json {
        Json::object(vec![("keys", Json::Array(vec![self.0.public_jwk(KEY_ID)]))])
    }

    /// Audience, release and digest come from the registry's record, never from the caller.
    pub fn mint(
        &self,
        release: &Release,
        grant: Grant,
        jti: &str,
        now: i64,
    ) -> Result<String, SigningError> {
        let header = vec![("alg", "EdDSA".into()), ("typ", "JWT".into()), ("kid", KEY_ID.into())];
        let claims = vec![
            ("iss", ISSUER.into()),
            ("aud", release.listing.endpoint.origin().into()),
            ("iat", now.into()),
            ("exp", (now + LIFE_SECONDS).into()),
            ("jti", jti.into()),
            ("release", release.id.to_string().into()),
            ("cardDigest", release.listing.card.digest().into()),
            ("skill", grant.skill.into()),
            ("tenant", grant.tenant.into()),
        ];
        self.0.mint(&Json::object(header), &Json::object(claims))
    }
}

/// What the claims that are this Router's own mean.
pub fn meaning(claim: &str) -> Option<&'static str> {
    Some(match claim {
        "release" => "The release that the Workspace pinned.",
        "cardDigest" => "SHA-256 of that release's Card.",
        "skill" => "The one skill that this call may use.",
        "tenant" => "Whose data this call may touch.",
        _ => return None,
    })
}
