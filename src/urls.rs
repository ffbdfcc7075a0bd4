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

impl UrlParts {
    /// Scheme, host and port.
    pub fn origin(&self) -> String {
        let port = self.port.map(|port| format!(":{port}")).unwrap_or_default();
        format!("{}://{}{port}", self.scheme, self.host)
    }

    /// The query with its `?`, or nothing.
    pub fn query(&self) -> &str {
        let before_fragment = self.href.split('#').next().unwrap_or_default();
        before_fragment.find('?').map_or("", |start| &before_fragment[start..])
    }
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

/// What stands between `scheme://` and the path, as it was written. A parser repairs it unasked.
pub fn written_authority(text: &str) -> Option<&str> {
    /// Far past any host name. To encode a longer one takes time by the square of its length.
    const LONGEST: usize = 2048;
    let authority = text.split_once(':')?.1.strip_prefix("//")?.split(['/', '?', '#']).next();
    authority.filter(|authority| (1..=LONGEST).contains(&authority.len()))
}

/// The name or IPv4 address in `authority`.
pub fn written_host(authority: &str) -> &str {
    let host = authority.rsplit('@').next().unwrap_or_default();
    host.split(':').next().unwrap_or_default()
}

/// Whether a second URL follows the first, which a parser would read as part of its path.
pub fn is_list_of_urls(text: &str) -> bool {
    let is_apart = |c: char| c.is_whitespace() || ",;|".contains(c);
    let mut later = text.split_inclusive("://").skip(1).filter_map(|part| part.strip_suffix("://"));
    let is_on_a_later_line = text.lines().skip(1).any(|line| line.contains("://"));
    is_on_a_later_line
        || later.any(|before| {
            before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with(is_apart)
        })
}

/// An http or https URL without its query and fragment, in the normal form of RFC 3986 §6.2.2 and
/// §6.2.3, so that two spellings of one resource compare equal.
pub fn resource(text: &str, parser: UrlParser) -> Option<String> {
    // Parsers drop or reinterpret these, and not all in the same way.
    if text.contains(|c: char| c == '\\' || c.is_whitespace()) || written_authority(text).is_none()
    {
        return None;
    }
    let url = parser(text, None).filter(|url| matches!(url.scheme.as_str(), "http" | "https"))?;
    if !url.username.is_empty() || !url.password.is_empty() {
        return None;
    }
    let mut pieces = url.path.split('%');
    let mut normal = url.origin() + pieces.next()?;
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        match base16ct::mixed::decode_vec(digits).ok()?[0] {
            byte if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => {
                normal.push(byte.into())
            }
            byte => normal.push_str(&format!("%{byte:02X}")),
        }
        normal.push_str(rest);
    }
    Some(normal)
}
