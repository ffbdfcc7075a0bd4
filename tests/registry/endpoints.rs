//! `check_endpoint`: URLs, addresses and allowlists as people type them.

use crate::fixture::{ENDPOINT, PUBLIC, Random, acme, card, code};
use agent_trust_lab::evidence::Status;
use agent_trust_lab::registry::{
    Allowlist, EndpointReport, Policy, Registry, UrlParts, check_endpoint, parse_url,
};

fn report(url: &str, addresses: &[&str], allowlist: &[&str]) -> EndpointReport {
    check_endpoint(url, addresses, allowlist, parse_url).unwrap()
}

fn reason(url: &str, addresses: &[&str], allowlist: &[&str]) -> &'static str {
    report(url, addresses, allowlist).reason.unwrap_or("ok")
}

#[test]
fn the_report_and_the_registry_judge_a_url_alike() {
    let urls = [
        ("ok", "https://agent.example:8443/a%3Fb%23c/@d"),
        ("scheme_not_https", "http://agent.example ftp://agent.example agent.example:80 file:///a"),
        (
            "url_credentials",
            "https://me:pw@agent.example https://me@a.example https://:pw@a.example",
        ),
        ("url_query", "https://agent.example/?key=1 https://agent.example? https://a.example?#"),
        ("url_fragment", "https://agent.example/#top https://agent.example# https://a.example#?"),
        ("url_invalid", "agent.example/a2a https:// https://a.example:0 https://a.example:65536"),
        (
            "url_invalid",
            "https://*.example https://a..example https://-a.example https://a_b.example",
        ),
        ("url_invalid", "https://999.1.1.1 https://[::1 https://a.example.."),
    ];
    for (expected, urls) in urls {
        for url in urls.split(' ') {
            assert_eq!(reason(url, &[PUBLIC], &[]), expected, "{url}");
            let mut registry = Registry::new(Policy::default(), parse_url);
            assert_eq!(code(registry.bind(&mut acme(), card("a", "1", url))), expected, "{url}");
            assert_eq!(registry.providers().is_empty(), expected != "ok");
        }
    }
    assert_eq!(reason("https://agent.example\\@other.example", &[PUBLIC], &[]), "url_invalid");
}

#[test]
fn what_a_parser_would_quietly_repair_is_refused_with_its_cause() {
    for (url, address, code, words) in [
        ("https://@agent.example/", PUBLIC, "url_credentials", "an @"),
        ("https://:@agent.example/", PUBLIC, "url_credentials", "an @"),
        ("https://agent.example/a https://10.0.0.1/", PUBLIC, "url_invalid", "more than one"),
        ("https://agent.example/a\nhttps://10.0.0.1/", PUBLIC, "url_invalid", "more than one"),
        ("https://agent.example/a\u{a0}https://10.0.0.1/", PUBLIC, "url_invalid", "more than one"),
        ("https://agent.example/a,https://10.0.0.1/", PUBLIC, "url_invalid", "more than one"),
        ("https://agent.example/a\n(https://10.0.0.1/)", PUBLIC, "url_invalid", "more than one"),
        ("https:agent.example", PUBLIC, "url_invalid", "two slashes"),
        ("https:/agent.example", PUBLIC, "url_invalid", "two slashes"),
        ("https:///agent.example", PUBLIC, "url_invalid", "two slashes"),
        ("https://93.184.215:8443/", PUBLIC, "address_invalid", "read as 93.184.0.215"),
        (ENDPOINT, "93.184.215", "address_invalid", "read as 93.184.0.215"),
        (ENDPOINT, "010.0.0.5", "address_invalid", "read as 8.0.0.5"),
    ] {
        let report = report(url, &[address], &[]);
        assert_eq!(report.reason, Some(code), "{url}");
        assert!(report.message.contains(words), "{}", report.message);
    }
    assert_eq!(reason("https://93.184.215.10:8443/", &[], &[]), "ok");
    assert_eq!(reason("https://[2606:2800::1]:8443/", &[], &[]), "ok");
}

#[test]
fn the_origin_is_canonical() {
    let pasted =
        ["\u{feff} \"HTTPS://Agent.EXAMPLE:443/a2a\"\r\n", "<https://agent.\nexample/a2a>"];
    for url in pasted {
        assert_eq!(report(url, &[PUBLIC], &[]), report(ENDPOINT, &[PUBLIC], &[]));
    }
    let json = report("https://bücher.example:8443/a2a", &[PUBLIC], &[]).to_json();
    let origin = "https://xn--bcher-kva.example:8443";
    assert_eq!(json.text("origin"), Some(origin));
    let challenge = format!("{origin}/.well-known/nekiro/challenges/{{id}}");
    assert_eq!(json.text("challengeUrl"), Some(&*challenge));
    assert_eq!(json.get("allowed"), Some(&true.into()));
}

