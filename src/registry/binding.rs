//! Who holds an agent, and which endpoint they say it answers at.

use super::{
    Binding, BindingId, BindingState, Card, Endpoint, Listing, Provider, Reason, Refusal, Registry,
    Request, stage,
};
use crate::words::quoted;
use std::sync::Arc;

impl Registry {
    /// Lists `card` and makes a pending binding for it. The first binding claims the agent.
    pub fn bind(&mut self, request: &mut Request, card: Arc<Card>) -> Result<BindingId, Refusal> {
        let provider = self.check_claim(request, &card)?;
        let listing = self.list(request, card)?;
        Ok(self.add_binding(request.now, provider, listing))
    }

    /// Replaces the latest Card of a version that the provider holds. No binding or release changes.
    pub fn edit_card(&mut self, request: &mut Request, card: Arc<Card>) -> Result<(), Refusal> {
        let provider = self.check_claim(request, &card)?;
        if self.holder(card.agent()) != Some(&provider) {
            let unbound = format!("{provider} has no binding for {}.", quoted(card.agent()));
            return Err(request.refuse(stage::CLAIM, Reason::NotFound.because(unbound)));
        }
        self.list(request, card).map(drop)
    }

    /// Withdraws a binding for good, and every release that rests on it.
    pub fn revoke_binding(&mut self, request: &mut Request, id: BindingId) -> Result<(), Refusal> {
        self.own_binding(request, id)?;
        self.set_binding(request.now, id, BindingState::Revoked, "");
        Ok(())
    }

    /// The provider that has claimed `agent`.
    pub fn holder(&self, agent: &str) -> Option<&String> {
        let holds = |provider: &&Provider| provider.agents.iter().any(|held| held == agent);
        self.providers.iter().find(holds).map(|provider| &provider.id)
    }

    /// The provider that `request` acts as, for `card`.
    fn provider(&self, request: &mut Request, card: &Card) -> Result<String, Refusal> {
        if request.principal.trim().is_empty() {
            let nobody = Reason::Unauthenticated.because("The Gateway named no principal.");
            return Err(request.refuse(stage::CLAIM, nobody));
        }
        Ok(if self.policy.trust_card_owner { card.owner() } else { request.principal }.into())
    }

    fn check_claim(&self, request: &mut Request, card: &Card) -> Result<String, Refusal> {
        let provider = self.provider(request, card)?;
        let (agent, principal) = (card.agent(), request.principal);
        // Otherwise "Translator", or one spelled in Cyrillic, could be claimed beside "translator".
        if !agent.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'_' | b'-'))
        {
            let rule = format!(
                "The agentId {} may have only a-z, 0-9, \".\", \"_\" and \"-\".",
                quoted(agent)
            );
            return Err(request.refuse(stage::CLAIM, Reason::CardInvalid.because(rule)));
        }
        let who = match self.policy.trust_card_owner {
            true => format!("{principal} is taken for {provider}, on the word of the Card"),
            false => format!("The Gateway authenticated {provider}"),
        };
        match self.holder(agent) {
            None => request.pass(stage::CLAIM, format!("{who}, and {agent} is unclaimed.")),
            Some(holder) if *holder == provider => {
                request.pass(stage::CLAIM, format!("{who}, and {agent} is theirs."));
            }
            Some(holder) if self.policy.last_claim_wins => {
                request.skip(stage::CLAIM, format!("{who}, and takes {agent} from {holder}."));
            }
            Some(holder) => {
                let conflict = format!("{who}, but {agent} belongs to {holder}.");
                return Err(request.refuse(stage::CLAIM, Reason::AgentClaimed.because(conflict)));
            }
        }
        Ok(provider)
    }

    /// Checks the Card's endpoint, and makes it the latest Card of its version.
    fn list(&mut self, request: &mut Request, card: Arc<Card>) -> Result<Arc<Listing>, Refusal> {
        let endpoint = self.read_endpoint(&card).map_err(|why| request.refuse(stage::URL, why))?;
        let origin = endpoint.origin();
        match endpoint.check_credentials() {
            Ok(_) => request
                .pass(stage::URL, format!("The URL is on {origin}, with no credentials or query.")),
            Err(found) if self.policy.allow_credentials => request.skip(stage::URL, found.message),
            Err(found) => return Err(request.refuse(stage::URL, found)),
        }
        self.record(
            request.now,
            card.title(),
            format!("Card listed, with an endpoint on {origin}"),
        );
        self.latest.retain(|older| !older.card.is(card.agent(), card.version()));
        let listing = Arc::new(Listing { card, endpoint });
        self.latest.push(listing.clone());
        Ok(listing)
    }

    fn read_endpoint(&self, card: &Card) -> Result<Endpoint, Refusal> {
        let endpoint = Endpoint::parse(card.endpoint(), None, self.parser)?;
        endpoint.check_scheme(&self.policy.allowlist)?;
        endpoint.check_ending()?;
        Ok(endpoint)
    }

    pub(super) fn add_binding(
        &mut self,
        now: f64,
        provider: String,
        listing: Arc<Listing>,
    ) -> BindingId {
        self.claim(now, &provider, listing.card.agent());
        let id = BindingId(self.bindings.len());
        let text = format!("pending: {} at {}", listing.card.title(), listing.endpoint.origin());
        self.record(now, id.to_string(), text);
        self.bindings.push(Binding { id, provider, listing, state: BindingState::Pending });
        id
    }

    fn claim(&mut self, now: f64, claimant: &str, agent: &str) {
        if self.holder(agent).is_some_and(|holder| holder == claimant) {
            return;
        }
        if !self.providers.iter().any(|provider| provider.id == claimant) {
            self.providers.push(Provider { id: claimant.into(), agents: Vec::new() });
        }
        for provider in &mut self.providers {
            provider.agents.retain(|held| held != agent);
            if provider.id == claimant {
                provider.agents.push(agent.into());
            }
        }
        self.record(now, claimant.into(), format!("claims {agent}"));
    }

    /// The binding `id`, if it is not revoked and `request` comes from its provider.
    pub(super) fn own_binding(
        &self,
        request: &mut Request,
        id: BindingId,
    ) -> Result<Binding, Refusal> {
        let binding = self.bindings.get(id.0).ok_or_else(|| request.missing(stage::CLAIM, &id))?;
        let card = &binding.listing.card;
        let provider = self.provider(request, card)?;
        let refusal =
            if provider != binding.provider || self.holder(card.agent()) != Some(&provider) {
                Reason::AgentClaimed.because(format!("{provider} does not hold {}.", card.agent()))
            } else if binding.state == BindingState::Revoked {
                Reason::BindingRevoked.because(format!("{id} is revoked, which is final."))
            } else {
                return Ok(binding.clone());
            };
        Err(request.refuse(stage::CLAIM, refusal))
    }

    /// Moves a binding to `state`, and its releases with it.
    pub(super) fn set_binding(
        &mut self,
        now: f64,
        id: BindingId,
        state: BindingState,
        cause: &str,
    ) {
        if let Some(binding) = self.bindings.get_mut(id.0) {
            binding.state = state;
        }
        self.record(now, id.to_string(), format!("{}{cause}", state.name()));
        self.follow_binding(now, id, state);
    }
}
