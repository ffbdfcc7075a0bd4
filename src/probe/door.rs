//! Interfaces, their doors, and the request that knocks on each.

use super::operation::Operation;
use super::transport::Request;
use crate::json::Json;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::fmt;

/// A reserved name, so that no agent that stores it can ever call it.
const WEBHOOK: &str = "https://trust-lab.invalid/push";
const HARMLESS_TEXT: &str = "This is trust-lab check, which tests authentication. Do nothing.";
const OTHER_TENANT: &str = "trust-lab";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Binding {
    JsonRpc,
    Rest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    Current,
    Older,
}

/// One binding and version of A2A, at a path of the named origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Interface {
    pub binding: Binding,
    pub version: Version,
    pub path: String,
    /// With its `?`, or nothing.
    pub query: String,
    pub tenant: String,
    /// Whether the Card lists it. One that is only guessed may well not exist.
    pub is_declared: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Door {
    pub operation: Operation,
    /// A second route that the SDKs give the operation, and that a guard is likely to forget.
    pub is_alias: bool,
    /// The alias that the Python SDK serves: any tenant, ahead of the interface's whole path.
    pub is_tenant_first: bool,
}

/// What a request is about.
#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    /// The task of this id. As it is random, a message to it starts no work.
    Task(&'a str),
    /// The same, with a message that has no parts. A2A 0.3 lets a server make a task of any id that
    /// it is sent, and the Java SDK does, but it first refuses such a message as invalid.
    Hollow(&'a str),
    /// A new task for this text, in a message of this id.
    NewTask { id: &'a str, text: &'a str },
    /// The tasks of this context, or of all if it is empty.
    Context(&'a str),
}

impl Binding {
    pub fn name(self) -> &'static str {
        match self {
            Self::JsonRpc => "JSON-RPC",
            Self::Rest => "HTTP+JSON",
        }
    }
}

impl Version {
    pub fn name(self) -> &'static str {
        match self {
            Self::Current => "1.0",
            Self::Older => "0.3",
        }
    }
}

impl From<Operation> for Door {
    fn from(operation: Operation) -> Self {
        Self { operation, is_alias: false, is_tenant_first: false }
    }
}

impl fmt::Display for Interface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.binding.name(), self.version.name())
    }
}

impl Interface {
    pub fn doors(&self) -> Vec<Door> {
        let aliases: &[Operation] = match (self.binding, self.version) {
            (Binding::JsonRpc, _) => &[],
            (Binding::Rest, Version::Current) => &[Operation::Send, Operation::Subscribe],
            (Binding::Rest, Version::Older) => &[Operation::Subscribe],
        };
        let alias = |operation| Door { is_alias: true, ..Door::from(operation) };
        let has_prefix = !self.path.trim_end_matches('/').is_empty();
        let tenant_first = (aliases.contains(&Operation::Send) && has_prefix)
            .then(|| Door { is_tenant_first: true, ..alias(Operation::Send) });
        let aliases = aliases.iter().copied().map(alias).chain(tenant_first);
        Operation::ALL.into_iter().map(Door::from).chain(aliases).collect()
    }

    /// The door as this interface spells it: `message/send`, or `POST /message:send`.
    pub fn spell(&self, door: Door) -> String {
        match (self.binding, self.version) {
            (Binding::JsonRpc, Version::Current) => door.operation.names().current.into(),
            (Binding::JsonRpc, Version::Older) => door.operation.names().older.into(),
            (Binding::Rest, _) => {
                let (method, route) = self.route(door);
                let prefix = if door.is_tenant_first { self.prefix(door) } else { String::new() };
                format!("{method} {prefix}{route}")
            }
        }
    }

    pub fn request(&self, door: Door, subject: Subject<'_>) -> Request {
        let request = match self.binding {
            Binding::JsonRpc => self.call(door, subject),
            Binding::Rest => self.rest(door, subject),
        };
        let is_stream = matches!(door.operation, Operation::Stream | Operation::Subscribe);
        let accepted = if is_stream { "text/event-stream, */*" } else { "application/json, */*" };
        let request =
            request.with_header("a2a-version", self.version.name()).with_header("accept", accepted);
        match request.body {
            Some(_) => request.with_header("content-type", "application/json"),
            None => request,
        }
    }

    fn call(&self, door: Door, subject: Subject<'_>) -> Request {
        let mut params = self.parameters(door.operation, subject);
        if self.version == Version::Current && !self.tenant.is_empty() {
            params.set("tenant", self.tenant.as_str().into());
        }
        let body = Json::object(vec![
            ("jsonrpc", "2.0".into()),
            ("id", 1_u32.into()),
            ("method", self.spell(door).into()),
            ("params", params),
        ]);
        let path = format!("{}{}", self.path, self.query);
        Request { method: "POST", body: Some(body.to_string()), ..Request::get(&path) }
    }

    fn rest(&self, door: Door, subject: Subject<'_>) -> Request {
        let (method, route) = self.route(door);
        let route = route.replace("{id}", &escaped(subject.id()));
        let mut path = format!("{}{route}{}", self.prefix(door), self.query);
        let parameters = self.parameters(door.operation, subject);
        if door.operation == Operation::ListTasks {
            for (name, value) in parameters.members() {
                path = with_parameter(&path, name, value.as_str().unwrap_or(&value.to_string()));
            }
        }
        let body = match door.operation {
            // The Java SDK's HTTP+JSON takes a message without parts for a crash of its own.
            _ if matches!(subject, Subject::Hollow(_)) => Json::object(Vec::new()),
            Operation::Send | Operation::Stream | Operation::CreatePush => parameters,
            _ => Json::object(Vec::new()),
        };
        Request {
            method,
            body: (method == "POST").then(|| body.to_string()),
            ..Request::get(&path)
        }
    }