#[test]
fn every_failure_is_reported_with_a_fix_and_without_the_secrets() {
    let report = report("http://me:hunter2@agent.example/?key=hunter2", &["10.0.0.5"], &[]);
    let failed = report.checks.iter().filter(|check| check.status == Status::Failed);
    let failed: Vec<_> =
        failed.filter(|check| check.fix.is_some()).map(|check| check.name).collect();
    assert_eq!(failed, ["scheme", "credentials", "query", "address"]);
    assert_eq!(report.reason, Some("scheme_not_https"));
    assert!(!report.to_json().to_string().contains("hunter2"));
}

#[test]
fn a_name_needs_addresses_and_every_one_counts() {
    assert!(report(ENDPOINT, &[" "], &[]).message.contains("not allowed yet"));
    assert_eq!(reason(ENDPOINT, &[], &["agent.example"]), "address_missing");
    assert_eq!(reason(ENDPOINT, &["\"93.184.215.10\",\r\n[2606:2800::1]"], &[]), "ok");
    assert_eq!(reason(ENDPOINT, &[PUBLIC, "93.184.215.11 10.0.0.5"], &[]), "address_private");
    for word in
        ["cdn.example.", "bad", "10.0.0.5@93.184.215.10", "93.184.215.10:443", "93.184.215.0/24"]
    {
        assert_eq!(reason(ENDPOINT, &[PUBLIC, word], &[]), "address_invalid", "{word}");
    }
}

#[test]
fn localhost_is_loopback_whatever_it_is_said_to_resolve_to() {
    for url in ["https://localhost", "https://LOCALHOST./", "https://app.localhost"] {
        assert_eq!(reason(url, &[PUBLIC], &[]), "address_loopback");
    }
    assert_eq!(reason("http://localhost:8080", &["127.0.0.1", "::1"], &["localhost"]), "ok");
}

#[test]
fn the_allowlist_matches_exact_hosts() {
    let list = [" Dev.Example. ", "127.0.0.1"];
    for url in ["http://dev.example:8080", "https://DEV.example.", "http://127.0.0.1"] {
        assert_eq!(reason(url, &["10.0.0.5"], &list), "ok", "{url}");
    }
    for url in ["https://a.dev.example", "https://dev.example.org", "https://mydev.example"] {
        assert_eq!(reason(url, &["10.0.0.5"], &list), "address_private", "{url}");
    }
}

#[test]
fn an_invalid_allowlist_is_an_error_that_names_the_fault() {
    let faults = [
        ("*.example", "wildcard"),
        (".example", "wildcard"),
        ("https://b.example", "scheme"),
        ("b.example:80", "port"),
        ("b.example/a2a", "path"),
        (" ", "blank"),
        ("A.example.", "duplicate"),
        ("me:hunter2@b.example", "credentials"),
        ("::1", "IPv6"),
        ("0x7f.1", "plain IPv4"),
        ("bücher.example", "xn--"),
        ("b&c=d", "not a host name"),
    ];
    for (entry, fault) in faults {
        let error = check_endpoint(ENDPOINT, &[], &["a.example", entry], parse_url).unwrap_err();
        assert!(error.contains(fault) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn limits_are_exact() {
    let url = |bytes: usize| format!("{ENDPOINT}{}", "a".repeat(bytes - ENDPOINT.len()));
    assert_eq!([2048, 2049].map(|bytes| reason(&url(bytes), &[PUBLIC], &[])), ["ok", "too_large"]);
    assert_eq!(
        [64, 65].map(|count| reason(ENDPOINT, &vec![PUBLIC; count], &[])),
        ["ok", "too_large"]
    );
    assert_eq!(reason(ENDPOINT, &[&"0".repeat(8193)], &[]), "too_large");
    let hosts: Vec<String> = (0..65).map(|n| format!("h{n}.example")).collect();
    let hosts: Vec<&str> = hosts.iter().map(String::as_str).collect();
    assert!(Allowlist::new(&hosts[..64]).is_ok() && Allowlist::new(&hosts).is_err());
}

#[test]
fn a_host_that_a_lax_parser_lets_through_is_refused() {
    let lax = |_: &str, _: Option<&str>| {
        Some(UrlParts { host: "a%20b.example".into(), ..parse_url(ENDPOINT, None)? })
    };
    assert_eq!(check_endpoint("", &[], &[], lax).unwrap().reason, Some("url_invalid"));
}

#[test]
fn jumbled_text_never_panics_or_admits_a_private_address() {
    let pieces =
        ["https://", "a", ".", ":", "@", "/", "[", "]", "%", "é", "10", "0x", "?", " ", "\\", "::"];
    let mut random = Random(9);
    let mut judged = 0;
    for _ in 0..20_000 {
        let mut text = || (0..random.below(6)).map(|_| random.pick(&pieces)).collect::<String>();
        let (url, address, entry) = (format!("https://a{}", text()), text(), text());
        let report = report(&url, &["10.0.0.5", &address], &[]);
        assert!(report.reason.is_some() || !report.origin.unwrap().contains('a'), "{url}");
        judged += usize::from(report.reason == Some("address_private"));
        let hosts = Allowlist::new(&[&entry]).unwrap_or_default().hosts().concat();
        assert!(hosts.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.'));
    }
    assert!(judged > 100);
}
