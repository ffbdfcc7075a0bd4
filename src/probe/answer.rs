//! What an agent's response says about the credential that the request carried.

use super::challenge::Challenge;
use super::door::Binding;
use super::transport::{Failure, Response};
use crate::json::Json;
use std::fmt;

/// The JSON-RPC codes of the Go SDK for a caller who is unauthenticated, or unauthorized.
const REFUSALS: [(i64, u16); 2] = [(-31401, 401), (-31403, 403)];

const INVALID_PARAMETERS: i64 = -32602;

/// A2A's errors (§5.4): the JSON-RPC code, the name as letters alone, and what it shows.
const ERRORS: [(i64, &str, Shows); 9] = [
    (-32001, "tasknotfound", Shows::Entry),
    (-32002, "tasknotcancelable", Shows::Entry),
    (-32003, "pushnotificationnotsupported", Shows::Absence),
    (-32004, "unsupportedoperation", Shows::Absence),
    (-32007, "cardnotconfigured", Shows::Absence),
    (-32009, "versionnotsupported", Shows::Absence),
    (-32601, "methodnotfound", Shows::Absence),
    (INVALID_PARAMETERS, "invalidparams", Shows::Invalidity),
    (INVALID_PARAMETERS, "invalidargument", Shows::Invalidity),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shows {
    Entry,
    Absence,
    Invalidity,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    /// The request reached the agent's own logic. Holds its result, if it had one.
    Entered(Option<Json>),
    Refused(Refusal),
    /// The agent does not offer the operation. A bare 404 is not explicit about that.
    NotServed {
        is_explicit: bool,
    },
    Unclear(Unclear),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Refusal {
    /// 401 or 403, or 400 with a challenge.
    pub status: u16,
    /// Whether it is HTTP's status, and not a JSON-RPC code that stands for it.
    pub is_http: bool,
    pub challenge: Challenge,
}

/// An answer that shows neither entry nor refusal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Unclear {
    Failure(Failure),
    RateLimited,
    Redirect(u16),
    ServerError(u16),
    Code(i64),
    NotA2a(u16),
    /// It is a refusal, but the agent then refused a valid request as well.
    Unconfirmed,
}

impl Answer {
    pub fn read(outcome: Result<Response, Failure>, binding: Binding) -> Self {
        match outcome {
            Ok(response) => Self::of(&response, binding),
            Err(failure) => Self::Unclear(Unclear::Failure(failure)),
        }
    }

    fn of(response: &Response, binding: Binding) -> Self {
        let refused = |status, is_http| {
            Self::Refused(Refusal {
                status,
                is_http,
                challenge: Challenge::read(&response.challenge),
            })
        };
        // The status comes first: guards put any code in the body of a 401, even "task not found".
        match response.status {
            status @ (401 | 403) => return refused(status, true),
            // RFC 6750 §3.1, `invalid_request`.
            400 if !response.challenge.is_empty() => return refused(400, true),
            429 => return Self::Unclear(Unclear::RateLimited),
            status @ 300..=399 => return Self::Unclear(Unclear::Redirect(status)),
            _ => {}
        }
        let is_success = (200..300).contains(&response.status);
        let body = Json::parse(&payload(&response.body)).ok().filter(|body| *body != Json::Null);
        let error = body.as_ref().and_then(|body| error_in(body, binding, is_success));
        let code = error.and_then(|error| error.get("code")?.as_i64());
        // In a stream, HTTP+JSON has only the body left to say 401 in.
        let is_refusal =
            |(own, status): &(i64, u16)| [*own, (*status).into()].contains(&code.unwrap_or(0));
        if let Some((_, status)) = REFUSALS.into_iter().find(is_refusal) {
            return refused(status, false);
        }
        match error.and_then(|error| shown_by(error, code, binding)) {
            Some(Shows::Entry) => return Self::Entered(None),
            Some(Shows::Absence) => return Self::NotServed { is_explicit: true },
            Some(Shows::Invalidity) => return Self::Unclear(Unclear::Code(INVALID_PARAMETERS)),
            None => {}
        }
        let result = match binding {
            _ if !is_success || error.is_some() => None,
            Binding::JsonRpc => body.and_then(|body| body.get("result").cloned()),
            Binding::Rest if response.status == 204 => Some(Json::Null),
            Binding::Rest => body,
        };
        match (result, code.filter(|code| *code < 0), response.status) {
            (Some(result), ..) => Self::Entered(Some(result)),
            (_, Some(code), _) => Self::Unclear(Unclear::Code(code)),
            (.., 404 | 405 | 501) => Self::NotServed { is_explicit: false },
            (.., status @ 500..) => Self::Unclear(Unclear::ServerError(status)),
            (.., status) => Self::Unclear(Unclear::NotA2a(status)),
        }
    }

    pub fn is_entry(&self) -> bool {
        matches!(self, Self::Entered(_))
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refused(_))
    }

    pub fn is_invalid_request(&self) -> bool {
        *self == Self::Unclear(Unclear::Code(INVALID_PARAMETERS))
    }

    pub fn is_not_served(&self) -> bool {
        matches!(self, Self::NotServed { .. })
    }

    /// Its name in the JSON report.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Entered(_) => "accept",
            Self::Refused(_) => "reject",
            Self::NotServed { .. } => "not_served",
            Self::Unclear(_) => "unknown",
        }
    }
}

