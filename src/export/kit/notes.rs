//! What a reader must know beyond the cases.

use super::token::{LIFETIME, MARGIN};
use super::{KitSettings, TestKeys};
use crate::jose::Algorithm;

/// What the cases leave untested, and whether the keys to pin are secret.
pub(super) fn limits(settings: &KitSettings, keys: &TestKeys) -> Vec<String> {
    let mut notes = vec![
        "Trust in jku was not tested: Q4's jku names a reserved .invalid host, so an agent that \
         would fetch it refuses Q4 too."
            .into(),
        "Proofs of possession were not tested: bound tokens come only as plain bearers.".into(),
    ];
    let (signed, mut untested) = (keys.algorithms(), settings.algorithms.clone());
    untested.retain(|algorithm| !signed.contains(algorithm));
    if !untested.is_empty() {
        notes.push(format!("No case is signed with {}.", Algorithm::list(&untested, "or")));
    }
    if keys.shares_a_secret() {
        let warning =
            "The JWKS holds a shared secret, so whoever reads it can sign: never serve it.";
        notes.push(warning.into());
    }
    notes
}

/// How to keep using tokens that cannot be minted again, in each library that code is exported for.
pub(super) fn fixing_the_clock(now: i64) -> Vec<String> {
    vec![
        format!(
            "The good tokens expire {} s after the kit was made, so fix your tests' clock at its \
             now, {now}.",
            LIFETIME - MARGIN
        ),
        format!(
            "Clock in Nimbus: override currentTime() of DefaultJWTClaimsVerifier to return \
             new Date({now}000L)."
        ),
        format!(
            "Clock in Spring Security: call setClock(Clock.fixed(Instant.ofEpochSecond({now}L), \
             ZoneOffset.UTC)) on the JwtTimestampValidator."
        ),
        format!(
            "Clock in PyJWT: it has no setting, so verify inside freezegun's \
             freeze_time(datetime.fromtimestamp({now}, timezone.utc))."
        ),
        format!("Clock in jose: give jwtVerify the option currentDate: new Date({now}000)."),
        format!(
            "Clock in golang-jwt: add the option \
             jwt.WithTimeFunc(func() time.Time {{ return time.Unix({now}, 0) }})."
        ),
        format!(
            "Clock in jsonwebtoken: it has no setting, so run the tests under libfaketime, as in \
             FAKETIME_FMT=%s faketime --exclude-monotonic -f {now} cargo test."
        ),
    ]
}
