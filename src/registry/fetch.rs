//! The one place where the registry sends a request on a stranger's word.

use super::{
    Destination, Endpoint, Network, Policy, Reason, Refusal, Request, Response, UrlParser, stage,
};
use std::net::IpAddr;

/// The most of a response's body that is read, in bytes.
pub const MAX_BODY_BYTES: usize = 4096;
const MAX_REDIRECTS: usize = 3;

/// An address that the policy has accepted. Only [`Fetcher::destination`] makes one.
pub(super) struct Checked(IpAddr);

pub(super) struct Fetcher<'a> {
    pub policy: &'a Policy,
    pub parser: UrlParser,
    pub network: &'a mut dyn Network,
}

impl Fetcher<'_> {
    /// Resolves the host once, and applies the policy to the answer.
    pub fn destination(
        &mut self,
        request: &mut Request,
        host: &Endpoint,
    ) -> Result<Checked, Refusal> {
        let allowlist = &self.policy.allowlist;
        host.check_written_host(allowlist).map_err(|why| request.refuse(stage::ADDRESS, why))?;
        let addresses = self.resolve(host);
        if self.policy.destination == Destination::NameOnly && !addresses.is_empty() {
            let unseen = format!("{} resolves, and the policy does not ask to what.", host.name());
            request.skip(stage::ADDRESS, unseen);
        } else {
            request.check(stage::ADDRESS, host.check_addresses(&addresses, allowlist))?;
        }
        addresses.first().map(|first| Checked(*first)).ok_or_else(|| unreachable(request, host))
    }

    /// Fetches `url` from `host`, and returns the last response and the origin that gave it.
    pub fn get(
        &mut self,
        request: &mut Request,
        host: &Endpoint,
        url: &str,
    ) -> Result<(Response, String), Refusal> {
        let (mut host, mut url) = (host.clone(), url.to_owned());
        for hop in 0..=MAX_REDIRECTS {
            let checked = self.destination(request, &host)?;
            let response = self.send(request, checked, &host, &url)?;
            let origin = host.origin();
            if !(300..400).contains(&response.status) {
                if hop == 0 {
                    request.pass(stage::REDIRECT, format!("{origin} answered for itself."));
                }
                return Ok((response, origin.into()));
            }
            let redirected = format!("{origin} answered with a redirect ({})", response.status);
            let Some(location) = response.location.filter(|_| self.policy.follow_redirects) else {
                let refused = format!("{redirected}, and the proof must come from that origin.");
                return Err(request.refuse(stage::REDIRECT, Reason::Redirected.because(refused)));
            };
            host =
                self.target(&location, &url).map_err(|why| request.refuse(stage::REDIRECT, why))?;
            url = host.url().into();
            let followed = format!("{redirected}, which was followed to {}.", host.origin());
            request.skip(stage::REDIRECT, followed);
        }
        let limit = format!("The origin redirects more than {MAX_REDIRECTS} times.");
        Err(request.refuse(stage::REDIRECT, Reason::Redirected.because(limit)))
    }

    fn target(&self, location: &str, base: &str) -> Result<Endpoint, Refusal> {
        let target = Endpoint::parse(location, Some(base), self.parser)?;
        target.check_scheme(&self.policy.allowlist)?;
        if !self.policy.allow_credentials {
            target.check_credentials()?;
        }
        Ok(target)
    }

    fn send(
        &mut self,
        request: &mut Request,
        Checked(checked): Checked,
        host: &Endpoint,
        url: &str,
    ) -> Result<Response, Refusal> {
        let address = match self.policy.destination {
            Destination::Pinned => Some(checked),
            // What an HTTP client does when it is handed a URL and nothing else.
            Destination::ResolveTwice | Destination::NameOnly => {
                self.resolve(host).first().copied()
            }
        };
        let address = address.ok_or_else(|| unreachable(request, host))?;
        if address != checked {
            let moved = format!("A second lookup gave {address}, and the request went there.");
            request.skip(stage::ADDRESS, moved);
        }
        self.network.get(address, url, MAX_BODY_BYTES).ok_or_else(|| unreachable(request, host))
    }

    fn resolve(&mut self, host: &Endpoint) -> Vec<IpAddr> {
        host.literal().map_or_else(|| self.network.resolve(host.name()), |address| vec![address])
    }
}

fn unreachable(request: &mut Request, host: &Endpoint) -> Refusal {
    let silent = format!("{} did not answer.", host.origin());
    request.refuse(stage::PROOF, Reason::Unreachable.because(silent))
}
