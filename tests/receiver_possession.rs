//! Tokens that are bound to a key or a certificate, with and without their proofs.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{Key, digest};
use agent_trust_lab::receiver::{Inspection, Question};
use signing::*;

const URL: &str = "https://agent.example/a2a";

fn bound_to(cnf: &str) -> String {
    signed(HEADER, &with(CLAIMS, &format!(r#"{{"cnf":{cnf}}}"#)))
}

fn thumbprint(name: &str) -> String {
    Key::from_jwk(&json(&jwk(name, "{}"))).unwrap().thumbprint()
}

fn token() -> String {
    bound_to(&format!(r#"{{"jkt":"{}","kc-jkt-type":"DPoP"}}"#, thumbprint("client")))
}

fn proof_by(signer: &str, header: &str, claims: &str) -> String {
    let usual = format!(r#"{{"alg":"EdDSA","typ":"dpop+jwt","jwk":{}}}"#, jwk(signer, "{}"));
    let ath = digest(token().as_bytes());
    let about = format!(r#"{{"jti":"1","htm":"POST","htu":"{URL}","iat":{NOW},"ath":"{ath}"}}"#);
    key(signer).sign(&unsigned(&with(&usual, header), &with(&about, claims))).unwrap()
}

fn request(proof: String) -> Question {
    Question { proof, method: "POST".into(), url: URL.into(), ..question(&token()) }
}

fn with_proof(header: &str, claims: &str) -> Inspection {
    request(proof_by("client", header, claims)).answer()
}

#[test]
fn a_thumbprint_is_that_of_rfc_8037() {
    let jwk = r#"{"x":"11qYAYKxCrfVS_7TyWQHOg7hcvPapiMlrwIaaPcHURo","kty":"OKP","crv":"Ed25519"}"#;
    let thumbprint = Key::from_jwk(&json(jwk)).unwrap().thumbprint();
    assert_eq!(thumbprint, "kPrK_qmxVWaYVA9wwBF6Iuo3vVzz7TxHCTwXBygrS4k");
}

#[test]
fn a_bound_token_passes_only_with_its_proof() {
    assert_refused(&check(&token()), "proof_required", "without a DPoP proof");
    let answer = with_proof("{}", "{}");
    assert_accepted(&answer);
    assert!(answer.remarks.iter().any(|remark| remark.contains("cannot see a replay")));
    assert!(with_proof("{}", r#"{"nonce":"n"}"#).message.contains("the proof's nonce"));
    assert_refused(&request(proof_by("thief", "{}", "{}")).answer(), "bad_proof", "another key");
}

#[test]
fn each_flaw_of_a_proof_is_named() {
    let private = format!(r#"{{"jwk":{}}}"#, jwk("client", r#"{"d":"AA"}"#));
    let other_key = format!(r#"{{"jwk":{}}}"#, jwk("thief", "{}"));
    for (header, claims, words) in [
        (r#"{"typ":"JWT"}"#, "{}", "typ"),
        (r#"{"typ":null}"#, "{}", "typ"),
        (r#"{"alg":"none"}"#, "{}", "alg"),
        (r#"{"alg":"HS256","jwk":{"kty":"oct","k":"AA"}}"#, "{}", "alg"),
        (r#"{"alg":"ES256"}"#, "{}", "not signed by"),
        (r#"{"crit":["x"]}"#, "{}", "crit"),
        (r#"{"jwk":null}"#, "{}", "jwk"),
        (&private, "{}", "private key"),
        (&other_key, "{}", "not signed by"),
        ("{}", r#"{"jti":""}"#, "jti"),
        ("{}", r#"{"htm":null}"#, "htm"),
        ("{}", r#"{"htu":null}"#, "htu"),
        ("{}", r#"{"iat":"1800000000"}"#, "iat"),
        ("{}", r#"{"iat":null}"#, "iat"),
        ("{}", r#"{"ath":null}"#, "ath"),
        ("{}", r#"{"ath":"x"}"#, "another token"),
        ("{}", r#"{"htm":"post"}"#, "method"),
        ("{}", r#"{"exp":1799999900}"#, "exp passed"),
        ("{}", r#"{"nbf":1800000100}"#, "ahead"),
    ] {
        assert_refused(&with_proof(header, claims), "bad_proof", words);
    }
    assert_refused(&request("[REDACTED]".into()).answer(), "bad_proof", "not a JWT");
}

#[test]
fn a_proof_is_fresh_for_a_minute_plus_the_leeway() {
    for (age, is_fresh) in [(90.0, true), (90.5, false), (-30.0, true), (-30.5, false)] {
        let answer = with_proof("{}", &format!(r#"{{"iat":{}}}"#, NOW - age));
        assert_eq!(answer.reason, (!is_fresh).then_some("bad_proof"), "{age}");
    }
}

#[test]
fn a_proofs_url_is_compared_in_normal_form() {
    for (url, is_same) in [
        ("https://agent.example/a2a?x=1#y", true),
        ("HTTPS://Agent.Example:443/b/../%612a", true),
        ("https://agent.example/a2a/", false),
        ("https://agent.example/A2A", false),
        ("http://agent.example/a2a", false),
        ("https://agent.example:8443/a2a", false),
        ("https://agent.example.other.example/a2a", false),
        ("https://me@agent.example/a2a", false),
        ("https:agent.example/a2a", false),
        ("/a2a", false),
    ] {
        let expected = (!is_same).then_some("bad_proof");
        assert_eq!(with_proof("{}", &format!(r#"{{"htu":"{url}"}}"#)).reason, expected, "{url}");
        let sent = Question { url: url.into(), ..request(proof_by("client", "{}", "{}")) };
        assert_eq!(sent.answer().reason, expected, "{url}");
    }
}

#[test]
fn a_proof_is_never_taken_without_its_request() {
    let whole = request(proof_by("client", "{}", "{}"));
    for asked in [
        Question { method: String::new(), ..whole.clone() },
        Question { url: String::new(), ..whole.clone() },
    ] {
        assert_refused(&asked.answer(), "proof_required", "method and URL");
        assert!(asked.answer().awaits_input);
    }
}

#[test]
fn a_pasted_request_is_one_request() {
    let fill =
        |form: &str| form.replace('@', &token()).replace('#', &proof_by("client", "{}", "{}"));
    for form in [
        "POST /a2a HTTP/1.1\r\nHost: agent.example\r\nAuthorization: DPoP @\r\nDPoP: #\r\n\r\n{}",
        "> POST /a2a?x=1 HTTP/2\n> host: agent.example\n> dpop: #\n> authorization: dpop @",
        "POST https://agent.example/a2a\nAuthorization: DPoP @\nDPoP: #",
        ":method: POST\n:scheme: https\n:authority: agent.example\n:path: /a2a\nauthorization: DPoP @\ndpop: #",
        "curl -X POST 'https://agent.example/a2a' \\\n  -H 'Authorization: DPoP @' \\\n  -H 'DPoP: #'",
        "curl -H 'Authorization: DPoP @' -H 'DPoP: #' https://agent.example/a2a -XPOST",
        "curl -sX POST -H 'Authorization: DPoP @' -H 'DPoP: #' https://agent.example/a2a",
        "curl -sd x -H 'Authorization: DPoP @' -H 'DPoP: #' https://agent.example/a2a",
        "curl -v -d x -H 'Authorization: DPoP @' -H 'DPoP: #' https://agent.example/a2a\n\
         > POST /a2a HTTP/2\n> Host: agent.example\n> Authorization: DPoP @\n> DPoP: #",
        "P=#\ncurl -H \"Authorization: DPoP @\" -H \"DPoP: $P\" --json '{}' https://agent.example/a2a",
        r##"{"request":{"method":"POST","url":"https://agent.example/a2a","headers":[
            {"name":"Authorization","value":"DPoP @"},{"name":"DPoP","value":"#"}]}}"##,
    ] {
        let text = fill(form);
        assert_accepted(&check(&text));
        let elsewhere = Question { url: "https://other.example/".into(), ..question(&text) };
        assert_refused(&elsewhere.answer(), "bad_proof", "htu");
    }
    for method in ["-XPUT", "-sX PUT", "-X POST --request PUT"] {
        let form = "curl -d x -H 'Authorization: DPoP @' -H 'DPoP: #' https://agent.example/a2a";
        assert_refused(&check(&format!("{} {method}", fill(form))), "bad_proof", "not \"PUT\"");
    }
    let line = "POST https://agent.example/a2a\n";
    for (form, reason, words) in [
        (
            "curl -H 'Authorization: DPoP @' -H 'DPoP: #' https://agent.example/a2a",
            "bad_proof",
            "GET",
        ),
        (
            "curl $URL -d x -e https://agent.example/a2a -H 'Authorization: DPoP @' -H 'DPoP: #'",
            "proof_required",
            "method and URL",
        ),
        ("POST https://agent.example/a2a?token=@\nDPoP: #", "proof_required", "as a bearer"),
        (&format!("{line}X-Api-Key: @\nDPoP: #"), "proof_required", "as a bearer"),
        (&format!("{line}DPoP: #\n\n@"), "proof_required", "as a bearer"),
        (
            "curl -d x -b 's=@' -H 'DPoP: #' https://agent.example/a2a",
            "proof_required",
            "as a bearer",
        ),
        (&format!("{line}Authorization: DPoP @\nX-DPoP: #"), "several_tokens", "2 tokens"),
        (&format!("{line}Authorization: DPoP @\nCookie: dpop=#"), "several_tokens", "2 tokens"),
        (
            "POST https://agent.example/a2a?dpop=#\nAuthorization: DPoP @",
            "several_tokens",
            "2 tokens",
        ),
        ("Authorization: DPoP @\nDPoP: #", "proof_required", "method and URL"),
        (&format!("{line}Authorization: Bearer @\nDPoP: #"), "proof_required", "as a bearer"),
        ("GET https://agent.example/a2a?access_token=@\nDPoP: #", "proof_required", "as a bearer"),
        (&format!("{line}DPoP: #\n\naccess_token=@"), "proof_required", "as a bearer"),
        (&format!("{line}Cookie: session=@\nDPoP: #"), "proof_required", "as a bearer"),
        (&format!("{line}Authorization: @\nDPoP: #"), "proof_required", "as a bearer"),
        (&format!("{line}Authorization: DPoP @\nDPoP: #\nDPoP: #"), "bad_proof", "2 DPoP proofs"),
        (&format!("{line}Authorization: DPoP @\nDPoP: ***"), "bad_proof", "not a JWT"),
        (&format!("{line}Authorization: DPoP opaque\nDPoP: #"), "malformed", "opaque"),
        ("DPoP: #", "wrong_kind", "a DPoP proof"),
    ] {
        assert_refused(&check(&fill(form)), reason, words);
    }
}

#[test]
fn a_bound_token_may_be_taken_from_the_issuers_answer_but_not_from_a_query() {
    let pasted = |text: String| Question { token: text, ..request(proof_by("client", "{}", "{}")) };
    assert_accepted(&pasted(format!(r#"{{"access_token":"{}"}}"#, token())).answer());
    let proof = proof_by("client", "{}", "{}");
    for name in ["Access token: ", "TOKEN="] {
        assert_accepted(&pasted(format!("{name}{}\nDPoP: {proof}", token())).answer());
    }
    let in_header = pasted(format!("X-Api-Key: {}\nDPoP: {proof}", token()));
    assert_refused(&in_header.answer(), "proof_required", "as a bearer");
    let in_cookie = pasted(format!("Cookie: token={}\nDPoP: {proof}", token()));
    assert_refused(&in_cookie.answer(), "proof_required", "as a bearer");
    let in_query = pasted(format!("{URL}?access_token={}", token()));
    assert_refused(&in_query.answer(), "proof_required", "as a bearer");
}

#[test]
fn a_proof_binds_nothing_by_itself() {
    let unbound = signed(HEADER, CLAIMS);
    let proof = proof_by("thief", "{}", &format!(r#"{{"ath":"{}"}}"#, digest(unbound.as_bytes())));
    let as_bearer = Question { token: unbound.clone(), ..request(proof) };
    assert!(as_bearer.answer().message.contains("Not checked: who sent it"));
    let as_dpop = Question { token: format!("Authorization: DPoP {unbound}"), ..as_bearer };
    assert_refused(&as_dpop.answer(), "bad_proof", "bound to no key");
}

#[test]
fn a_binding_that_cannot_be_verified_is_refused() {
    let half = format!(r#"{{"jkt":"{}","x5t#S256":1}}"#, thumbprint("client"));
    for cnf in ["{}", "\"x\"", "[]", r#"{"kid":"a"}"#, r#"{"jkt":1}"#, &half] {
        let asked = Question { token: bound_to(cnf), ..request(proof_by("client", "{}", "{}")) };
        assert_refused(&asked.answer(), "proof_required", "cannot be verified");
    }
    let null = signed(HEADER, &CLAIMS.replace('{', r#"{"cnf":null,"#));
    assert_eq!(check(&null).reason, Some("proof_required"));
}

#[test]
fn a_certificate_bound_token_needs_that_certificate() {
    let samples = json(include_str!("e2e/certificates.json"));
    let [own, other] = [0, 2].map(|index| samples.members()[index].1.text("certificate").unwrap());
    let hash = digest(pem::parse(own).unwrap().contents());
    let token = bound_to(&format!(r#"{{"x5t#S256":"{hash}"}}"#));
    let answer = |text: &str| Question { certificate: text.into(), ..question(&token) }.answer();
    let body: String = own.lines().filter(|line| !line.starts_with('-')).collect();
    for text in [
        own.into(),
        format!("\u{feff}{}", own.replace('\n', "\r\n")),
        format!("{own}\n{other}"),
        own.replace('\n', "%0A").replace(' ', "%20").replace('+', "%2B"),
        format!(":{body}:"),
    ] {
        assert_accepted(&answer(&text));
    }
    assert!(answer(own).message.contains("TLS handshake"));
    assert_refused(&answer(""), "proof_required", "client certificate");
    assert_refused(&answer(&format!("{other}\n{own}")), "bad_proof", "another certificate");
    assert_refused(&answer(&own[..200]), "bad_proof", "no whole X.509");

    let both = bound_to(&format!(r#"{{"x5t#S256":"{hash}","jkt":"{}"}}"#, thumbprint("client")));
    let asked = Question { certificate: own.into(), ..question(&both) };
    assert_eq!(asked.answer().reason, Some("proof_required"));
}

#[test]
fn no_mangled_request_panics_or_passes_with_another_proof() {
    let proof = proof_by("client", "{}", "{}");
    let clean = format!("POST {URL}\nAuthorization: DPoP {}\nDPoP: {proof}", token());
    let mut dice = Dice(8);
    for _ in 0..2000 {
        let text = dice.mangle(&clean);
        let joined: String = text.replace('\u{feff}', "").split_whitespace().collect();
        assert!(check(&text).reason.is_some() || joined.contains(&proof), "{text}");
    }
}
