//! The calls of `api.js`. Arguments and results cross as JSON text; a misuse throws an `Error`.

use crate::card::{AgentCard, CardReport, Repair};
use crate::json::Json;
use crate::lessons::tokens::{self, Tokens};
use crate::lessons::{self, Lesson, Settings};
use crate::platform::{parse_url, random_seed, unix_now};
use crate::receiver::Question;
use crate::{export, registry};
use std::{cell::RefCell, sync::Arc};
use wasm_bindgen::prelude::*;

/// A lesson, and the scenario that it was minted from, if any.
type Opened = (Option<String>, Arc<dyn Lesson>);

thread_local! {
    /// Each lesson and the latest scenario, so that a sweep over many policies prepares them once.
    static OPENED: RefCell<Vec<Opened>> = const { RefCell::new(Vec::new()) };
}

pub(super) fn parsed(arguments: &str) -> Result<Json, String> {
    Json::parse(arguments).map_err(|error| format!("The argument {error}."))
}

/// Parses `arguments`, hands them to `call`, and turns its outcome into text or an `Error`.
fn respond(
    arguments: &str,
    call: &dyn Fn(&Json) -> Result<Json, String>,
) -> Result<String, JsError> {
    match parsed(arguments).and_then(|arguments| call(&arguments)) {
        Ok(result) => Ok(result.to_string()),
        Err(misuse) => Err(JsError::new(&misuse)),
    }
}

/// Runs a lesson under a policy, with its own cast or that of `scenario`.
#[wasm_bindgen]
pub fn run(lesson: &str, policy: &str, scenario: Option<String>) -> Result<String, JsError> {
    respond(policy, &|policy| {
        let lesson = opened(lesson, scenario.as_deref())?;
        let policy = Settings::from_json(&lesson.outline().controls, policy)?;
        Ok(lesson.run(&policy).to_json(&policy))
    })
}

fn opened(id: &str, scenario: Option<&str>) -> Result<Arc<dyn Lesson>, String> {
    OPENED.with_borrow_mut(|opened| {
        let is_asked =
            |(text, lesson): &&Opened| text.as_deref() == scenario && lesson.outline().id == id;
        if let Some((_, lesson)) = opened.iter().find(is_asked) {
            return Ok(Arc::clone(lesson));
        }
        let lesson = match scenario {
            None => lessons::open(id, parse_url)?,
            Some(text) => {
                tokens::check_takes_scenario(id)?;
                opened.retain(|(text, _)| text.is_none());
                Arc::new(Tokens::from_scenario(text)?)
            }
        };
        opened.push((scenario.map(str::to_owned), Arc::clone(&lesson)));
        Ok(lesson)
    })
}

/// Checks a token as the workbench does.
#[wasm_bindgen(js_name = checkToken)]
pub fn check_token(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &|arguments| {
        Ok(Question::from_json(arguments, unix_now())?.answer_with(parse_url).to_json())
    })
}

/// Checks an Agent Card as the workbench does.
#[wasm_bindgen(js_name = checkCard)]
pub fn check_card(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &|arguments| {
        Ok(CardReport::from_json(arguments, AgentCard::find, parse_url)?.to_json())
    })
}

/// The same for the command: `{ result, outcome, text, repairText }`.
#[wasm_bindgen(js_name = describeCard)]
pub fn describe_card(arguments: &str, is_served: bool) -> Result<String, JsError> {
    respond(arguments, &|arguments| {
        let read = if is_served { AgentCard::read } else { AgentCard::find };
        let report = CardReport::from_json(arguments, read, parse_url)?;
        Ok(Json::object(vec![
            ("result", report.to_json()),
            ("outcome", report.outcome().name().into()),
            ("text", report.text().into()),
            ("repairText", report.repair.as_ref().map(Repair::text).into()),
        ]))
    })
}

/// Checks an endpoint against the registry's rules.
#[wasm_bindgen(js_name = checkEndpoint)]
pub fn check_endpoint(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &|arguments| {
        let (mut url, mut addresses, mut allowlist) = ("", Vec::new(), Vec::new());
        for (name, value) in arguments.arguments(&["url", "addresses", "allowlist"])? {
            let list =
                || value.as_list().ok_or_else(|| format!("{name} must be a list of strings."));
            match name {
                "url" => url = value.as_str().ok_or("url must be text.")?,
                "addresses" => addresses = list()?,
                _ => allowlist = list()?,
            }
        }
        Ok(registry::check_endpoint(url, &addresses, &allowlist, parse_url)?.to_json())
    })
}

/// Good and bad tokens for a policy, with the decision that each is due.
#[wasm_bindgen(js_name = testKit)]
pub fn test_kit(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &|arguments| export::test_kit(arguments, unix_now(), random_seed()))
}

/// A JWKS to pin, and its private keys.
#[wasm_bindgen(js_name = testKeys)]
pub fn test_keys(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &|arguments| export::test_keys(arguments, random_seed()))
}

/// A safe policy as one library's code.
#[wasm_bindgen(js_name = exportPolicy)]
pub fn export_policy(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &export::export_policy)
}

/// A safe policy as the files of one SDK's guard.
#[wasm_bindgen(js_name = exportGuard)]
pub fn export_guard(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &export::export_guard)
}
