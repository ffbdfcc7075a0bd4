//! A Card of A2A 0.3, by its JSON Schema.

use super::Kind::{Flag, Free, List, Map, Tagged, Text};
use super::current::{CLIENT_FLOW, PROVIDER, SIGNATURE};
use super::{KEY_PLACES, Kind, Message, TEXTS, field, message, required};

const REQUIREMENTS: Kind = List(&Map(&TEXTS));
const SCOPES: Kind = Map(&Text);

pub static CARD: Message = Message {
    foreign: &[("securityRequirements", Some("security"))],
    ..message(&[
        required("protocolVersion", Text),
        required("name", Text),
        required("description", Text),
        required("version", Text),
        required("url", Text),
        field("preferredTransport", Text),
        field("additionalInterfaces", List(&Kind::Message(&INTERFACE))),
        field("provider", Kind::Message(&PROVIDER)),
        field("documentationUrl", Text),
        field("iconUrl", Text),
        required("capabilities", Kind::Message(&CAPABILITIES)),
        field("securitySchemes", Map(&Tagged(&SCHEMES))),
        field("security", REQUIREMENTS),
        required("defaultInputModes", TEXTS),
        required("defaultOutputModes", TEXTS),
        required("skills", List(&Kind::Message(&SKILL))),
        field("supportsAuthenticatedExtendedCard", Flag),
        field("signatures", List(&Kind::Message(&SIGNATURE))),
    ])
};

static INTERFACE: Message = Message {
    foreign: &[("protocolBinding", Some("transport"))],
    ..message(&[required("url", Text), required("transport", Text)])
};

static CAPABILITIES: Message = Message {
    foreign: &[("extendedAgentCard", None)],
    ..message(&[
        field("streaming", Flag),
        field("pushNotifications", Flag),
        field("stateTransitionHistory", Flag),
        field("extensions", List(&Kind::Message(&EXTENSION))),
    ])
};

static EXTENSION: Message = message(&[
    required("uri", Text),
    field("description", Text),
    field("required", Flag),
    field("params", Free),
]);

static SKILL: Message = Message {
    foreign: &[("securityRequirements", Some("security"))],
    ..message(&[
        required("id", Text),
        required("name", Text),
        required("description", Text),
        required("tags", TEXTS),
        field("examples", TEXTS),
        field("inputModes", TEXTS),
        field("outputModes", TEXTS),
        field("security", REQUIREMENTS),
    ])
};

/// In the order of the fields that wrap them in 1.0.
pub static SCHEMES: [(&str, &Message); 5] = [
    ("apiKey", &API_KEY),
    ("http", &HTTP),
    ("oauth2", &OAUTH),
    ("openIdConnect", &OPEN_ID),
    ("mutualTLS", &MUTUAL_TLS),
];

const TYPE: super::Field = required("type", Text);
const DESCRIPTION: super::Field = field("description", Text);

static API_KEY: Message = Message {
    foreign: &[("location", Some("in"))],
    ..message(&[TYPE, DESCRIPTION, required("in", KEY_PLACES), required("name", Text)])
};

static HTTP: Message =
    message(&[TYPE, DESCRIPTION, required("scheme", Text), field("bearerFormat", Text)]);

static OAUTH: Message = message(&[
    TYPE,
    DESCRIPTION,
    required("flows", Kind::Message(&FLOWS)),
    field("oauth2MetadataUrl", Text),
]);

static OPEN_ID: Message = message(&[TYPE, DESCRIPTION, required("openIdConnectUrl", Text)]);

static MUTUAL_TLS: Message = message(&[TYPE, DESCRIPTION]);

/// Safest first.
pub static FLOWS: Message = Message {
    foreign: &[("deviceCode", None)],
    ..message(&[
        field("authorizationCode", Kind::Message(&CODE_FLOW)),
        field("clientCredentials", Kind::Message(&CLIENT_FLOW)),
        field("implicit", Kind::Message(&IMPLICIT_FLOW)),
        field("password", Kind::Message(&CLIENT_FLOW)),
    ])
};

static CODE_FLOW: Message = message(&[
    required("authorizationUrl", Text),
    required("tokenUrl", Text),
    field("refreshUrl", Text),
    required("scopes", SCOPES),
]);

static IMPLICIT_FLOW: Message = message(&[
    required("authorizationUrl", Text),
    field("refreshUrl", Text),
    required("scopes", SCOPES),
]);
