//! A registry that knows who publishes an agent, where it answers, and what was published.

mod address;
mod endpoint;
mod policy;
mod refusal;
mod report;
mod url;

pub use endpoint::{Endpoint, MAX_URL_BYTES};
pub use policy::{Allowlist, Destination, Policy};
pub use refusal::{Reason, Refusal};
pub use report::{EndpointReport, MAX_ADDRESSES, check_endpoint};
pub use url::{UrlParser, UrlParts, parse_url};

/// Pasted text without the white space, byte order mark, quotes or angle brackets around it.
fn unwrapped(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}\"'`<>“”‘’".contains(c))
}
