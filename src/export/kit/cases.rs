//! The kit's cases: each a sound token, or one with a single flaw.

use super::keys::TestKeys;
use super::{KitSettings, MARGIN};
use crate::jose::{SigningError, signing_input};
use crate::json::Json;

/// How long a token lives, in seconds: longer than any check takes.
const LIFETIME: i64 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Case {
    /// Sound, and signed with the issuer's key of this index, counting round.
    Ordinary(usize),
    Expired,
    OtherAudience,
    OwnJku,
    Edited,
    Early,
    Unsigned,
    NoExpiry,
    NoAudience,
    OtherIssuer,
    NotYetValid,
    OwnJwk,
}

/// The lesson's eight, five more, and an ordinary token for each key that those leave unused.
pub(super) fn all(keys: &TestKeys) -> Vec<(String, Case)> {
    let named = [
        ("Q1", Case::Ordinary(0)),
        ("Q2", Case::Expired),
        ("Q3", Case::OtherAudience),
        ("Q4", Case::OwnJku),
        ("Q5", Case::Edited),
        ("Q6", Case::Early),
        ("Q7", Case::Unsigned),
        ("Q8", Case::Ordinary(1)),
        ("no-exp", Case::NoExpiry),
        ("no-aud", Case::NoAudience),
        ("wrong-issuer", Case::OtherIssuer),
        ("not-yet-valid", Case::NotYetValid),
        ("embedded-jwk", Case::OwnJwk),
    ];
    let mut cases: Vec<_> = named.iter().map(|(id, case)| ((*id).to_owned(), *case)).collect();
    for (index, key) in keys.issuer.iter().enumerate().skip(2) {
        cases.push((format!("valid-{}", key.algorithm.name()), Case::Ordinary(index)));
    }
    cases
}

impl Case {
    /// The case as the kit lists it. Takes one signature.
    pub fn mint(
        self,
        id: &str,
        settings: &KitSettings,
        keys: &TestKeys,
    ) -> Result<Json, SigningError> {
        let key = match self {
            Self::OwnJku | Self::OwnJwk => &keys.stranger,
            Self::Ordinary(index) => &keys.issuer[index % keys.issuer.len()],
            _ => &keys.issuer[0],
        };
        let algorithm = if self == Self::Unsigned { "none" } else { key.algorithm.name() };
        let mut header = Json::object(vec![
            ("alg", algorithm.into()),
            ("typ", "JWT".into()),
            ("kid", key.id.as_str().into()),
        ]);
        match self {
            Self::OwnJku => header.set("jku", "https://stranger.invalid/jwks.json".into()),
            Self::OwnJwk => header.set("jwk", key.public_jwk()),
            _ => {}
        }

        let mut claims = self.claims(id, settings, &key.id);
        let token = match self {
            Self::Unsigned => signing_input(&header, &claims) + ".",
            Self::Edited => {
                let genuine = key.signer.mint(&header, &claims)?;
                claims.set("sub", "someone-else".into());
                let signature = genuine.rsplit('.').next().unwrap_or_default();
                format!("{}.{signature}", signing_input(&header, &claims))
            }
            _ => key.signer.mint(&header, &claims)?,
        };
        let sound = matches!(self, Self::Ordinary(_) | Self::Early);
        Ok(Json::object(vec![
            ("id", id.into()),
            ("token", token.into()),
            ("expect", if sound { "accept" } else { "reject" }.into()),
            ("why", self.why(settings.leeway.into(), algorithm).into()),
            ("fix", self.fix().into()),
        ]))
    }

    fn claims(self, id: &str, settings: &KitSettings, key_id: &str) -> Json {
        let (now, leeway) = (settings.now, i64::from(settings.leeway));
        // The passing seconds move Q2 and Q6 away from their edges, never across them.
        let start = now
            + match self {
                Self::Expired => -(leeway + MARGIN + LIFETIME),
                Self::Early => ahead(leeway),
                Self::NotYetValid => leeway + LIFETIME,
                // Some libraries refuse at the very instant of nbf.
                _ => -MARGIN,
            };
        // Were its iat ahead as well, a library could refuse it without ever reading nbf.
        let issued = if self == Self::NotYetValid { now - MARGIN } else { start };
        let mut claims = Json::object(vec![
            ("iss", settings.issuer.as_str().into()),
            ("sub", "trust-lab-check".into()),
            ("aud", settings.audience.as_str().into()),
            ("iat", issued.into()),
            ("nbf", start.into()),
            ("exp", (start + LIFETIME).into()),
            ("jti", format!("{key_id}-{now}-{id}").into()),
        ]);
        match self {
            Self::OtherAudience => claims.set("aud", other_than(&settings.audience)),
            Self::OtherIssuer => claims.set("iss", other_than(&settings.issuer)),
            Self::NoExpiry => claims.remove("exp"),
            Self::NoAudience => claims.remove("aud"),
            _ => {}
        }
        claims
    }

    fn why(self, leeway: i64, algorithm: &str) -> String {
        let fixed = match self {
            Self::Ordinary(_) => return format!("An ordinary {algorithm} token."),
            Self::Expired => {
                return format!(
                    "It expired {} s ago, past the leeway of {leeway} s.",
                    leeway + MARGIN
                );
            }
            Self::Early if ahead(leeway) > 0 => {
                return format!(
                    "Its issuer's clock is {} s ahead, within the leeway.",
                    ahead(leeway)
                );
            }
            Self::NotYetValid => return format!("It is valid only in {} s.", leeway + LIFETIME),
            Self::Early => "It has only just become valid.",
            Self::OtherAudience => "It was minted for another agent.",
            Self::OwnJku => "It is self-signed, with a jku that names the signer's keys.",
            Self::Edited => "Its claims were edited after signing.",
            Self::Unsigned => "It has alg none and no signature.",
            Self::NoExpiry => "It has no exp, so it would never expire.",
            Self::NoAudience => "It has no aud, so it is for no agent in particular.",
            Self::OtherIssuer => "It names another issuer.",
            Self::OwnJwk => "It is self-signed, with the signer's key embedded as jwk.",
        };
        fixed.into()
    }

    /// What to change in an agent that decides this case wrongly.
    fn fix(self) -> &'static str {
        match self {
            Self::Ordinary(_) => {
                "Pin the test JWKS, allow its algorithms, and use the same issuer and audience."
            }
            Self::Expired => "Check exp, and lower the leeway to the one tested.",
            Self::Early => "Forgive as much clock skew on nbf and iat as the leeway tested.",
            Self::OtherAudience | Self::NoAudience => "Require aud, with this agent's name in it.",
            Self::OwnJku | Self::OwnJwk => "Verify with pinned keys only, never by jku or jwk.",
            Self::Edited => "Verify the signature before reading any claim.",
            Self::Unsigned => "Allow only listed algorithms, never alg none.",
            Self::NoExpiry => "Require exp.",
            Self::OtherIssuer => "Require iss to be exactly the trusted issuer.",
            Self::NotYetValid => "Check nbf.",
        }
    }
}

/// How far ahead the early token starts: inside the leeway, and never on its edge.
fn ahead(leeway: i64) -> i64 {
    leeway - (leeway / 2).clamp(1, MARGIN)
}

fn other_than(name: &str) -> Json {
    const OTHER: &str = "https://other.invalid";
    if name == OTHER { "https://another.invalid" } else { OTHER }.into()
}