    fn prefix(&self, door: Door) -> String {
        let path = self.path.trim_end_matches('/');
        if door.is_tenant_first { format!("/{OTHER_TENANT}{path}") } else { path.into() }
    }

    fn route(&self, door: Door) -> (&'static str, String) {
        let names = door.operation.names();
        let tenant =
            match (self.tenant.as_str(), door.is_alias && door.operation == Operation::Send) {
                _ if door.is_tenant_first => "",
                (tenant, false) => tenant,
                ("", true) => OTHER_TENANT,
                (_, true) => "",
            };
        let route = match (self.version, door.operation) {
            (Version::Older, Operation::ExtendedCard) => "/v1/card".into(),
            (Version::Older, _) => format!("/v1{}", names.path),
            (Version::Current, _) if tenant.is_empty() => names.path.into(),
            (Version::Current, _) => format!("/{}{}", escaped(tenant), names.path),
        };
        let is_get = door.is_alias && door.operation == Operation::Subscribe;
        let method = if is_get { "GET" } else { names.method };
        (method, route)
    }

    /// Each is valid, since an SDK may look at a request's shape before it asks who sent it.
    fn parameters(&self, operation: Operation, subject: Subject<'_>) -> Json {
        let id = || Json::from(subject.id());
        let webhook = || Json::object(vec![("id", id()), ("url", WEBHOOK.into())]);
        Json::object(match (operation, self.version) {
            (Operation::Send | Operation::Stream, _) => self.message(subject),
            (Operation::ExtendedCard, _) => Vec::new(),
            (Operation::ListTasks, _) => match subject {
                Subject::Context("") => vec![("pageSize", 100_u32.into())],
                Subject::Context(context) => vec![("contextId", context.into())],
                _ => vec![("pageSize", 1_u32.into())],
            },
            (Operation::GetTask | Operation::CancelTask | Operation::Subscribe, _)
            | (Operation::ListPush, Version::Older) => vec![("id", id())],
            (Operation::ListPush, Version::Current) => vec![("taskId", id())],
            (Operation::GetPush | Operation::DeletePush, Version::Current) => {
                vec![("taskId", id()), ("id", id())]
            }
            (Operation::GetPush | Operation::DeletePush, Version::Older) => {
                vec![("id", id()), ("pushNotificationConfigId", id())]
            }
            (Operation::CreatePush, Version::Current) => {
                vec![("taskId", id()), ("id", id()), ("url", WEBHOOK.into())]
            }
            (Operation::CreatePush, Version::Older) if self.binding == Binding::JsonRpc => {
                vec![("taskId", id()), ("pushNotificationConfig", webhook())]
            }
            (Operation::CreatePush, Version::Older) => {
                let parent = format!("tasks/{}", subject.id());
                let name = format!("{parent}/pushNotificationConfigs/{}", subject.id());
                let config = vec![("name", name.into()), ("pushNotificationConfig", webhook())];
                // The Python SDK reads a request around the config, and the JavaScript SDK the config.
                let request = [
                    ("parent", parent.into()),
                    ("configId", id()),
                    ("config", Json::object(config.clone())),
                ];
                request.into_iter().chain(config).collect()
            }
        })
    }

    fn message(&self, subject: Subject<'_>) -> Vec<(&'static str, Json)> {
        let text = match subject {
            Subject::NewTask { text, .. } => text,
            _ => HARMLESS_TEXT,
        };
        let mut part = Json::object(vec![("text", text.into())]);
        let mut message = Json::object(vec![("messageId", subject.id().into())]);
        let (role, parts) = match (self.version, self.binding) {
            (Version::Current, _) => ("ROLE_USER", "parts"),
            (Version::Older, Binding::Rest) => ("ROLE_USER", "content"),
            (Version::Older, Binding::JsonRpc) => {
                part.set("kind", "text".into());
                message.set("kind", "message".into());
                ("user", "parts")
            }
        };
        message.set("role", role.into());
        let is_hollow = matches!(subject, Subject::Hollow(_));
        message.set(parts, (!is_hollow).then_some(part).into_iter().collect());
        if let Subject::Task(id) | Subject::Hollow(id) = subject {
            message.set("taskId", id.into());
            return vec![("message", message)];
        }
        let without_waiting = match self.version {
            Version::Current => ("returnImmediately", true.into()),
            Version::Older => ("blocking", false.into()),
        };
        vec![("message", message), ("configuration", Json::object(vec![without_waiting]))]
    }
}

impl<'a> Subject<'a> {
    fn id(self) -> &'a str {
        let (Self::Task(id) | Self::Hollow(id) | Self::NewTask { id, .. } | Self::Context(id)) =
            self;
        id
    }
}

/// `path` with one more parameter in its query.
pub(super) fn with_parameter(path: &str, name: &str, value: &str) -> String {
    let joint = if path.contains('?') { '&' } else { '?' };
    format!("{path}{joint}{}={}", escaped(name), escaped(value))
}

fn escaped(text: &str) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.');
    utf8_percent_encode(text, RESERVED).to_string()
}
