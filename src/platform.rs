//! What browsers and Node both provide: a clock, randomness and a URL parser.

use crate::urls::UrlParts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = crypto, js_name = getRandomValues)]
    fn fill_random(bytes: &mut [u8]);
}

/// The time in whole Unix seconds.
pub fn unix_now() -> f64 {
    (js_sys::Date::now() / 1000.0).floor()
}

/// 32 bytes of the system's randomness.
pub fn random_seed() -> [u8; 32] {
    let mut seed = [0; 32];
    fill_random(&mut seed);
    seed
}

/// The platform's own `URL`, which adds nothing to the download.
pub fn parse_url(text: &str, base: Option<&str>) -> Option<UrlParts> {
    let url = match base {
        Some(base) => web_sys::Url::new_with_base(text, base),
        None => web_sys::Url::new(text),
    };
    let url = url.ok()?;
    Some(UrlParts {
        scheme: url.protocol().trim_end_matches(':').into(),
        username: url.username(),
        password: url.password(),
        host: url.hostname(),
        port: url.port().parse().ok(),
        path: url.pathname(),
        href: url.href(),
    })
}
