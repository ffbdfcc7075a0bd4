//! URL parsing as a parameter, so that a browser build can use the browser's own parser.

/// The parts of a URL, as the [WHATWG URL Standard](https://url.spec.whatwg.org/#api) gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UrlParts {
    /// `URL.protocol`, without its colon.
    pub scheme: String,
    /// `URL.username`.
    pub username: String,
    /// `URL.password`.
    pub password: String,
    /// `URL.hostname`: an IPv6 address is in brackets.
    pub host: String,
    /// `URL.port`: none when it is the scheme's default.
    pub port: Option<u16>,
    /// `URL.pathname`.
    pub path: String,
    /// `URL.href`, the only part that shows an empty query or fragment.
    pub href: String,
}

/// Parses `text`, relative to `base` if there is one, as the WHATWG URL Standard says.
pub type UrlParser = fn(text: &str, base: Option<&str>) -> Option<UrlParts>;

/// The [`UrlParser`] of the `url` crate. A wasm build that calls it grows by its IDNA tables.
pub fn parse_url(text: &str, base: Option<&str>) -> Option<UrlParts> {
    let url = match base {
        Some(base) => url::Url::parse(base).ok()?.join(text),
        None => url::Url::parse(text),
    };
    let url = url.ok()?;
    Some(UrlParts {
        scheme: url.scheme().into(),
        username: url.username().into(),
        password: url.password().unwrap_or_default().into(),
        host: url.host_str().unwrap_or_default().into(),
        port: url.port(),
        path: url.path().into(),
        href: url.into(),
    })
}
