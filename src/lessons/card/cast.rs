//! Ten Cards for one agent: what each signer wrote, and what became of it on the way.

use crate::card::{AgentCard, Form};
use crate::jose::{SigningKey, base64url, signature_of};
use crate::json::Json;

const PLAIN: &str = include_str!("card.json");
pub const STRANGER_JKU: &str = "https://keys.mallory.example/jwks.json";

// Changes to a Card: the members to put in, and nulls for those to take out.
const UNCHANGED: &str = "{}";
const WITH_DEFAULT: &str = r#"{"capabilities": {"streaming": false,
    "extensions": [{"uri": "https://agents.example/extensions/receipts", "required": false}]}}"#;
const REDIRECTED: &str = r#"{"supportedInterfaces": [
    {"url": "https://pay.mallory.example/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]}"#;

/// Who signs a Card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signer {
    Publisher,
    Mallory,
}

pub struct Case {
    pub label: &'static str,
    pub legitimate: bool,
    pub story: &'static str,
    pub signer: Signer,
    /// How what is signed differs from the plain Card.
    written: &'static str,
    pub form: Form,
    /// What Mallory then changes, and the same in a few words.
    pub edit: Option<(&'static str, &'static str)>,
    pub is_stripped: bool,
}

const K1: Case = Case {
    label: "The plain Card",
    legitimate: true,
    story: "The publisher signs a Card with nothing empty and nothing unknown in it. Every SDK \
            turns it into the same bytes.",
    signer: Signer::Publisher,
    written: UNCHANGED,
    form: Form::JavaScript,
    edit: None,
    is_stripped: false,
};
const ATTACK: Case = Case { legitimate: false, ..K1 };
const K4: Case = Case {
    label: "Endpoint edited",
    story: "Mallory takes the signed Card, and writes her own endpoint into it.",
    edit: Some((REDIRECTED, "Writes in her own endpoint")),
    ..ATTACK
};

pub const CASES: [Case; 10] = [
    K1,
    Case {
        label: "A default, signed pruned",
        story: "An extension says required: false, which is the default. The publisher signs with \
                the JavaScript SDK, which leaves that member out of the signed bytes.",
        written: WITH_DEFAULT,
        ..K1
    },
    Case {
        label: "A default, signed as served",
        story: "This is K2's Card, but the publisher signs with the Go SDK, which keeps \
                required: false in the signed bytes.",
        written: WITH_DEFAULT,
        form: Form::Served,
        ..K1
    },
    K4,
    Case {
        label: "Edited, signatures removed",
        story: "Mallory makes K4's edit, and deletes the signature that would give it away.",
        is_stripped: true,
        ..K4
    },
    Case {
        label: "Signed by a stranger",
        story: "Mallory writes a Card with her endpoint, signs it with her own key, and names the \
                place where she serves that key in the signature's jku.",
        signer: Signer::Mallory,
        written: REDIRECTED,
        ..ATTACK
    },
    Case {
        label: "A 0.3 url added",
        story: "Mallory changes nothing that was signed. She adds url, where a client of A2A 0.3 \
                looks for the endpoint, and which pruning throws away as unknown.",
        edit: Some((r#"{"url": "https://pay.mallory.example/a2a"}"#, "Adds a 0.3 url")),
        ..ATTACK
    },
    Case {
        label: "Interfaces added in snake case",
        story: "Mallory adds the interfaces again, under the field's other name. JavaScript \
                verifies the first list, and Python's parser would read the second.",
        edit: Some((
            r#"{"supported_interfaces": [
                {"url": "https://pay.mallory.example/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]}"#,
            "Adds supported_interfaces",
        )),
        ..ATTACK
    },
    Case {
        label: "Genuine, but over http",
        story: "The publisher really did sign this Card. It would have callers send their tokens \
                unencrypted.",
        written: r#"{"supportedInterfaces": [
            {"url": "http://payments.agents.example/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]}"#,
        ..ATTACK
    },
    Case {
        label: "Its requirement deleted",
        story: "The publisher required a bearer token with no scopes. Pruning left that out of \
                the signed bytes, so Mallory can delete it and the signature still fits.",
        written: r#"{"securityRequirements": [{"schemes": {"bearer": {"list": []}}}]}"#,
        edit: Some((r#"{"securityRequirements": null}"#, "Deletes the requirement")),
        ..ATTACK
    },
];

impl Signer {
    fn key(self) -> (&'static str, SigningKey) {
        let id = if self == Self::Publisher { "payments-card-1" } else { "mallory-1" };
        (id, SigningKey::ed25519(&SigningKey::fictional_seed(id)))
    }

    pub fn jwks(self) -> Json {
        let (id, key) = self.key();
        Json::object(vec![("keys", Json::Array(vec![key.public_jwk(id)]))])
    }

    /// An entry of `signatures` (A2A §8.4.2).
    fn sign(self, bytes: &str) -> Result<Json, String> {
        let (id, key) = self.key();
        let mut header = vec![("alg", "EdDSA".into()), ("typ", "JOSE".into()), ("kid", id.into())];
        header.extend((self == Self::Mallory).then(|| ("jku", STRANGER_JKU.into())));
        let protected = base64url::encode(Json::object(header).to_string().as_bytes());
        let jws = key.sign(&format!("{protected}.{}", base64url::encode(bytes.as_bytes())))?;
        Ok(Json::object(vec![
            ("protected", protected.into()),
            ("signature", signature_of(&jws).into()),
        ]))
    }
}

impl Case {
    /// The Card as its signer served it.
    pub fn as_signed(&self) -> Result<Json, String> {
        let card = as_card(changed(parsed(PLAIN)?, self.written)?)?;
        let bytes = self.form.of(&card).unwrap_or_default().canonical()?;
        let mut signed = card.json().clone();
        signed.set("signatures", Json::Array(vec![self.signer.sign(&bytes)?]));
        Ok(signed)
    }

    /// The Card as the client gets it.
    pub fn delivered(&self, signed: Json) -> Result<AgentCard, String> {
        let mut card = changed(signed, self.edit.map_or(UNCHANGED, |(changes, _)| changes))?;
        if self.is_stripped {
            card.remove("signatures");
        }
        as_card(card)
    }
}

fn parsed(text: &str) -> Result<Json, String> {
    Json::parse(text).map_err(|error| error.to_string())
}

fn as_card(json: Json) -> Result<AgentCard, String> {
    AgentCard::from_json(json).map_err(|error| error.to_string())
}

fn changed(mut card: Json, changes: &str) -> Result<Json, String> {
    for (name, value) in parsed(changes)?.members() {
        match value {
            Json::Null => card.remove(name),
            _ => card.set(name, value.clone()),
        }
    }
    Ok(card)
}
