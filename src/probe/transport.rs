//! HTTP and the clock, as the check's parameters.

/// Sends requests to the one origin that the user named.
pub trait Transport {
    /// Sends `request`, following no redirect. Of a stream, the first event is enough.
    fn send(&mut self, request: &Request) -> impl Future<Output = Result<Response, Failure>>;

    /// The time, in Unix seconds.
    fn now(&self) -> i64;
}

/// An HTTP request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// Such as `POST`.
    pub method: &'static str,
    /// The path and query.
    pub path: String,
    /// Names in lower case, and values.
    pub headers: Vec<(String, String)>,
    /// JSON, or nothing.
    pub body: Option<String>,
}

/// What matters of an HTTP response.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Response {
    /// The status code.
    pub status: u16,
    /// `WWW-Authenticate`, or nothing.
    pub challenge: String,
    /// `Date`, in Unix seconds.
    pub date: Option<i64>,
    /// The body, or its start.
    pub body: String,
}

/// Why there is no response.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// None came within this many seconds.
    Timeout(u32),
    /// The server's certificate is not trusted; holds the system's code for why.
    Certificate(String),
    /// The connection failed; holds the system's code for why.
    Connection(String),
}

impl Request {
    pub(super) fn get(path: &str) -> Self {
        Self { method: "GET", path: path.into(), headers: Vec::new(), body: None }
    }

    pub(super) fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }
}
