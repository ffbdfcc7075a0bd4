//! The JavaScript exports of [`crate::export`]. Each takes and returns JSON text.

use super::{random_seed, respond, unix_now};
use crate::export;
use wasm_bindgen::prelude::*;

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
