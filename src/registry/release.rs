//! A release's life: pending verification, verified, published, then suspended or revoked.

use super::{
    Binding, BindingId, BindingState, Reason, Refusal, Registry, Release, ReleaseId, ReleaseState,
    Request, stage,
};

impl Registry {
    /// Fixes the binding's provider, Card and origin as the one release of that version.
    pub fn create_release(
        &mut self,
        request: &mut Request,
        binding: BindingId,
    ) -> Result<ReleaseId, Refusal> {
        let binding = self.own_binding(request, binding)?;
        let card = &binding.listing.card;
        if let Some(earlier) = self.release_of(card.agent(), card.version()) {
            let taken = format!("{} is {} for good: use a new version.", card.title(), earlier.id);
            return Err(request.refuse(stage::RELEASE, Reason::ReleaseExists.because(taken)));
        }
        Ok(self.add_release(request.now, binding))
    }

    /// Publishes a verified or suspended release, if its binding is verified.
    pub fn publish(&mut self, request: &mut Request, id: ReleaseId) -> Result<(), Refusal> {
        let (_, binding) = self.own_release(request, id)?;
        if binding.state != BindingState::Verified {
            let state = format!("The binding ({}) is {}.", binding.id, binding.state.name());
            return Err(request.refuse(stage::RELEASE, Reason::BindingUnverified.because(state)));
        }
        self.set_release(request.now, id, ReleaseState::Published);
        Ok(())
    }

    /// Takes a published release out of use until it is published again.
    pub fn suspend(&mut self, request: &mut Request, id: ReleaseId) -> Result<(), Refusal> {
        let (release, _) = self.own_release(request, id)?;
        release.check_published().map_err(|why| request.refuse(stage::RELEASE, why))?;
        self.set_release(request.now, id, ReleaseState::Suspended);
        Ok(())
    }

    /// Withdraws a release for good.
    pub fn revoke(&mut self, request: &mut Request, id: ReleaseId) -> Result<(), Refusal> {
        self.own_release(request, id)?;
        self.set_release(request.now, id, ReleaseState::Revoked);
        Ok(())
    }

    pub(super) fn release_of(&self, agent: &str, version: &str) -> Option<&Release> {
        self.releases.iter().find(|release| release.listing.card.is(agent, version))
    }

    pub(super) fn add_release(&mut self, now: f64, binding: Binding) -> ReleaseId {
        let id = ReleaseId(self.releases.len());
        let state = match binding.state {
            BindingState::Verified => ReleaseState::Verified,
            _ => ReleaseState::PendingVerification,
        };
        let Binding { id: binding, provider, listing, .. } = binding;
        let text = format!("{}: {} on {binding}", state.name(), listing.card.title());
        self.record(now, id.to_string(), text);
        self.releases.push(Release { id, provider, binding, listing, state });
        id
    }

    /// Keeps releases in step with their binding, so that none stays published without proof.
    pub(super) fn follow_binding(&mut self, now: f64, binding: BindingId, state: BindingState) {
        use ReleaseState::{PendingVerification, Published, Revoked, Suspended, Verified};
        // A binding names one version, and a version has one release.
        let Some(release) = self.releases.iter().find(|release| release.binding == binding) else {
            return;
        };
        let next = match (state, release.state) {
            (BindingState::Revoked, _) => Revoked,
            (BindingState::Verified, PendingVerification) => Verified,
            (BindingState::Failed, Verified) => PendingVerification,
            (BindingState::Failed, Published) => Suspended,
            (_, unchanged) => unchanged,
        };
        self.set_release(now, release.id, next);
    }

    pub(super) fn set_release(&mut self, now: f64, id: ReleaseId, state: ReleaseState) {
        if let Some(release) = self.releases.get_mut(id.0).filter(|found| found.state != state) {
            release.state = state;
            self.record(now, id.to_string(), state.name().into());
        }
    }

    /// The release `id` and its binding, if it is not revoked and `request` is its provider's.
    fn own_release(
        &self,
        request: &mut Request,
        id: ReleaseId,
    ) -> Result<(Release, Binding), Refusal> {
        let release =
            self.releases.get(id.0).ok_or_else(|| request.missing(stage::RELEASE, &id))?;
        if release.state == ReleaseState::Revoked {
            release.check_published().map_err(|why| request.refuse(stage::RELEASE, why))?;
        }
        Ok((release.clone(), self.own_binding(request, release.binding)?))
    }
}

impl Release {
    pub(super) fn check_published(&self) -> Result<(), Refusal> {
        let reason = match self.state {
            ReleaseState::Published => return Ok(()),
            ReleaseState::Revoked => Reason::ReleaseRevoked,
            _ => Reason::ReleaseUnpublished,
        };
        let (title, state) = (self.listing.card.title(), self.state.name());
        Err(reason.because(format!("The release of {title} ({}) is {state}.", self.id)))
    }
}
