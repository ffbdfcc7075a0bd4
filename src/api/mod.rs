//! The JavaScript exports. Arguments and results cross as JSON text; a misuse throws an `Error`.

mod element;
mod export;
mod platform;
mod probe;

pub use platform::{catalog, parse_url, random_seed, unix_now};

use crate::json::Json;
use crate::lessons::{Catalog, Entry, Settings, tokens::Tokens};
use crate::receiver::Question;
use crate::registry;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

thread_local! {
    /// Sweeping one scenario over many policies should mint it once.
    static LAST_SCENARIO: RefCell<Option<(String, Entry)>> = const { RefCell::new(None) };
}

fn parsed(arguments: &str) -> Result<Json, String> {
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
        let entry = match &scenario {
            Some(text) => Catalog::check_takes_scenario(lesson).and_then(|()| minted(text))?,
            None => catalog().open(lesson)?,
        };
        let policy = Settings::from_json(&entry.lesson.outline().controls, policy)?;
        Ok(entry.lesson.run(&policy).to_json(&policy))
    })
}

fn minted(text: &str) -> Result<Entry, String> {
    let entry = match LAST_SCENARIO.take() {
        Some((last, entry)) if last == text => entry,
        _ => Tokens::from_scenario(text)?.into(),
    };
    LAST_SCENARIO.set(Some((text.into(), entry.clone())));
    Ok(entry)
}

/// Checks a token as the workbench does.
#[wasm_bindgen(js_name = checkToken)]
pub fn check_token(arguments: &str) -> Result<String, JsError> {
    respond(arguments, &|arguments| {
        Ok(Question::from_json(arguments, unix_now())?.answer_with(parse_url).to_json())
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
