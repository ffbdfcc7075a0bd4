//! Tokens in the shapes that real issuers write: their kind, scopes, issuers and audiences.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{KeySet, base64url};
use agent_trust_lab::receiver::{Facts, Inspection, Policy, Question};
use hmac::{Hmac, KeyInit, Mac};
use signing::*;

/// `checkToken` on the usual token and policy, each with changes.
fn ask(header: &str, claims: &str, arguments: &str) -> Inspection {
    let token = signed(&with(HEADER, header), &with(CLAIMS, claims));
    let usual = format!(
        r#"{{"token":"{token}","keys":{},"issuer":"{ISSUER}","audience":"payments"}}"#,
        jwk("main", "{}")
    );
    Question::from_json(&json(&with(&usual, arguments)), NOW).unwrap().answer()
}

fn fix(answer: &Inspection) -> &'static str {
    answer.checks.iter().find_map(|check| check.fix).unwrap()
}

#[test]
fn a_token_that_says_it_is_something_else_is_refused() {
    for (header, claims, noun, passes_as_id) in [
        (r#"{"typ":"dpop+jwt"}"#, "{}", "a DPoP proof", false),
        (r#"{"typ":"application/Logout+JWT"}"#, "{}", "a logout token", false),
        (r#"{"typ":"secevent+jwt"}"#, "{}", "security event", false),
        (r#"{"typ":"entity-statement+jwt"}"#, "{}", "another kind", false),
        (r#"{"typ":"id_token+jwt"}"#, "{}", "an ID token", true),
        ("{}", r#"{"token_use":"id"}"#, "an ID token", true),
        ("{}", r#"{"token_use":"Access"}"#, "another kind", false),
        ("{}", r#"{"token_use":["access"]}"#, "another kind", false),
        ("{}", r#"{"typ":"ID"}"#, "an ID token", true),
        ("{}", r#"{"typ":"Refresh"}"#, "a refresh token", false),
        ("{}", r#"{"typ":"Offline"}"#, "a refresh token", false),
        ("{}", r#"{"typ":"Logout"}"#, "a logout token", false),
        ("{}", r#"{"at_hash":"x"}"#, "an ID token", true),
        ("{}", r#"{"c_hash":"x"}"#, "an ID token", true),
        ("{}", r#"{"events":{}}"#, "logout", false),
        (r#"{"typ":"at+jwt"}"#, r#"{"at_hash":"x"}"#, "an ID token", false),
    ] {
        let answer = ask(header, claims, "{}");
        assert_refused(&answer, "wrong_kind", noun);
        assert!(answer.message.contains("Send an access token") && answer.signature == "valid");
        let as_id = ask(header, claims, r#"{"kind":"id"}"#).reason;
        assert_eq!(as_id, (!passes_as_id).then_some("wrong_kind"), "{header} {claims}");
    }
}

#[test]
fn an_access_token_passes_only_as_one_and_a_silent_token_as_either() {
    for (header, claims, is_silent) in [
        (r#"{"typ":"at+jwt"}"#, "{}", false),
        (r#"{"typ":"application/AT+JWT"}"#, "{}", false),
        ("{}", r#"{"token_use":"access"}"#, false),
        (r#"{"typ":"JWT"}"#, r#"{"typ":"Bearer"}"#, false),
        (r#"{"typ":"JWT"}"#, r#"{"azp":"1","email":"a@b.iam.gserviceaccount.com"}"#, true),
        (r#"{"typ":"JWT"}"#, r#"{"sub":"repo:a/b:ref:refs/heads/main","event_name":"push"}"#, true),
        ("{}", r#"{"kubernetes.io":{"namespace":"default"}}"#, true),
    ] {
        assert_accepted(&ask(header, claims, "{}"));
        let as_id = ask(header, claims, r#"{"kind":"id"}"#).reason;
        assert_eq!(as_id, (!is_silent).then_some("wrong_kind"), "{header} {claims}");
    }
}

#[test]
fn a_nonce_alone_gets_a_remark() {
    let answer = ask("{}", r#"{"nonce":"n"}"#, "{}");
    assert_accepted(&answer);
    assert!(answer.remarks[0].contains("nonce"));
    assert!(ask("{}", r#"{"nonce":"n"}"#, r#"{"kind":"id"}"#).remarks.is_empty());
}

#[test]
fn the_crates_defaults_refuse_an_id_token_and_a_bound_one() {
    let keys = KeySet::read(&jwk("main", "{}")).unwrap();
    let policy = Policy::new(ISSUER, "payments");
    for (claims, reason) in
        [(r#"{"typ":"ID"}"#, "wrong_kind"), (r#"{"cnf":{"jkt":"k"}}"#, "proof_required")]
    {
        let facts = Facts::gather(&signed(HEADER, &with(CLAIMS, claims)), &keys);
        assert_eq!(facts.decide(&policy, NOW).reason(), Some(reason));
        assert!(facts.decide(&policy.clone().authenticity_only(), NOW).accepted());
    }
}

#[test]
fn every_required_scope_must_be_granted_exactly() {
    let both = r#"{"scopes":["read","pay"]}"#;
    for claims in [
        r#"{"scope":"pay  other read"}"#,
        r#"{"scope":["read","pay"]}"#,
        r#"{"scp":"read pay"}"#,
        r#"{"scp":["pay",1,"read"]}"#,
    ] {
        assert_accepted(&ask("{}", claims, both));
    }
    for claims in [
        r#"{"scope":"read"}"#,
        r#"{"scope":"read Pay"}"#,
        r#"{"scope":"read payments"}"#,
        r#"{"scope":"read pay,other"}"#,
        r#"{"scope":["read","x pay"]}"#,
        r#"{"scope":"read","roles":["pay"]}"#,
    ] {
        assert_refused(&ask("{}", claims, both), "insufficient_scope", "lacks the scope \"pay\".");
    }
    assert_refused(
        &ask("{}", r#"{"scope":{"read":1}}"#, both),
        "insufficient_scope",
        "grants none",
    );
}

#[test]
fn any_listed_issuer_and_audience_will_do() {
    let lists = r#"{"issuer":["a","https://id.example"],"audience":["payments","b"]}"#;
    assert_accepted(&ask("{}", "{}", lists));
    assert_accepted(&ask("{}", r#"{"iss":"a","aud":["c","b"]}"#, lists));
    assert_refused(&ask("{}", r#"{"aud":"c"}"#, lists), "wrong_audience", "\"payments\" or \"b\"");
    assert_refused(
        &ask("{}", "{}", r#"{"audience":"payments,b"}"#),
        "wrong_audience",
        "given as one",
    );
}

#[test]
fn a_known_cause_is_named_with_its_real_fix() {
    let (v1, v2) = ("https://sts.windows.net/t1/", "https://login.microsoftonline.com/t1/v2.0");
    for (found, trusted, is_known) in
        [(v1, v2, true), (v2, v1, true), ("https://sts.windows.net/t2/", v2, false)]
    {
        let answer =
            ask("{}", &format!(r#"{{"iss":"{found}"}}"#), &format!(r#"{{"issuer":"{trusted}"}}"#));
        assert_eq!(answer.reason, Some("wrong_issuer"));
        assert_eq!(answer.message.contains("Entra"), is_known);
        assert_eq!(fix(&answer).contains("requestedAccessTokenVersion"), is_known);
    }
    for (claims, arguments, cause, remedy) in [
        (r#"{"aud":"api://payments"}"#, "{}", "Entra", "both audiences"),
        ("{}", r#"{"audience":"api://payments"}"#, "Entra", "both audiences"),
        (r#"{"aud":null,"token_use":"access","client_id":"c"}"#, "{}", "Cognito", "client_id"),
        (r#"{"aud":["account"]}"#, "{}", "Keycloak", "audience mapper"),
    ] {
        let answer = ask("{}", claims, arguments);
        assert_refused(&answer, "wrong_audience", cause);
        assert!(fix(&answer).contains(remedy));
    }
    assert!(
        ask("{}", r#"{"aud":"account"}"#, r#"{"audience":"account"}"#).remarks[0]
            .contains("Keycloak")
    );
}

#[test]
fn the_audience_may_be_read_from_client_id_alone() {
    let cognito = r#"{"audienceClaim":"client_id"}"#;
    let answer = ask("{}", r#"{"aud":null,"client_id":"payments"}"#, cognito);
    assert_accepted(&answer);
    assert!(answer.remarks[0].contains("Require a scope"));
    for claims in ["{}", r#"{"client_id":"other"}"#, r#"{"client_id":["payments"]}"#] {
        assert_refused(&ask("{}", claims, cognito), "wrong_audience", "client_id");
    }
}

#[test]
fn an_acceptance_lists_what_was_not_checked() {
    let open = "Not checked: who sent it (possession), scope, replay and revocation.";
    assert!(ask("{}", "{}", "{}").message.ends_with(open));
    assert!(!ask("{}", r#"{"scp":"a"}"#, r#"{"scopes":["a"]}"#).message.contains("scope"));
}

#[test]
fn a_setting_that_would_weaken_the_policy_unnoticed_is_a_misuse() {
    for arguments in [
        r#"{"issuer":[]}"#,
        r#"{"audience":["a",""]}"#,
        r#"{"audience":[false]}"#,
        r#"{"kind":"any"}"#,
        r#"{"audienceClaim":"azp"}"#,
        r#"{"scopes":[""]}"#,
        r#"{"scopes":["a\"b"]}"#,
        r#"{"scopes":true}"#,
        r#"{"secretEncoding":"utf8"}"#,
        r#"{"algorithms":[]}"#,
        r#"{"now":20270102}"#,
    ] {
        assert!(Question::from_json(&json(arguments), NOW).is_err(), "{arguments}");
    }
}

#[test]
fn a_date_given_as_a_number_forgives_no_expiry() {
    for now in [2027, 270_102, 2_027_002, 1_022_027, 20_270_230] {
        let answer = ask("{}", r#"{"exp":1700000000}"#, &format!(r#"{{"now":{now}}}"#));
        assert_refused(&answer, "invalid_time", "looks like a date");
    }
    assert_accepted(&ask("{}", r#"{"exp":3000,"nbf":null}"#, r#"{"now":2027}"#));
}

fn with_secret(signed_with: &[u8], secret: &str, encoding: &str) -> Inspection {
    let input = unsigned(r#"{"alg":"HS256"}"#, CLAIMS);
    let mac = Hmac::<sha2::Sha256>::new_from_slice(signed_with).unwrap().chain_update(&input);
    let token = format!("{input}.{}", base64url::encode(&mac.finalize().into_bytes()));
    let arguments = format!(
        r#"{{"token":"{token}","keys":null,"secret":{secret:?},"secretEncoding":"{encoding}"}}"#
    );
    ask("{}", "{}", &arguments)
}

#[test]
fn a_secret_in_another_reading_is_refused_and_the_reading_named() {
    let (bytes, words) = ([0xfb; 32], "correct horse battery staple, twice");
    let url_safe = base64url::encode(&bytes);
    let standard = url_safe.replace('-', "+").replace('_', "/") + "=\n";
    for (secret, encoding) in [
        (url_safe, "base64"),
        (standard, "base64"),
        ("Fb".repeat(32), "hex"),
        (["fb"; 32].join(":"), "hex"),
    ] {
        let as_text = with_secret(&bytes, &secret, "text");
        assert_refused(
            &as_text,
            "bad_signature",
            &format!("matches when it is read as {encoding}"),
        );
        assert_accepted(&with_secret(&bytes, &secret, encoding));
    }
    let as_read = String::from_utf8_lossy(&bytes);
    assert_refused(&with_secret(&bytes, &as_read, "text"), "bad_signature", "are not text");
    let newline = with_secret(words.as_bytes(), &format!("{words}\r\n"), "text");
    assert_refused(&newline, "bad_signature", "matches without the line break");
    assert!(!with_secret(&bytes, words, "text").message.contains("secret matches"));
    assert_refused(&with_secret(&bytes, words, "hex"), "unreadable_keys", "not valid hex");
}

#[test]
fn a_short_secret_is_refused_and_says_whether_it_matches() {
    assert_refused(&with_secret(b"short", "short", "text"), "bad_key_size", "It does match");
    assert_refused(&with_secret(b"short", "other", "text"), "bad_key_size", "It does not match");
    assert_eq!(with_secret(b"short", "short", "text").signature, "unchecked");
}
