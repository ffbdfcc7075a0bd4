//! An A2A agent in memory: sound as it comes, and with a hook for each way to go wrong.

use agent_trust_lab::export::{KeyMaker, TestKeys};
use agent_trust_lab::jose::{Algorithm, KeySet};
use agent_trust_lab::json::Json;
use agent_trust_lab::probe::{
    self, Cause, CheckSettings, Failure, Outcome, Report, Request, Response, Transport,
};
use agent_trust_lab::receiver::{Facts, Policy};
use agent_trust_lab::urls::parse_url;
use std::task::{Context, Poll, Waker};

pub const NOW: i64 = 1_800_000_000;
pub const ORIGIN: &str = "https://agent.example";
pub const CARD_PATH: &str = "/.well-known/agent-card.json";
pub const CARD: &str = r#"{"name": "payments", "supportedInterfaces": [
    {"url": "https://agent.example/rpc", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"},
    {"url": "https://agent.example/rest", "protocolBinding": "HTTP+JSON", "protocolVersion": "1.0"}],
    "securitySchemes": {"b": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}},
    "securityRequirements": [{"schemes": {"b": {"list": []}}}]}"#;

pub fn json(text: &str) -> Json {
    Json::parse(text).unwrap()
}

pub fn keys() -> TestKeys {
    KeyMaker::new(&[Algorithm::EDDSA], [1; 32]).unwrap().finish()
}

/// A request as the agent sees it.
pub struct Call {
    pub request: Request,
    /// The JSON-RPC method, or else the HTTP method and path.
    pub door: String,
    pub params: Json,
    pub token: Option<String>,
    /// Counting from 1.
    pub number: usize,
}

impl Call {
    pub fn is_rpc(&self) -> bool {
        self.request.path.starts_with("/rpc")
    }

    pub fn is_older(&self) -> bool {
        self.header("a2a-version") == Some("0.3")
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.request.headers.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }
}

type Hook = Box<dyn FnMut(&Call) -> Option<Result<Response, Failure>>>;

pub struct Agent {
    pub card: Option<String>,
    pub policy: Policy,
    /// Whether a call goes round the guard.
    pub bypasses: Box<dyn Fn(&Call) -> bool>,
    /// Answers a call before anything else does.
    pub front: Hook,
    pub refuse: fn(&Call, u16) -> Response,
    pub serves_older: bool,
    pub shares_tasks: bool,
    /// Whether a message to an unknown task makes that task.
    pub makes_any_task: bool,
    pub calls: Vec<Call>,
    /// The owner of each task.
    pub tasks: Vec<String>,
    pinned: KeySet,
}

pub fn reply(status: u16, body: &str) -> Response {
    Response { status, body: body.into(), ..Response::default() }
}

