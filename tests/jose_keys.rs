//! Reading keys, and what each may be used for. The PEM forms are in e2e/key-forms.test.js.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod signing;

use agent_trust_lab::jose::{
    Algorithm, Jws, KeyError, KeySet, KeysError, MAX_KEY_BYTES, MAX_KEYS, SignatureError,
    SigningKey, base64url,
};
use agent_trust_lab::json::Json;
use agent_trust_lab::receiver::Question;
use signing::*;

const PEM: &str = "-----BEGIN PUBLIC KEY-----
MCowBQYDK2VwAyEAAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQEBAQE=
-----END PUBLIC KEY-----";

fn oct(secret: &[u8]) -> String {
    format!(r#"{{"kty":"oct","k":"{}"}}"#, base64url::encode(secret))
}

fn rsa(modulus: &[u8], exponent: &str) -> KeySet {
    let modulus = base64url::encode(modulus);
    KeySet::read(&format!(r#"{{"kty":"RSA","n":"{modulus}","e":"{exponent}"}}"#)).unwrap()
}

#[test]
fn an_unusable_key_is_skipped_with_a_remark_and_spoils_nothing() {
    for (changes, remark) in [
        (r#"{"use":"enc"}"#, "its use is \"enc\""),
        (r#"{"key_ops":["encrypt"]}"#, "its key_ops is"),
        (r#"{"key_ops":["sign"]}"#, "its key_ops is"),
        (r#"{"key_ops":"verify"}"#, "its key_ops is"),
        (r#"{"alg":"ECDH-ES"}"#, "its alg is"),
        (r#"{"kty":"AKP"}"#, "unknown type \"AKP\""),
        (r#"{"crv":"X25519"}"#, "unknown type \"X25519\""),
        (r#"{"kty":"EC","crv":"P-256","y":"AA"}"#, "no valid y"),
        (r#"{"x":"AAAA"}"#, "no valid x"),
        (r#"{"x":null,"x5c":["AAAA"]}"#, "not a whole key"),
        (r#"{"kid":1}"#, "no valid kid"),
    ] {
        let mut asked = question(&signed(HEADER, CLAIMS));
        asked.keys = jwk("main", changes);
        assert_refused(&asked.answer(), "key_not_found", remark);
        asked.keys = jwks(&[jwk("other", changes), jwk("main", r#"{"key_ops":["verify"]}"#)]);
        assert_accepted(&asked.answer());
        assert!(asked.answer().remarks[0].contains(remark), "{changes}");
    }
}

#[test]
fn a_refusal_says_why_the_tokens_own_key_was_skipped() {
    let keys = jwks(&[jwk("other", "{}"), jwk("main", r#"{"use":"enc"}"#)]);
    let answer = Question { keys, ..question(&signed(HEADER, CLAIMS)) }.answer();
    assert_refused(&answer, "key_not_found", "Key \"main\" is skipped");
}

#[test]
fn a_pem_inside_a_jwk_does_not_escape_its_restrictions() {
    let restricted = jwk("main", &format!(r#"{{"use":"enc","value":{PEM:?}}}"#));
    assert_eq!(KeySet::read(&restricted).unwrap().keys, []);
    assert_eq!(KeySet::read(&format!("{PEM}\n{restricted}\n{PEM}")).unwrap().keys.len(), 2);
}

#[test]
fn text_that_holds_no_keys_says_why() {
    for (text, error) in [
        ("https://id.example/jwks.json", KeysError::Elsewhere),
        (r#"{"jwks_uri":"https://id.example/jwks.json"}"#, KeysError::Elsewhere),
        ("{\0\"\0k\0", KeysError::Binary),
        ("correct horse battery staple", KeysError::Unrecognised),
        (r#"{"keys":{}}"#, KeysError::Unrecognised),
        (&PEM[..60], KeysError::Pem),
        (&format!("{PEM}\n{}", &PEM[..60]), KeysError::Pem),
    ] {
        assert_eq!(KeySet::read(text), Err(error), "{text}");
    }
    let mut asked = question(&signed(HEADER, CLAIMS));
    asked.keys = asked.keys.replacen('{', r#"{"use":"enc","#, 1);
    assert_refused(&asked.answer(), "unreadable_keys", "duplicate member \"use\"");
}

#[test]
fn keys_may_fill_their_limits_and_no_more() {
    let one = jwk("main", "{}");
    let set = |count| jwks(&vec![one.clone(); count]);
    assert_eq!(KeySet::read(&set(MAX_KEYS)).unwrap().keys.len(), MAX_KEYS);
    for text in [set(MAX_KEYS + 1), set(MAX_KEYS) + PEM, [PEM; MAX_KEYS + 1].join("\n")] {
        assert_eq!(KeySet::read(&text), Err(KeysError::TooMany));
    }
    let full = " ".repeat(MAX_KEY_BYTES - one.len()) + &one;
    assert_eq!(KeySet::read(&full).unwrap().keys.len(), 1);
    assert_eq!(KeySet::read(&(full + " ")), Err(KeysError::TooLong));
    assert_eq!(keyring("", &"s".repeat(MAX_KEY_BYTES + 1)).set(), Err(&KeysError::TooLong));
}

#[test]
fn rsa_needs_2048_to_8192_bits() {
    let size = |top: u8, bytes| {
        rsa(&[vec![0, top], vec![0xff; bytes]].concat(), "AQAB").keys[0]
            .check_size(Algorithm::RS256)
    };
    assert_eq!(size(0x7f, 255), Err(KeyError::RsaSize(2047)));
    assert_eq!((size(0x80, 255), size(0xff, 1023)), (Ok(()), Ok(())));
    assert_eq!(size(1, 1024), Err(KeyError::RsaSize(8193)));
}

#[test]
fn a_key_that_would_match_any_signer_verifies_nothing() {
    let mut token = Jws::parse(&signed(HEADER, CLAIMS)).unwrap();
    let neutral_point = [&[1], &[0; 31][..]].concat();
    let weak = jwk("main", &format!(r#"{{"x":"{}"}}"#, base64url::encode(&neutral_point)));
    token.signature = [neutral_point, vec![0; 32]].concat();
    assert!(KeySet::read(&weak).unwrap().keys[0].verify(Algorithm::EDDSA, &token).is_err());

    token.signature = vec![1; 256];
    for exponent in ["", "AA", "AQ"] {
        let verdict = rsa(&[0xff; 256], exponent).keys[0].verify(Algorithm::RS256, &token);
        assert_eq!(verdict, Err(SignatureError::InvalidKey), "{exponent}");
    }
}

#[test]
fn a_secret_is_at_least_as_long_as_the_hash() {
    for (name, bytes) in [("HS256", 32), ("HS384", 48), ("HS512", 64)] {
        let algorithm = Algorithm::named(name).unwrap();
        let key = |bytes| KeySet::read(&oct(&vec![7; bytes])).unwrap().keys.remove(0);
        assert_eq!(key(bytes).check_size(algorithm), Ok(()));
        let short = KeyError::ShortSecret(bytes - 1, algorithm);
        assert_eq!(key(bytes - 1).check_size(algorithm), Err(short));
    }
}

#[test]
fn a_public_key_is_never_a_secret() {
    let body = PEM.lines().nth(1).unwrap();
    let x25519 = PEM.replace("K2Vw", "K2Vu");
    for text in [PEM, body, &x25519, &jwk("main", "{}"), &jwk("main", r#"{"use":"enc"}"#)] {
        for set in [keyring("", text), keyring(&oct(text.as_bytes()), "")] {
            let set = set.set().unwrap();
            assert!(set.keys.is_empty() && set.skipped[0].error == KeyError::PublicAsSecret);
        }
    }
    assert_eq!(KeySet::read(&oct(&base64url::decode(body).unwrap())).unwrap().keys, []);
}

#[test]
fn a_secret_is_not_shown_in_debug_output() {
    let set = keyring("", "hunter2").set().unwrap().clone();
    assert_eq!(format!("{:?}", set.keys), "[shared secret]");
}

#[test]
fn a_commented_out_key_is_not_trusted() {
    let (old, current) = (jwk("main", "{}"), jwk("other", "{}"));
    let one_line = PEM.replace('\n', "\\n");
    for comment in [
        format!("// old: {old}"),
        format!("\u{feff}  # {old}"),
        format!("//{old}"),
        format!("; {old}"),
        format!("-- {old}"),
        format!("/*\n{old}\n*/"),
        format!("<!-- {old} -->"),
        format!("# KEY={one_line}"),
        format!("# KEY=\"{PEM}\""),
        format!("# {}", PEM.replace('\n', "\n# ")),
        format!("// {}", PEM.replace('\n', "\r\n// ")),
    ] {
        for text in [
            format!("{comment}\n{current}"),
            format!("{current}\r\n{}", comment.replace('\u{feff}', "")),
        ] {
            let set = KeySet::read(&text).unwrap();
            assert_eq!(set.keys, KeySet::read(&current).unwrap().keys, "{text}");
            assert_eq!(set.skipped[0].error, KeyError::CommentedOut);
        }
    }
    for text in
        [format!("{current} // was {old}"), format!("{{\"keys\": [\n// {old},\n{current}]}}")]
    {
        let answer = Question { keys: text, ..question(&signed(HEADER, CLAIMS)) }.answer();
        assert_eq!(answer.reason, Some("key_not_found"));
    }
}

/// `form` with a withdrawn key for `@` and a current one for `§`, as JWKs and as PEM on one line.
fn old_and_new(form: &str) -> [String; 2] {
    let one_line = PEM.replace('\n', "\\n");
    let pems = [one_line.replace("AQE=", "AQI="), one_line];
    [[jwk("main", "{}"), jwk("other", "{}")], pems]
        .map(|[old, new]| form.replace('@', &old).replace('§', &new))
}

#[test]
fn a_block_comment_needs_no_space_before_it() {
    for form in ["<keys><!-- @ -->§</keys>", "<k>§</k><!-- <k>@</k> -->", "load(/* @ */ §)"] {
        for (text, clean) in old_and_new(form).into_iter().zip(old_and_new("§")) {
            assert_eq!(KeySet::read(&text).unwrap().keys, KeySet::read(&clean).unwrap().keys);
        }
    }
}

#[test]
fn keys_of_which_some_seem_withdrawn_are_refused() {
    for form in [
        "--@\n§",
        "§ -- was: @",
        "§ ; was: @",
        "-KEY=@\n+KEY=§",
        "- KEY=@\n+ KEY=§",
        "< KEY=@\n> KEY=§",
        ".env:1:# KEY=@\n.env:2:KEY=§",
        "\u{1b}[32m// @\n§",
        "\"\"\"\n@\n\"\"\"\nKEY = §",
        "<#\n@\n#>\n§",
        "! key=@\nkey=§",
        "% @\n§",
        "k=/*@*/§",
        "publicKeyOld = @\npublicKey = §",
        "revoked:\n  - |\n    @\nactive:\n  - |\n    §",
        "OLD_KEY=@\nKEY=§",
        "revoked: |\n  @\ncurrent: |\n  §",
    ] {
        for text in old_and_new(form) {
            let error = KeySet::read(&text).expect_err(&text);
            assert!(
                matches!(error, KeysError::PartlyWithdrawn(_) | KeysError::Comparison),
                "{text}"
            );
        }
    }
    for (form, sign) in [
        (&*format!("KEY=\"{PEM}\" # was: @"), "#"),
        ("{\"active\": [\"§\"], \"revoked\": [\n\"@\"]}", "revoked"),
    ] {
        assert_eq!(KeySet::read(&old_and_new(form)[1]), Err(KeysError::PartlyWithdrawn(sign)));
    }
}

#[test]
fn keys_that_stand_side_by_side_are_all_read() {
    for form in [
        "@\n§",
        "[@, §]",
        "keys:\n  - @\n  - §",
        "A=@; B=§",
        "PATHS=/*\nA=@\nB=§",
        "agent --key '@' --key '§'",
        "docker run \\\n  -e A='@' \\\n  -e B='§'",
        "* @\n* **Key 2:** §",
        "INFO 1 --- [main] @\nINFO 1 --- [main] §",
        "keys = [\n\"\"\"@\"\"\",\n\"\"\"§\"\"\"\n]",
        "$ curl https://oldtown.example/jwks\n@\n§",
        "> @\n> §",
        "$ cat keys/*.json\n@\nhttps://id.example/k: §",
        "subject=CN=*.id.example\n@\n---\n§",
        "A = \"\"\"\n@\n\"\"\"\nB = \"\"\"\n§\n\"\"\"",
    ] {
        for text in old_and_new(form) {
            assert_eq!(KeySet::read(&text).map(|set| set.keys.len()), Ok(2), "{text}");
        }
    }
    let by_id = &old_and_new(r#"{"1f0a":"@","9c3e":"§"}"#)[1];
    assert_eq!(KeySet::read(by_id).unwrap().keys.len(), 2);
    for text in old_and_new("INFO -- : §") {
        assert_eq!(KeySet::read(&text).unwrap().keys.len(), 1, "{text}");
    }
}

#[test]
fn what_only_looks_like_a_comment_is_kept() {
    let odd = jwk("main", r#"{"kid":"a \" // # /* b","x5u":"https://id.example/#k"}"#);
    assert_eq!(KeySet::read(&odd).unwrap().keys[0].id.as_deref(), Some("a \" // # /* b"));
    let slashes = PEM.replace("AyEAAQEB", "AyEA\n//8B");
    for text in [
        slashes.clone(),
        slashes.replace('\n', " "),
        slashes.lines().skip(1).take(2).collect::<Vec<_>>().join("\n"),
    ] {
        assert_eq!(KeySet::read(&text).unwrap().keys.len(), 1, "{text}");
    }
}

#[test]
fn keys_are_read_as_tools_write_them() {
    let one = jwk("main", "{}");
    let set = jwks(std::slice::from_ref(&one));
    let clean = KeySet::read(&set).unwrap();
    let mut opening = false;
    let quote_smartly = |c| {
        opening ^= c == '"';
        if c != '"' {
            c
        } else if opening {
            '“'
        } else {
            '”'
        }
    };
    let smart: String = set.chars().map(quote_smartly).collect();
    for text in [
        jwks(&[jwk("main", r#"{"use":"jwt-svid"}"#)]).replacen('{', r#"{"spiffe_sequence":1,"#, 1),
        format!(r#"{{"issuer":"a","jwks_uri":"https://id.example/k","jwks":{set}}}"#),
        format!(r#"{{"data":{{"publicKey":{one}}},"other":{{"keys":["a"]}}}}"#),
        format!(r#"{{"main":{one}}}"#),
        set.replace('"', "'"),
        set.replace('"', "\"\""),
        smart.clone(),
        smart.replace('“', "„").replace('”', "“"),
        smart.replace('“', "‘").replace('”', "’"),
        format!(r#"{{"level":"info","body":{set:?}}}"#),
        format!("INFO fetched body={set:?} status=200"),
        format!("{:?}", json(&set).pretty()),
    ] {
        assert_eq!(KeySet::read(&text).as_ref(), Ok(&clean), "{text}");
    }
    let spiffe_x509 = jwk("main", r#"{"use":"x509-svid"}"#);
    assert_eq!(KeySet::read(&spiffe_x509).unwrap().keys, []);

    let standard = KeySet::read(r#"{"kty":"oct","k":"+/+/+w=="}"#);
    assert_eq!(standard, KeySet::read(&oct(&[0xfb, 0xff, 0xbf, 0xfb])));
}

#[test]
fn keys_that_cannot_be_read_have_their_cause_named() {
    let (one, other) = (jwk("main", "{}"), jwk("other", "{}"));
    assert_eq!(KeySet::read(&format!("keys:\n- {one}\n- {other}")).unwrap().keys.len(), 2);
    let der = base64url::decode(PEM.lines().nth(1).unwrap()).unwrap();
    let several = KeysError::SeveralSets(vec!["retired".into(), "current".into()]);
    for (text, error) in [
        (String::from_utf8_lossy(&der).into(), KeysError::Der),
        (
            jwk("main", r#"{"ext":true}"#).replace('"', "'").replace("true", "True"),
            KeysError::Printed,
        ),
        ("{ kty: 'OKP', crv: 'Ed25519' }".into(), KeysError::Printed),
        (format!(r#"{{"retired":{one},"current":{other}}}"#), several.clone()),
        (format!(r#"{{"retired":[{one}],"current":{}}}"#, Json::from(PEM)), several),
        (format!("- {one}\n+ {other}"), KeysError::Comparison),
        (format!("< {one}\n---\n> {other}"), KeysError::Comparison),
        (format!("@@ -1,2 +1 @@\n-{one}\n {other}"), KeysError::Comparison),
        (format!("<<<<<<< HEAD\n{one}\n=======\n{other}\n>>>>>>> new"), KeysError::Comparison),
        (format!(r#"{{"alg":"EdDSA","jwk":{one}}}"#), KeysError::TokenHeader),
    ] {
        assert_eq!(KeySet::read(&text), Err(error), "{text}");
    }
}

#[test]
fn parsed_json_gives_plain_keys_and_still_no_public_secret() {
    let der = base64url::decode_either(PEM.lines().nth(1).unwrap()).unwrap();
    let only_x5c = format!(r#"{{"kty":"OKP","x5c":["{}"]}}"#, base64url::encode(&der));
    let text = jwks(&[jwk("main", "{}"), only_x5c, oct(&der), oct(PEM.as_bytes())]);
    let set = KeySet::from_json(&json(&text)).unwrap();
    let errors: Vec<_> = set.skipped.into_iter().map(|skipped| skipped.error).collect();
    assert_eq!(
        errors,
        [KeyError::Member("crv"), KeyError::PublicAsSecret, KeyError::PublicAsSecret]
    );
    assert_eq!((set.keys.len(), KeySet::read(&text).unwrap().keys.len()), (1, 2));
}

#[test]
fn a_misread_secret_is_not_blamed_on_the_token() {
    let signer = SigningKey::from_secret(Algorithm::named("HS256").unwrap(), &[0xab; 32]).unwrap();
    let token = signer.mint(&json(r#"{"alg":"HS256"}"#), &json(CLAIMS)).unwrap();
    let with = |secret: String| Question { secret, ..question(&token) }.answer();
    let misread = with("ab".repeat(32));
    assert_refused(&misread, "bad_signature", "matches when it is read as hex");
    assert!(!misread.to_json().to_string().contains("changed after signing"));
    assert_refused(&with("cd".repeat(32)), "bad_signature", "changed after signing");
}
