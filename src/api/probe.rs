//! The exports that reach an agent. The command lends them a function that sends one request.

use super::calls::parsed;
use crate::json::Json;
use crate::platform::{parse_url, random_seed, unix_now};
use crate::probe::{self, CheckSettings, Failure, Request, Response, Transport};
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

/// Takes a request as JSON text, and resolves to the response or the failure as JSON text.
struct Sender {
    origin: String,
    send: Function,
}

impl Transport for Sender {
    async fn send(&mut self, request: &Request) -> Result<Response, Failure> {
        let headers =
            request.headers.iter().map(|(name, value)| (name.as_str(), value.as_str().into()));
        let request = Json::object(vec![
            ("origin", self.origin.as_str().into()),
            ("method", request.method.into()),
            ("path", request.path.as_str().into()),
            ("headers", Json::object(headers.collect())),
            ("body", request.body.as_deref().into()),
        ]);
        let sent = self.send.call1(&JsValue::NULL, &request.to_string().into());
        let reply = JsFuture::from(Promise::resolve(&sent.unwrap_or_default())).await;
        let reply =
            reply.ok().and_then(|text| Json::parse(&text.as_string()?).ok()).unwrap_or_default();
        let text = |name| reply.text(name).unwrap_or_default().to_owned();
        let whole = |name| reply.get(name).and_then(Json::as_i64);
        match (whole("status").and_then(|status| status.try_into().ok()), whole("timeout")) {
            (Some(status), _) => Ok(Response {
                status,
                challenge: text("challenge"),
                date: whole("date"),
                body: text("body"),
            }),
            (None, Some(seconds)) => Err(Failure::Timeout(seconds as u32)),
            _ if reply.get("certificate").is_some() => {
                Err(Failure::Certificate(text("certificate")))
            }
            _ => Err(Failure::Connection(text("connection"))),
        }
    }

    fn now(&self) -> i64 {
        unix_now() as i64
    }
}

/// Checks a running agent. Resolves to `{ report, text }`.
#[wasm_bindgen(js_name = checkAgent)]
pub async fn check_agent(arguments: String, send: Function) -> Result<String, JsError> {
    let checked = async {
        let settings = CheckSettings::from_json(&parsed(&arguments)?, parse_url)?;
        let mut sender = Sender { origin: settings.origin(), send };
        probe::check(&settings, random_seed(), &mut sender).await
    };
    let report = checked.await.map_err(|misuse: String| JsError::new(&misuse))?;
    Ok(Json::object(vec![("report", report.to_json()), ("text", report.text().into())]).to_string())
}

/// Fetches the Card of the agent at `{ url }`. Resolves to its text.
#[wasm_bindgen(js_name = fetchCard)]
pub async fn fetch_card(arguments: String, send: Function) -> Result<String, JsError> {
    let fetched = async {
        let settings = CheckSettings::from_json(&parsed(&arguments)?, parse_url)?;
        probe::fetch_card(&settings, &mut Sender { origin: settings.origin(), send }).await
    };
    fetched.await.map_err(|why| JsError::new(&why))
}