pub fn rpc_error(code: i64) -> Response {
    reply(200, &format!(r#"{{"jsonrpc":"2.0","id":1,"error":{{"code":{code},"message":""}}}}"#))
}

impl Agent {
    pub fn sound() -> Self {
        Self {
            card: Some(CARD.into()),
            policy: Policy::new("https://id.example", "payments"),
            bypasses: Box::new(|_| false),
            front: Box::new(|_| None),
            refuse: |_, status| Response { challenge: "Bearer".into(), ..reply(status, "") },
            serves_older: true,
            shares_tasks: false,
            makes_any_task: false,
            calls: Vec::new(),
            tasks: Vec::new(),
            pinned: KeySet::from_json(&keys().jwks()).unwrap(),
        }
    }

    pub fn bypassed_by(bypasses: impl Fn(&Call) -> bool + 'static) -> Self {
        Self { bypasses: Box::new(bypasses), ..Self::sound() }
    }

    pub fn fronted_by(mut front: impl FnMut(&Call) -> Option<Response> + 'static) -> Self {
        Self { front: Box::new(move |call| front(call).map(Ok)), ..Self::sound() }
    }

    pub fn with_card(card: &str) -> Self {
        Self { card: Some(card.into()), ..Self::sound() }
    }

    /// Runs the check with `arguments`, at [`ORIGIN`] unless they name a URL.
    pub fn try_check(&mut self, arguments: &str) -> Result<Report, String> {
        let mut arguments = json(arguments);
        arguments.set("url", arguments.text("url").unwrap_or(ORIGIN).into());
        if let Some(mut kit) = arguments.get("kit").cloned() {
            kit.set("issuer", "https://id.example".into());
            kit.set("audience", "payments".into());
            kit.set("privateKeys", keys().private_json());
            arguments.set("kit", kit);
        }
        let settings = CheckSettings::from_json(&arguments, parse_url)?;
        let check = std::pin::pin!(probe::check(&settings, [2; 32], self));
        match check.poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(report) => report,
            Poll::Pending => panic!("nothing here waits"),
        }
    }

    pub fn check(&mut self, arguments: &str) -> Report {
        self.try_check(arguments).unwrap()
    }

    pub fn check_with_keys(&mut self) -> Report {
        self.check(r#"{"kit": {}}"#)
    }

    fn answer(&mut self, call: &Call) -> Response {
        if let Some(card) = self.card.as_ref().filter(|_| call.request.path == CARD_PATH) {
            return reply(200, card);
        }
        let facts = Facts::gather(call.token.as_deref().unwrap_or_default(), &self.pinned);
        match facts.decide(&self.policy, NOW as f64).reason() {
            Some(_) if (self.bypasses)(call) => {}
            Some("insufficient_scope") => return (self.refuse)(call, 403),
            Some(_) => return (self.refuse)(call, 401),
            None => {}
        }
        let caller = facts.unverified_claims().and_then(|claims| claims.text("sub"));
        self.serve(call, caller.unwrap_or_default())
    }

    fn serve(&mut self, call: &Call, caller: &str) -> Response {
        const TASK: &str = r#"{"id":"task-1","contextId":"context-1","status":{}}"#;
        let is_served = call.is_rpc() || call.request.path.starts_with("/rest/");
        let result = |body: &str| match call.is_rpc() {
            true => reply(200, &format!(r#"{{"jsonrpc":"2.0","id":1,"result":{body}}}"#)),
            false => reply(200, body),
        };
        let sees_task = self.tasks.iter().any(|owner| self.shares_tasks || owner == caller);
        let door = call.door.split('?').next().unwrap();
        match call.params.get("message") {
            _ if !is_served || call.request.path.contains(".well-known") => reply(404, "Not Found"),
            _ if call.is_older() && !self.serves_older && call.is_rpc() => rpc_error(-32601),
            _ if call.is_older() && !self.serves_older => reply(404, r#"{"detail":"Not Found"}"#),
            Some(message) if message.get("parts") == Some(&json("[]")) => rpc_error(-32602),
            Some(message) if message.get("taskId").is_none() || self.makes_any_task => {
                self.tasks.push(caller.into());
                result(&format!(r#"{{"task":{TASK}}}"#))
            }
            _ if ["ListTasks", "tasks/list", "/tasks"].iter().any(|name| door.ends_with(name)) => {
                result(&format!(r#"{{"tasks":[{}]}}"#, if sees_task { TASK } else { "" }))
            }
            _ if sees_task
                && (door.ends_with("task-1") || call.params.text("id") == Some("task-1")) =>
            {
                result(TASK)
            }
            _ if call.is_rpc() => rpc_error(-32001),
            _ => reply(404, r#"{"error":{"code":404,"details":[{"reason":"TASK_NOT_FOUND"}]}}"#),
        }
    }
}

impl Transport for Agent {
    async fn send(&mut self, request: &Request) -> Result<Response, Failure> {
        let body = request.body.as_deref().map(json).unwrap_or_default();
        let rest = format!("{} {}", request.method, request.path);
        let mut call = Call {
            door: body.text("method").map_or(rest, str::to_owned),
            params: body.get("params").unwrap_or(&body).clone(),
            token: None,
            number: self.calls.len() + 1,
            request: request.clone(),
        };
        call.token = call
            .header("authorization")
            .and_then(|value| Some(value.strip_prefix("Bearer ")?.into()));
        let response = (self.front)(&call).unwrap_or_else(|| Ok(self.answer(&call)));
        self.calls.push(call);
        response
    }

    fn now(&self) -> i64 {
        NOW
    }
}

#[track_caller]
pub fn assert_found(report: &Report, outcome: Outcome, causes: &[Cause]) {
    let found: Vec<Cause> = report.findings.iter().map(|finding| finding.cause).collect();
    assert_eq!((report.outcome, &found[..]), (outcome, causes), "\n{}", report.text());
}

#[track_caller]
pub fn assert_says(report: &Report, words: &str) {
    assert!(report.text().contains(words), "{words:?} is not in:\n{}", report.text());
}
