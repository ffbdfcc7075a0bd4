//! Is it safe to publish?

use crate::fixture::*;
use agent_trust_lab::card::Severity::{Error, Warning};

fn codes(card: &str, origin: &str) -> [String; 2] {
    let report = check_with(card, "", origin);
    [Error, Warning]
        .map(|severity| found(&report, severity).replace(" supportedInterfaces[0].url", ""))
}

#[test]
fn an_endpoint_is_judged_by_its_scheme_address_and_origin() {
    const PUBLIC: &str = "https://agent.example";
    for (url, origin, errors, warnings) in [
        ("https://agent.example/a2a", "https://agent.example/.well-known/agent-card.json", "", ""),
        ("https://other.example/a2a", PUBLIC, "", "other_origin"),
        ("http://agent.example/", "", "plain_http", ""),
        ("http://localhost:8000/", "", "", "plain_http, address_loopback"),
        ("http://127.0.0.1:8000/", "http://127.0.0.1:8000", "", "plain_http, address_loopback"),
        ("https://0x7f.1/", PUBLIC, "address_loopback", "other_origin"),
        ("https://10.0.0.7/", "", "", "address_private"),
        ("http://0.0.0.0:8000", "", "address_unspecified", "plain_http"),
        ("https://[::]/", "", "address_unspecified", ""),
        ("https://169.254.169.254/", "", "address_link_local", ""),
        ("https://[::ffff:10.0.0.1]/", "", "address_reserved", ""),
        ("https://me:hunter2@agent.example/", "", "url_credentials", ""),
        ("https://agent.example/?API_KEY=hunter2", "", "url_credentials", ""),
        ("https://agent.example/?tenant=north", "", "", ""),
        ("https://agent.example/#access_token=hunter2", "", "url_credentials", ""),
        ("/a2a", "", "url_invalid", ""),
        ("agent.example:8443", "", "url_invalid", ""),
        ("ftp://agent.example/", "", "url_invalid", ""),
        (r"https://agent.example\\@other.example/", "", "url_invalid", ""),
    ] {
        assert_eq!(codes(&at(url), origin), [errors, warnings], "{url}");
    }
}

#[test]
fn a_url_that_a_parser_would_quietly_repair_is_invalid() {
    for url in [
        "https://${HOST}/a",
        "https://{host}/a",
        "https://@agent.example/",
        "https:///agent.example",
        "https://93.184.215/",
        "https://agent.example:0/",
        &format!("https://{}/", "漢".repeat(700)),
        "https://agent.example/a,https://other.example/",
    ] {
        assert_eq!(codes(&at(url), ""), ["url_invalid", ""], "{url}");
    }
    for url in ["https://my_agent:8443/", "https://bücher.example/", "https://a.example/https://b"]
    {
        assert_eq!(codes(&at(url), ""), ["", ""], "{url}");
    }
}

#[test]
fn a_parameter_that_is_named_like_a_secret_is_one() {
    let errors = |name: &str| {
        codes(&at(&format!("https://agent.example/?{name}=hunter2hunter2")), "")[0].clone()
    };
    let secrets =
        "subscription-key secret_key privateKey authorization jwt auth pwd X-Amz-Signature";
    for name in secrets.split(' ') {
        assert_eq!(errors(name), "url_credentials", "{name}");
    }
    assert_eq!(codes(&at("https://agent.example/?auth=oauth&signature=v4"), "")[0], "");
    for name in ["author", "sort_key", "passage", "api-version"] {
        assert_eq!(errors(name), "", "{name}");
    }
}

#[test]
fn grpc_has_a_host_and_a_port() {
    for host in ["LOCALHOST", "127.1", "2130706433"] {
        let card = at(&format!("grpc://{host}:1")).replace("JSONRPC", "GRPC");
        assert_eq!(codes(&card, "https://agent.example")[0], "address_loopback");
    }
    let grpc =
        |address| check_with(&at(address).replace("JSONRPC", "GRPC"), "", "https://agent.example");
    assert!(
        grpc("agent.example:50051")
            .findings
            .iter()
            .all(|finding| finding.path.to_string().is_empty())
    );
    assert_eq!(
        found(&grpc("0.0.0.0:50051"), Error),
        "address_unspecified supportedInterfaces[0].url"
    );
}

#[test]
fn a_credential_in_a_url_is_not_printed() {
    let text = check(&at("https://me:hunter2@agent.example/")).text();
    assert!(text.contains("url_credentials") && !text.contains("hunter2"), "{text}");
}

#[test]
fn weak_security_is_named_in_both_shapes() {
    let scheme = |scheme: &str| format!(r#"{{"securitySchemes":{{"bearer":{scheme}}}}}"#);
    let flow = |name| {
        format!(
            r#"{{"flows":{{"{name}":{{"tokenUrl":"https://id.example/","authorizationUrl":"https://id.example/","scopes":{{}}}}}}"#
        )
    };
    for (card, severity, expected) in [
        (
            older(&scheme(
                r#"{"type":"openIdConnect","openIdConnectUrl":"javascript://id.example/"}"#,
            )),
            Error,
            "url_invalid",
        ),
        (current(r#"{"securityRequirements":null}"#), Warning, "no_security"),
        (
            current(r#"{"securityRequirements":[{}]}"#),
            Warning,
            "anonymous_access securityRequirements[0]",
        ),
        (
            current(&scheme(r#"{"apiKeySecurityScheme":{"name":"k","location":"query"}}"#)),
            Warning,
            "key_in_query",
        ),
        (older(&scheme(r#"{"type":"apiKey","name":"k","in":"query"}"#)), Warning, "key_in_query"),
        (
            current(&scheme(&format!(r#"{{"oauth2SecurityScheme":{}}}}}"#, flow("implicit")))),
            Warning,
            "implicit_flow",
        ),
        (
            older(&scheme(&format!(r#"{},"type":"oauth2"}}"#, flow("password")))),
            Warning,
            "password_flow",
        ),
        (
            older(&scheme(r#"{"type":"openIdConnect","openIdConnectUrl":"http://id.example/"}"#)),
            Error,
            "plain_http",
        ),
        (
            current(r#"{"documentationUrl":"http://docs.example/"}"#),
            Warning,
            "plain_http documentationUrl",
        ),
    ] {
        let found = found(&check(&card), severity);
        assert!(found.starts_with(expected), "{found} for {card}");
    }
}
