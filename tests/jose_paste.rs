//! A token gives the clean result however it was pasted.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{Paste, base64url};
use signing::*;

fn found(text: &str) -> Vec<String> {
    Paste::read(text).unwrap().tokens.into_iter().map(|found| found.token).collect()
}

fn wrapped(text: &str, width: usize, line_end: &str) -> String {
    let lines: Vec<String> =
        text.chars().collect::<Vec<_>>().chunks(width).map(String::from_iter).collect();
    lines.join(line_end)
}

/// A token of the right shape, whose signature is noise.
fn shaped(dice: &mut Dice, algorithm: &str, signature_bytes: usize) -> String {
    let claims = format!(r#"{{"sub":"{}"}}"#, "x".repeat(dice.below(70)));
    let signature: Vec<u8> = (0..signature_bytes).map(|_| dice.below(256) as u8).collect();
    let input = unsigned(&format!(r#"{{"alg":"{algorithm}"}}"#), &claims);
    format!("{input}.{}", base64url::encode(&signature))
}

const SHAPES: [(&str, usize); 8] = [
    ("RS256", 256),
    ("PS384", 384),
    ("RS512", 512),
    ("RS256", 1024),
    ("ES256", 64),
    ("ES512", 132),
    ("HS256", 32),
    ("none", 0),
];

#[test]
fn what_surrounds_a_token_is_dropped() {
    let token = signed(HEADER, CLAIMS);
    for form in [
        "\u{feff}@\r\n",
        "bearer @",
        "> Authorization: Bearer @\r\n> Accept: */*",
        "curl -H 'Authorization: Bearer @' https://agent.example/a2a",
        "“@”",
        "`@`,",
        "export TOKEN=@",
        "T=@; curl -H \"Authorization: Bearer $T\"",
        "The token is @. Please check it.",
        "@\n==========================\nlog ends",
        "@\n...",
        r#"{"token_type":"Bearer","access_token":"@","expires_in":3600}"#,
        r#""Authorization: Bearer @\r\nHost: agent.example""#,
        "https://app.example/back#access_token=@&state=eyJhIjoxfQ",
        "https://app.example/?next=%2Fa%3Ftoken%3D@%26b&auth=Bearer%20@",
        "https://app.example/verify/@/again",
        "Cookie: a=1; session=@; b=2",
    ] {
        assert_accepted(&check(&form.replace('@', &token)));
    }
}

#[test]
fn a_token_wrapped_at_any_width_is_found_whole() {
    let mut dice = Dice(3);
    for width in 1..=130 {
        for (algorithm, bytes) in SHAPES {
            for line_end in ["\n", "\r\n", "\n    ", " ", "\\\n", "\n> ", "\\r\\n"] {
                let token = shaped(&mut dice, algorithm, bytes);
                let before = dice.pick(&["", "Bearer ", "Here it is:\n\n", "token=\""]);
                let after = dice.pick(&["", "\n", "\"", "\nThanks and see you soon", " is mine"]);
                let text = format!("{before}{}{after}", wrapped(&token, width, line_end));
                assert_eq!(found(&text), [token], "{text}");
            }
        }
    }
}

#[test]
fn a_whole_command_may_be_wrapped() {
    let mut dice = Dice(4);
    for width in 1..=130 {
        for (algorithm, bytes) in SHAPES {
            let token = shaped(&mut dice, algorithm, bytes);
            let command = format!("curl -H \"Authorization: Bearer {token}\" agent.example");
            assert_eq!(found(&wrapped(&command, width, "\n")), [token], "{width}");
        }
    }
}

#[test]
fn lines_of_uneven_length_are_joined() {
    let mut dice = Dice(5);
    for _ in 0..1000 {
        let (algorithm, bytes) = dice.pick(&SHAPES);
        let token = shaped(&mut dice, algorithm, bytes);
        let (mut text, mut end) = (token.clone(), 0);
        while end + 90 < text.len() {
            end += 60 + dice.below(30);
            text.insert(end, '\n');
        }
        assert_eq!(found(&text), [token], "{text}");
    }
}

#[test]
fn wrapped_tokens_in_a_row_stay_apart() {
    let mut dice = Dice(6);
    for width in 1..=130 {
        let tokens = SHAPES.map(|(algorithm, bytes)| shaped(&mut dice, algorithm, bytes));
        let text = tokens.each_ref().map(|token| wrapped(token, width, "\n")).join("\n");
        assert_eq!(found(&text), tokens, "{width}");
    }
}

#[test]
fn of_several_tokens_none_is_checked_until_one_is_chosen() {
    let (good, other) = (signed(HEADER, CLAIMS), signed(HEADER, &with(CLAIMS, r#"{"aud":"app"}"#)));
    let asked = question(&format!(r#"{{"access_token":"{good}","id_token":"{other}"}}"#));
    assert_refused(&asked.answer(), "several_tokens", "2 tokens (access_token, id_token)");

    assert_accepted(&choose(&asked, &good));
    assert_refused(&choose(&asked, &other), "wrong_audience", "\"app\"");
    assert_accepted(&check(&format!("{good}\n{good}")));
}

#[test]
fn a_text_may_hold_a_hundred_tokens() {
    let token = |index| unsigned(r#"{"alg":"none"}"#, &format!(r#"{{"n":{index}}}"#)) + ".\n";
    let text = |count| (0..count).map(token).collect::<String>();
    assert_refused(&check(&text(100)), "several_tokens", "100 tokens");
    assert_refused(&check(&text(101)), "malformed", "limit of 100");
}

#[test]
fn a_jwt_beside_an_opaque_bearer_is_not_taken_for_it() {
    let token = signed(HEADER, CLAIMS);
    let text = format!("curl -H 'Authorization: Bearer 2YotnFZFEjr1zC' -H 'Cookie: s={token}'");
    assert_eq!(found(&text), ["2YotnFZFEjr1zC", &token]);
}

#[test]
fn no_other_token_is_judged_in_the_sent_ones_place() {
    let token = signed(HEADER, CLAIMS);
    let values = [
        "[REDACTED]",
        "***",
        "<token>",
        "…",
        "",
        "\"abc123\"",
        "2YotnFZFEjr1zC",
        "$UNSET",
        "${s}",
        "$(cat token)",
        "null",
        &token[..20],
        &token[..60],
        &format!("{}...", &token[..20]),
        &format!("x{token}"),
        &format!("v1:{token}"),
        &format!("{token}~abc~"),
        &format!("{token}+x"),
    ];
    let forms = [
        "Authorization: Bearer #\nCookie: s=@",
        "Cookie: s=@\r\nauthorization: bearer #\r\n",
        "Cookie: access_token=@\nAuthorization: #",
        "Authorization: DPoP #\nCookie: s=@",
        "Authorization: Basic #\nCookie: s=@",
        "Authoriz\nation: Bear\ner #\nCookie: s=@",
        "authorization\nBearer #\ncookie\ns=@",
        "Bearer #\nCookie: s=@",
        "curl -b 's=@' -H 'Authorization: Bearer #' https://agent.example",
        "curl -b 's=@' --oauth2-bearer '#' https://agent.example",
        "HTTP_AUTHORIZATION='Bearer #' HTTP_COOKIE='s=@'",
        "map[Authorization:[Bearer #] Cookie:[s=@]]",
        "[('authorization', 'Bearer #'), ('cookie', 's=@')]",
        r#"{"Authorization": "Bearer #", "Cookie": "s=@"}"#,
        r#"{\"authorization\":[\"Bearer #\"],\"cookie\":[\"s=@\"]}"#,
        r#"[{"name": "Authorization", "value": "Bearer #"}, {"name": "Cookie", "value": "s=@"}]"#,
        r##"[{"name": "Authorization", "value": "#"}, {"name": "Cookie", "value": "s=@"}]"##,
        r#"[{"value": "Bearer #", "name": "Authorization"}, {"value": "s=@", "name": "Cookie"}]"#,
        r##"{"access_token": "#", "id_token": "@"}"##,
        r##"{"idToken": "@", "accessToken": "#"}"##,
        "https://app.example/back?access_token=#&id_token=@",
        r##"[{"value": "#", "name": "Authorization"}, {"value": "s=@", "name": "Cookie"}]"##,
        r##"[{"name": "Authorization", "note": "", "value": "#"}], "cookies": [{"value": "@"}]"##,
        "[('authorization', '#'), ('cookie', 's=@')]",
        "['Authorization','#','Cookie','s=@']",
        "| Authorization | Bearer # |\n| Cookie | s=@ |",
        "**Authorization**: Bearer #\n**Cookie**: s=@",
        "authorization,#\ncookie,s=@",
        "Authorization   #\nCookie          s=@",
        "<name>Authorization</name><value>#</value><name>Cookie</name><value>s=@</value>",
        "access_token\t#\nid_token\t@",
        "Access Token: #\nID Token: @",
        "Access token\n#\nID token\n@",
        "access_token #\nid_token @",
        "Authorization #\nCookie s=@",
        "Authorization -> Bearer #, Cookie -> s=@",
        "authorizationHeader=Bearer # cookie=@",
        "curl -HAuthorization:# -HCookie:s=@",
        "<access_token>#</access_token><id_token>@</id_token>",
        r##"<input name="access_token" type="hidden" value="#"><input name="id_token" value="@">"##,
        "Access token:\n```\n#\n```\nID token:\n```\n@\n```",
        r##"{"oauthAccessToken": "#", "idToken": "@"}"##,
        r##"{\\\"access_token\\\":\\\"#\\\",\\\"id_token\\\":\\\"@\\\"}"##,
        "{&quot;access_token&quot;:&quot;#&quot;,&quot;id_token&quot;:&quot;@&quot;}",
    ];
    for form in forms {
        for value in values {
            let text = form.replace('@', &token).replace('#', value);
            let answer = check(&text);
            assert_eq!(answer.reason, Some("several_tokens"), "{text}\n{}", answer.message);
            assert_accepted(&choose(&question(&text), &token));
        }
    }
    for value in ["***", "[secure]", "2YotnFZFEjr1zC"] {
        let text = format!("['Authorization', '{value}', 'X-Trace', '{token}']");
        assert_eq!(check(&text).reason, Some("several_tokens"), "{text}");
    }
    let answer = check(&format!("Authorization: Bearer [REDACTED]\nCookie: s={token}"));
    assert_refused(&answer, "several_tokens", "Authorization header on line 1 is \"[REDACTED]\"");
}

#[test]
fn the_judged_tokens_place_is_named() {
    let token = signed(HEADER, CLAIMS);
    for (form, place) in [
        ("GET /\nCookie: s=@\nAuthorization: Bearer @", "in the Authorization header on line 3"),
        ("Host: a\r\nCookie: a=1; session=@", "in the cookie \"session\" on line 2"),
        (r#"{"id_token": "@"}"#, "named \"id_token\""),
        (r#"{"name": "authorization", "value": "Bearer @"}"#, "in the Authorization header"),
        ("T=@\ncurl -H \"Authorization: Bearer ${T}\"", "in the Authorization header on line 1"),
        ("my bearer token is @", "amid other text"),
    ] {
        let answer = check(&form.replace('@', &token));
        assert_accepted(&answer);
        assert_eq!(answer.remarks, [format!("The token checked is the one {place}.")]);
    }
    assert!(check(&format!("\"{token}\"\n")).remarks.is_empty());
}

#[test]
fn words_that_only_mention_a_credential_are_none() {
    let token = signed(HEADER, CLAIMS);
    for form in [
        "Authorization failed for @",
        "Bearer token: @",
        "Access-Control-Allow-Headers: Authorization, Content-Type\nAuthorization: Bearer @",
        "Proxy-Authorization: Basic dXNlcg==\nAuthorization: Bearer @",
        "Authorization: Bearer @\n\nHTTP/1.1 401\nWWW-Authenticate: Bearer error=\"invalid_token\"",
        r#"{"access_token": "@", "token_type": "DPoP", "access_token_expires": 1}"#,
        "Authorization: Bearer Bearer @",
        "Authorization: Bearer \"@\"",
        "Authorization: Token @",
        "I have an access token, and it is @",
        "Here is my access token:\n```\n@\n```",
        "Access Token: @",
        "**Access token:** @",
        "<access_token>@</access_token>",
        "Got access token: length=812\ntoken=@",
        "Access token (expires in 1h): @",
        "**Access token**:\n```\n@\n```",
        "Access Token:\n-------\n@",
        "Failed to validate access token: signature invalid\n@",
        "$ cat t.json | jq -r .access_token | tee t\n@",
        "access_token,expires_in\n@,300",
        r#"{"msg": "invalid access token", "token": "@"}"#,
        r#"{"subject_token": "@", "subject_token_type": "urn:ietf:params:oauth:token-type:access_token"}"#,
        r#"{"hasAccessToken": true, "token": "@"}"#,
        r#"{"category": "authorization", "jwt": "@"}"#,
        "| Authorization | Bearer @ |",
        "['Authorization','@']",
        r#"{"hasAccessToken": true, "accessToken": "@"}"#,
        "allowedHeaders: ['Authorization', 'Accept']\nAuthorization: Bearer @",
        r#"{"authorization_endpoint": "https://id.example", "token": "@"}"#,
    ] {
        assert_accepted(&check(&form.replace('@', &token)));
    }
}

#[test]
fn a_token_is_not_overlooked_for_what_precedes_it() {
    let (old, new) = (signed(HEADER, &with(CLAIMS, r#"{"exp":1}"#)), signed(HEADER, CLAIMS));
    for form in [
        "-#\n+@",
        "- #\n+ @",
        "--#\n@",
        "token-#\n@",
        "...# @",
        "\u{1b}[31m#\u{1b}[0m @",
        "\u{1b}[1;31m\u{1b}[K# @",
        "[31m#[0m @",
        "\\033[31m# @",
        "\\u001b[31m# @",
        "t%3A# @",
        "t%253A# @",
        "t%0A# @",
        "t\\u003d# @",
        "t\\u003D# @",
        "t\\x3d# @",
        "t\\t# @",
    ] {
        let text = form.replace('#', &old).replace('@', &new);
        assert_eq!(found(&text), [old.as_str(), &new], "{form}");
    }
    assert_eq!(found(&format!("x{new}")), [format!("x{new}"), new]);
}

#[test]
fn an_escaped_letter_is_not_repaired() {
    let token = signed(HEADER, CLAIMS).replacen('3', "%33", 1);
    assert_eq!(check(&token).reason, Some("malformed"));
}

#[test]
fn a_token_in_standard_base64_is_found_whole() {
    let mut dice = Dice(7);
    for _ in 0..500 {
        let (algorithm, bytes) = dice.pick(&SHAPES);
        let token = shaped(&mut dice, algorithm, bytes).replace('-', "+").replace('_', "/");
        let text = format!("Bearer {}\n", wrapped(&token, dice.pick(&[64, 76, 9999]), "\n"));
        assert_eq!(found(&text), [token], "{text}");
    }
}

#[test]
fn a_variable_is_followed_only_where_a_shell_would_send_its_token() {
    let token = signed(HEADER, CLAIMS);
    let sent = r#"curl -H "Authorization: Bearer $T" https://agent.example"#;
    for text in [
        format!("T={token}\nT=other\n{sent}"),
        format!("{sent}\nT={token}"),
        format!("# export T={token}\n{sent}"),
        format!("T={token} && unset T\n{sent}"),
        format!("T={token}\nread -r T\n{sent}"),
        format!("T={token}\nT+=x\n{sent}"),
        format!("T={token}\n{}", sent.replace('"', "'")),
    ] {
        assert_refused(&check(&text), "several_tokens", "\"$T\", not a whole JWT");
    }
    for used in ["${T:0:20}", "${T}x", "$T$U"] {
        let text = format!("T={token}\n{}", sent.replace("$T", used));
        assert_eq!(check(&text).reason, Some("several_tokens"), "{used}");
    }
    for text in [
        format!("T=other\nT={token}\n{sent}"),
        format!("root@box:~# export T={token}\n{sent}\nunset T"),
        format!("T={token}\ncurl -H 'Authorization: Bearer '$T https://agent.example"),
    ] {
        assert_accepted(&check(&text));
    }
}

#[test]
fn a_header_that_lists_header_names_holds_no_credential() {
    let token = signed(HEADER, CLAIMS);
    for list in ["Vary: Accept, Authorization", "Access-Control-Allow-Headers: Authorization, DPoP"]
    {
        assert_accepted(&check(&format!("Authorization: Bearer {token}\n\n{list}\nDate: today")));
    }
    let text = format!("Vary: Accept\nAuthorization\nBearer opaque\nCookie: a={token}");
    assert_refused(&check(&text), "several_tokens", "\"opaque\"");
}

#[test]
fn an_opaque_token_is_not_repeated_in_the_message() {
    let text =
        format!("Authorization: Bearer Zk3p9QwL7vTn2XbR\nCookie: a={}", signed(HEADER, CLAIMS));
    assert_refused(&check(&text), "several_tokens", "is opaque or cut off, not a whole JWT");
}

#[test]
fn no_stretch_of_text_is_the_value_of_several_headers() {
    let text = "dpop=".repeat(13_000);
    let read: usize = Paste::read(&text).unwrap().proofs.iter().map(String::len).sum();
    assert!(read <= text.len(), "{read}");
}
