//! What the Workspace and the Router may ask. A change of meaning gets a new version of the trait.

use super::{Reason, Refusal, Registry, Release, ReleaseId, Request, stage};

/// How a Workspace finds the release to pin.
pub trait WorkspacePortV1 {
    /// The published release of exactly that version, which names its binding.
    fn resolve(
        &self,
        request: &mut Request,
        agent: &str,
        version: &str,
    ) -> Result<Release, Refusal>;
}

/// How a Router learns whether a pinned release may still be called.
pub trait RouterPortV1 {
    /// The release `id`, if it is published now. Its binding is then verified.
    fn authenticate(&self, id: ReleaseId) -> Result<&Release, Refusal>;
}

impl WorkspacePortV1 for Registry {
    fn resolve(
        &self,
        request: &mut Request,
        agent: &str,
        version: &str,
    ) -> Result<Release, Refusal> {
        let legacy = self.legacy_card(agent, version);
        let Some(release) = self.release_of(agent, version) else {
            let Some(card) = legacy else {
                return Err(request.missing(stage::RELEASE, &"release of that version"));
            };
            let unproved = format!(
                "The Card of {} is a legacy one: it can be read, but nobody proved its endpoint.",
                card.title()
            );
            return Err(request.refuse(stage::LEGACY, Reason::LegacyUnverified.because(unproved)));
        };
        release.check_published().map_err(|why| request.refuse(stage::RELEASE, why))?;
        let mut release = release.clone();
        let latest = self.latest.iter().find(|listing| listing.card.is(agent, version));
        match latest.filter(|_| self.policy.resolve_latest_card) {
            Some(latest) => {
                release.listing = latest.clone();
                let origin = latest.endpoint.origin();
                request.skip(stage::RELEASE, format!("The latest Card points to {origin}."));
            }
            None => {
                let (id, origin) = (release.id, release.listing.endpoint.origin());
                request.pass(stage::RELEASE, format!("The release ({id}) is fixed to {origin}."));
            }
        }
        match legacy.filter(|_| self.policy.upgrade_legacy) {
            Some(_) => request.skip(stage::LEGACY, "A legacy Card was upgraded unproved.".into()),
            None => request.pass(stage::LEGACY, "The release was not made by migration.".into()),
        }
        Ok(release)
    }
}

impl RouterPortV1 for Registry {
    fn authenticate(&self, id: ReleaseId) -> Result<&Release, Refusal> {
        let missing = || Reason::NotFound.because(format!("The registry has no {id}."));
        let release = self.releases.get(id.0).ok_or_else(missing)?;
        release.check_published().map(|()| release)
    }
}
