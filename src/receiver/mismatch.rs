//! Why an issuer or audience is not the expected one: near misses, and real issuers' habits.

use super::AudienceClaim;
use super::checks::names;
use crate::json::Json;

/// Keycloak puts this in `aud` of any token whose user may manage their own account.
pub(super) const KEYCLOAK_AUDIENCE: &str = "account";

/// A well-known reason for a mismatch.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cause {
    pub sentence: &'static str,
    pub fix: &'static str,
}

const ENTRA_ISSUER: Cause = Cause {
    sentence: "Microsoft Entra names one tenant in two ways: sts.windows.net in v1 tokens, and \
               login.microsoftonline.com with /v2.0 in v2 tokens.",
    fix: "List both issuers, or set requestedAccessTokenVersion in the manifest of your API's \
          app registration. That setting picks the version; the caller's endpoint does not.",
};
const ENTRA_AUDIENCE: Cause = Cause {
    sentence: "Microsoft Entra writes api://ID in v1 tokens, and the bare ID in v2 tokens.",
    fix: "List both audiences, or set requestedAccessTokenVersion in the manifest of your API's \
          app registration.",
};
const COGNITO_AUDIENCE: Cause = Cause {
    sentence: "Amazon Cognito's access tokens name the app client in client_id instead.",
    fix: "Set the audience claim (audienceClaim) to client_id, give the app client's id as the \
          audience, and require a scope of your API. Do not send the ID token instead.",
};
const KEYCLOAK_DEFAULT: Cause = Cause {
    sentence: "By default Keycloak's audience is account, or none, whichever API a token is for.",
    fix: "In Keycloak, add an audience mapper for your agent to the calling client. Do not expect \
          account, which nearly every token of the realm has.",
};

pub(super) fn issuer_cause(claims: &Json, expected: &[String]) -> Option<Cause> {
    let tenant = entra_tenant(claims.text("iss")?)?;
    let other_version = |name: &String| {
        entra_tenant(name).is_some_and(|wanted| wanted.0 == tenant.0 && wanted.1 != tenant.1)
    };
    expected.iter().any(other_version).then_some(ENTRA_ISSUER)
}

/// The tenant of an Entra issuer, and the version of its tokens.
fn entra_tenant(issuer: &str) -> Option<(&str, u8)> {
    let issuer = issuer.trim_end_matches('/');
    match issuer.strip_prefix("https://sts.windows.net/") {
        Some(tenant) => Some((tenant, 1)),
        None => {
            let path = issuer.strip_prefix("https://login.microsoftonline.com/")?;
            Some((path.strip_suffix("/v2.0")?, 2))
        }
    }
}

pub(super) fn audience_cause(
    claims: &Json,
    claim: AudienceClaim,
    expected: &[String],
) -> Option<Cause> {
    if claim != AudienceClaim::Aud {
        return None;
    }
    let audience = claims.get("aud");
    let found = || names(audience).iter().filter_map(Json::as_str);
    let is_uri_of = |uri: &str, id: &str| uri.strip_prefix("api://") == Some(id);
    let other_form =
        |name: &str| expected.iter().any(|own| is_uri_of(own, name) || is_uri_of(name, own));
    let issuer = claims.text("iss").unwrap_or_default();
    let is_cognito = claims.text("token_use") == Some("access") || issuer.contains("cognito-idp.");
    if found().any(other_form) {
        Some(ENTRA_AUDIENCE)
    } else if audience.is_none() && is_cognito && claims.get("client_id").is_some() {
        Some(COGNITO_AUDIENCE)
    } else if found().any(|name| name == KEYCLOAK_AUDIENCE)
        || audience.is_none() && issuer.contains("/realms/")
    {
        Some(KEYCLOAK_DEFAULT)
    } else {
        None
    }
}

/// The small thing in which `found` differs from `wanted`, if that is all.
pub(super) fn near_miss(found: &str, wanted: &str) -> Option<&'static str> {
    let same = |simplified: fn(&str) -> &str| simplified(found) == simplified(wanted);
    let visible = |text: &str| text.bytes().filter(u8::is_ascii_graphic).collect::<Vec<_>>();
    Some(match () {
        () if found == wanted => "that one is in a list",
        () if same(|text| text.trim_end_matches('/')) => "a trailing slash",
        () if same(str::trim) => "surrounding white space",
        () if same(|text| text.trim_matches(['"', '\''])) => "surrounding quotes",
        () if same(|text| text.split_once("://").map_or(text, |url| url.1)) => "the scheme",
        () if found.eq_ignore_ascii_case(wanted) => "letter case",
        () if visible(found) == visible(wanted) => "spaces, or invisible or non-ASCII characters",
        () if wanted.split([',', ' ']).any(|part| part == found) => {
            "that several names are given as one (list each by itself)"
        }
        () => return None,
    })
}
