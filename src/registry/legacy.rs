//! Cards stored under the registry's older schema, v0.2, when nothing was proved.

use super::{BindingState, Card, Endpoint, Listing, Reason, Refusal, Registry, ReleaseState};
use crate::json::Json;
use std::sync::Arc;

impl Registry {
    /// Takes in one stored v0.2 Card. It stays readable and is marked unverified, whatever it says
    /// of itself: it claims no agent, and has no binding or release.
    pub fn migrate(&mut self, stored: Arc<Card>, now: f64) -> Result<(), Refusal> {
        if stored.json().get("schemaVersion") != Some(&Json::from("0.2")) {
            return Err(Reason::CardInvalid.because("A legacy Card has schemaVersion \"0.2\"."));
        }
        if self.legacy_card(stored.agent(), stored.version()).is_some() {
            return Ok(());
        }
        let parsed = Endpoint::parse(stored.endpoint(), None, self.parser);
        // The old schema let credentials and queries into a Card, and either may be a secret.
        let card = match &parsed {
            Ok(url) if url.check_credentials().and(url.check_ending()).is_ok() => stored,
            Ok(url) => Arc::new(stored.with_endpoint(&[url.origin(), url.path()].concat())?),
            Err(_) => Arc::new(stored.with_endpoint("(withheld: not a valid endpoint)")?),
        };
        self.record(now, card.title(), "Card v0.2 migrated, unverified".into());
        self.legacy.push(card.clone());
        if let (true, Ok(endpoint)) = (self.policy.upgrade_legacy, parsed) {
            self.upgrade(now, Listing { card, endpoint });
        }
        Ok(())
    }

    /// The legacy Card of that version, to read and not to trust.
    pub fn legacy_card(&self, agent: &str, version: &str) -> Option<&Card> {
        self.legacy.iter().find(|card| card.is(agent, version)).map(Arc::as_ref)
    }

    /// The mistake that `upgrade_legacy` makes: facts that nobody proved.
    fn upgrade(&mut self, now: f64, listing: Listing) {
        if self.release_of(listing.card.agent(), listing.card.version()).is_some() {
            return;
        }
        let id = self.add_binding(now, listing.card.owner().into(), Arc::new(listing));
        self.set_binding(now, id, BindingState::Verified, " by migration, with no proof");
        if let Some(binding) = self.bindings.last().cloned() {
            let release = self.add_release(now, binding);
            self.set_release(now, release, ReleaseState::Published);
        }
    }
}
