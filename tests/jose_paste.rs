//! A token gives the clean result however it was pasted.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{base64url, tokens_in};
use agent_trust_lab::receiver::Inspection;
use signing::*;

fn found(text: &str) -> Vec<String> {
    tokens_in(text).unwrap().into_iter().map(|found| found.token).collect()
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

    let keys = agent_trust_lab::jose::KeySet::read(&asked.keys).unwrap();
    let choose = |token| Inspection::new(&asked.token, Ok(&keys), token, &asked.policy, NOW);
    assert_accepted(&choose(&good));
    assert_refused(&choose(&other), "wrong_audience", "\"app\"");
    assert_accepted(&check(&format!("{good}\n{good}")));
}

#[test]
fn an_id_token_beside_an_opaque_access_token_is_pointed_out() {
    let text = format!(r#"{{"access_token":"x1y2","id_token":"{}"}}"#, signed(HEADER, CLAIMS));
    assert!(check(&text).remarks[0].contains("id_token"));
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