/// The data of the first server-sent event, or else the whole body.
fn payload(body: &str) -> String {
    let lines = body.lines().skip_while(|line| !line.starts_with("data:"));
    let event = lines.take_while(|line| !line.is_empty());
    let data: Vec<&str> = event.filter_map(|line| line.strip_prefix("data:")).collect();
    if data.is_empty() { body.into() } else { data.join("\n") }
}

/// HTTP+JSON has had several forms of error: under `error`, or as the whole body.
fn error_in(body: &Json, binding: Binding, is_success: bool) -> Option<&Json> {
    let is_bare_error = body.get("code").and_then(Json::as_i64).is_some() || !is_success;
    let inner = body.get("error").filter(|error| **error != Json::Null);
    match inner {
        Some(error) if error.is_object() => Some(error),
        _ => (binding == Binding::Rest && (inner.is_some() || is_bare_error)).then_some(body),
    }
}

/// HTTP+JSON names an error as `TASK_NOT_FOUND`, `task-not-found` or `TaskNotFoundError`.
fn shown_by(error: &Json, code: Option<i64>, binding: Binding) -> Option<Shows> {
    let by_code = ERRORS.iter().find(|(own, ..)| Some(*own) == code);
    let by_name = || {
        let mut letters = error.to_string().to_ascii_lowercase();
        letters.retain(|c| c.is_ascii_alphabetic());
        ERRORS.iter().find(|(_, name, _)| binding == Binding::Rest && letters.contains(name))
    };
    by_code.or_else(by_name).map(|(.., shows)| *shows)
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entered(_) => write!(f, "an answer from the agent"),
            Self::Refused(Refusal { status, is_http, challenge }) => {
                match is_http {
                    true => write!(f, "HTTP {status}")?,
                    false => write!(f, "an error that stands for HTTP {status}")?,
                }
                let said = [&challenge.error, &challenge.description].into_iter().flatten();
                said.map(|text| crate::words::quoted(text))
                    .try_for_each(|text| write!(f, ", {text}"))
            }
            Self::NotServed { is_explicit: true } => write!(f, "\"not supported\""),
            Self::NotServed { is_explicit: false } => {
                write!(f, "a \"not found\" that is not an A2A answer")
            }
            Self::Unclear(unclear) => unclear.fmt(f),
        }
    }
}

impl fmt::Display for Unclear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failure(Failure::Timeout(seconds)) => write!(f, "no answer in {seconds} s"),
            Self::Failure(Failure::Certificate(code)) => {
                write!(f, "an untrusted certificate ({code})")
            }
            Self::Failure(Failure::Connection(code)) => {
                write!(f, "no connection: the agent is down or unreachable ({code})")
            }
            Self::RateLimited => write!(f, "HTTP 429, from a rate limiter"),
            Self::Redirect(status) => {
                write!(f, "a redirect (HTTP {status}), which is never followed")
            }
            Self::ServerError(status) => {
                write!(f, "a sign that the agent is broken (HTTP {status})")
            }
            Self::Code(INVALID_PARAMETERS) => write!(f, "the error \"invalid parameters\""),
            Self::Code(code) => write!(f, "the JSON-RPC error {code}"),
            Self::NotA2a(status) => write!(f, "HTTP {status}, which is not an A2A answer"),
            Self::Unconfirmed => write!(f, "a refusal that may be a lockout"),
        }
    }
}

impl Unclear {
    pub fn fix(&self) -> &'static str {
        match self {
            Self::Failure(Failure::Timeout(_)) => "If the agent is only slow, raise --timeout.",
            Self::Failure(Failure::Certificate(_)) => {
                "If a private authority signed it, set NODE_EXTRA_CA_CERTS to that authority's PEM file."
            }
            Self::Failure(Failure::Connection(_)) => {
                "Check the URL, and that the agent is running."
            }
            Self::RateLimited | Self::Unconfirmed => {
                "Exempt this machine from rate limits and lockouts, and run the check again."
            }
            Self::Redirect(_) => {
                "Give the final URL. Refuse a caller with 401, not with a login page."
            }
            Self::ServerError(_) | Self::Code(_) | Self::NotA2a(_) => {
                "Check the URL and the agent's log. A refused credential should get 401 or 403."
            }
        }
    }
}
