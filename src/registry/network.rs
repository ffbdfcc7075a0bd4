//! DNS and HTTP as the registry needs them, and an implementation that lives in memory.

use std::net::IpAddr;

/// DNS and HTTP.
pub trait Network {
    /// Every address of `name`, in the order to try them.
    fn resolve(&mut self, name: &str) -> Vec<IpAddr>;

    /// Sends a GET of `url` to `address` and to no other, naming the URL's host to TLS and
    /// HTTP. Follows no redirect, and reads at most `limit` bytes of body. None if nothing answers.
    fn get(&mut self, address: IpAddr, url: &str, limit: usize) -> Option<Response>;
}

/// An HTTP response.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Response {
    /// The status code.
    pub status: u16,
    /// The `Location` header.
    pub location: Option<String>,
    /// The body.
    pub body: Vec<u8>,
}

impl Response {
    /// A 200 with this body.
    pub fn ok(body: &str) -> Self {
        Self { status: 200, location: None, body: body.into() }
    }

    /// A 302 to `location`.
    pub fn redirect(location: &str) -> Self {
        Self { status: 302, location: Some(location.into()), body: Vec::new() }
    }
}

/// One thing that a [`MemoryNetwork`] was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Traffic {
    /// A name, and the addresses given for it.
    Lookup(String, Vec<IpAddr>),
    /// Where a request went, its URL, and the status of the answer.
    Get(IpAddr, String, u16),
}

impl Traffic {
    /// Where it went, if it is a request.
    pub fn destination(&self) -> Option<IpAddr> {
        match self {
            Self::Lookup(..) => None,
            Self::Get(address, ..) => Some(*address),
        }
    }
}

/// A network made of tables. It opens no socket, and remembers all that it was asked.
#[derive(Clone, Debug, Default)]
pub struct MemoryNetwork {
    answers: Vec<(String, Vec<IpAddr>)>,
    pages: Vec<(IpAddr, String, Response)>,
    /// All that it was asked, in order.
    pub traffic: Vec<Traffic>,
}

impl MemoryNetwork {
    /// Adds an answer for `name`. Each lookup takes the next one, and the last one stays.
    pub fn answer(&mut self, name: &str, addresses: &[IpAddr]) {
        self.answers.push((name.into(), addresses.to_vec()));
    }

    /// Makes `address` answer `url` so. Every other request gets a 404.
    pub fn serve(&mut self, address: IpAddr, url: &str, response: Response) {
        self.pages.push((address, url.into(), response));
    }
}

impl Network for MemoryNetwork {
    fn resolve(&mut self, name: &str) -> Vec<IpAddr> {
        let repeats = |past: &&Traffic| matches!(past, Traffic::Lookup(asked, _) if asked == name);
        let asked = self.traffic.iter().filter(repeats).count();
        let answer = self.answers.iter().filter(|(known, _)| known == name).take(asked + 1).last();
        let addresses = answer.map(|(_, addresses)| addresses.clone()).unwrap_or_default();
        self.traffic.push(Traffic::Lookup(name.into(), addresses.clone()));
        addresses
    }

    fn get(&mut self, address: IpAddr, url: &str, limit: usize) -> Option<Response> {
        let page = self.pages.iter().rfind(|page| page.0 == address && page.1 == url);
        let not_found = Response { status: 404, ..Response::default() };
        let mut response = page.map_or(not_found, |page| page.2.clone());
        response.body.truncate(limit);
        self.traffic.push(Traffic::Get(address, url.into(), response.status));
        Some(response)
    }
}
