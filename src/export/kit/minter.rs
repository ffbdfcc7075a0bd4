//! A policy and its keys together, which can mint any case at any instant.

use super::cases::{self, Case, Flaw};
use super::{KitSettings, TestKeys, notes, token, wording};
use crate::jose::KeySet;
use crate::receiver::{Facts, Policy};

/// The cases for one policy, and the keys to mint them with.
///
/// ```
/// use agent_trust_lab::export::{Flaw, KeyMaker, Kit, KitSettings};
/// use agent_trust_lab::receiver::Policy;
///
/// let settings = KitSettings::testing(&Policy::new("https://id.example", "payments"));
/// # let fresh_random_seed = [7; 32];
/// let keys = KeyMaker::new(&settings.algorithms, fresh_random_seed)?.finish();
/// let kit = Kit::new(settings, keys)?;
/// let expired = kit.cases().iter().find(|case| case.flaw() == Some(&Flaw::Expired)).unwrap();
/// assert!(!kit.mint(expired, 1_800_000_000)?.is_sound());
/// # Ok::<(), String>(())
/// ```
#[derive(Clone)]
pub struct Kit {
    settings: KitSettings,
    keys: TestKeys,
    cases: Vec<Case>,
}

/// A case's token, and the decision that it is due.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MintedCase {
    /// The case's stable name.
    pub id: String,
    /// The compact token.
    pub token: String,
    /// The one reason to refuse it, if there is one.
    pub flaw: Option<Flaw>,
    /// Why it is due its decision, in a sentence.
    pub why: String,
    /// What to change in an agent that decides it wrongly.
    pub fix: String,
}

impl MintedCase {
    /// A case of the caller's own making, which needed none of the issuer's keys.
    pub fn forged(id: &str, flaw: Flaw, token: String) -> Self {
        let settings = KitSettings::testing(&Policy::default());
        let (why, fix) = (wording::why_flawed(&flaw, &settings), wording::fix_flawed(&flaw, "aud"));
        Self { id: id.into(), token, flaw: Some(flaw), why, fix }
    }

    /// Whether it is to be accepted.
    pub fn is_sound(&self) -> bool {
        self.flaw.is_none()
    }
}

impl Kit {
    /// An error if `settings` lack an issuer or audience, or do not allow one of the keys.
    pub fn new(settings: KitSettings, keys: TestKeys) -> Result<Self, String> {
        settings.check()?;
        let signed = keys.algorithms();
        if let Some(unlisted) = signed.iter().find(|one| !settings.algorithms.contains(one)) {
            return Err(format!("The keys sign with {}, which is not listed.", unlisted.name()));
        }
        Ok(Self { cases: cases::all(&settings, &signed), settings, keys })
    }

    /// The policy that it tests.
    pub fn settings(&self) -> &KitSettings {
        &self.settings
    }

    /// The keys that it signs with.
    pub fn keys(&self) -> &TestKeys {
        &self.keys
    }

    /// Every case. The first is an ordinary token.
    pub fn cases(&self) -> &[Case] {
        &self.cases
    }

    /// What the cases leave untested, and whether the keys to pin are secret.
    pub fn notes(&self) -> Vec<String> {
        notes::limits(&self.settings, &self.keys)
    }

    /// One of [`Self::cases`], for a receiver whose clock says `now`, in Unix seconds.
    /// An error if the settings' own claims would make a sound case unsound.
    pub fn mint(&self, case: &Case, now: i64) -> Result<MintedCase, String> {
        let minted = MintedCase {
            id: case.id.clone(),
            token: token::mint(case, &self.settings, &self.keys, now)?,
            flaw: case.flaw().cloned(),
            why: wording::why(&case.variant, &self.settings, &self.keys.algorithms()),
            fix: wording::fix(&case.variant, &self.settings),
        };
        if minted.is_sound() && !self.settings.claims.is_empty() {
            self.check_still_sound(&minted, now)?;
        }
        Ok(minted)
    }

    /// Otherwise the kit would blame an agent for rightly refusing, say, a claim `token_use: id`.
    fn check_still_sound(&self, minted: &MintedCase, now: i64) -> Result<(), String> {
        let keys = KeySet::from_json(&self.keys.jwks()).map_err(|error| error.to_string())?;
        let facts = Facts::gather(&minted.token, &keys);
        match facts.decide(&self.settings.policy(), now as f64).reason() {
            None => Ok(()),
            Some(reason) => Err(format!(
                "With these claims, the policy itself refuses the good token {} ({reason}).",
                minted.id
            )),
        }
    }
}
