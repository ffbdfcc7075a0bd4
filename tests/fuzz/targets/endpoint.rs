//! An endpoint, as three lines: URL, addresses and allowlist.
#![no_main]

use agent_trust_lab::evidence::Status;
use agent_trust_lab::registry::{check_endpoint, parse_url};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.splitn(3, '\n');
    let [url, addresses, allowlist] = [(); 3].map(|()| lines.next().unwrap_or_default());
    let allowlist: Vec<&str> = allowlist.split_terminator(',').collect();
    let Ok(report) = check_endpoint(url, &[addresses], &allowlist, parse_url) else { return };
    let failed = report.checks.iter().any(|check| check.status == Status::Failed);
    assert_eq!(report.reason.is_some(), failed);
    if !failed && allowlist.is_empty() {
        assert!(report.origin.unwrap().starts_with("https://"));
    }
});
