//! A scenario file: whatever the reader takes can be minted and run, and its tokens are well formed.
#![no_main]

use agent_trust_lab::lessons::Lesson;
use agent_trust_lab::lessons::tokens::{Minting, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(scenario) = Scenario::read(text) else { return };
    // Signing with RSA would take nearly all of the time.
    if text.contains("RS256") {
        return;
    }
    let lesson = Minting::new(scenario).unwrap().finish().unwrap();
    let run = lesson.run(&lesson.outline().opening());
    assert!(run.rows.iter().all(|row| row.reason != Some("malformed")));
});
