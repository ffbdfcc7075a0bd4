//! A Card of A2A 1.0.1, by its `a2a.proto`.

use super::Kind::{Flag, Free, List, Map, Text};
use super::{KEY_PLACES, Kind, Message, TEXTS, explicit, field, message, required};

const REQUIREMENTS: Kind = List(&Kind::Message(&REQUIREMENT));
const SCOPES: Kind = Map(&Text);

pub static CARD: Message = Message {
    foreign: &[
        ("url", Some("supportedInterfaces")),
        ("preferredTransport", Some("supportedInterfaces")),
        ("additionalInterfaces", Some("supportedInterfaces")),
        ("protocolVersion", Some("supportedInterfaces")),
        ("security", Some("securityRequirements")),
        ("supportsAuthenticatedExtendedCard", None),
    ],
    ..message(&[
        required("name", Text),
        required("description", Text),
        required("version", Text),
        required("supportedInterfaces", List(&Kind::Message(&INTERFACE))),
        field("provider", Kind::Message(&PROVIDER)),
        explicit("documentationUrl", Text),
        explicit("iconUrl", Text),
        required("capabilities", Kind::Message(&CAPABILITIES)),
        field("securitySchemes", Map(&Kind::Message(&SCHEME))),
        field("securityRequirements", REQUIREMENTS),
        required("defaultInputModes", TEXTS),
        required("defaultOutputModes", TEXTS),
        required("skills", List(&Kind::Message(&SKILL))),
        field("signatures", List(&Kind::Message(&SIGNATURE))),
    ])
};

pub static INTERFACE: Message = Message {
    foreign: &[("transport", Some("protocolBinding"))],
    ..message(&[
        required("url", Text),
        required("protocolBinding", Text),
        required("protocolVersion", Text),
        field("tenant", Text),
    ])
};

pub static PROVIDER: Message = message(&[required("organization", Text), required("url", Text)]);

pub static CAPABILITIES: Message = Message {
    foreign: &[("stateTransitionHistory", None)],
    ..message(&[
        explicit("streaming", Flag),
        explicit("pushNotifications", Flag),
        explicit("extendedAgentCard", Flag),
        field("extensions", List(&Kind::Message(&EXTENSION))),
    ])
};

static EXTENSION: Message = message(&[
    field("uri", Text),
    field("description", Text),
    field("required", Flag),
    field("params", Free),
]);

static SKILL: Message = Message {
    foreign: &[("security", Some("securityRequirements"))],
    ..message(&[
        required("id", Text),
        required("name", Text),
        required("description", Text),
        required("tags", TEXTS),
        field("examples", TEXTS),
        field("inputModes", TEXTS),
        field("outputModes", TEXTS),
        field("securityRequirements", REQUIREMENTS),
    ])
};

pub static SIGNATURE: Message =
    message(&[required("protected", Text), required("signature", Text), field("header", Free)]);

pub static REQUIREMENT: Message = message(&[field("schemes", Map(&Kind::Message(&SCOPE_LIST)))]);

pub static SCOPE_LIST: Message = message(&[field("list", TEXTS)]);

pub static SCHEME: Message = Message {
    is_choice: true,
    ..message(&[
        field("apiKeySecurityScheme", Kind::Message(&API_KEY)),
        field("httpAuthSecurityScheme", Kind::Message(&HTTP)),
        field("oauth2SecurityScheme", Kind::Message(&OAUTH)),
        field("openIdConnectSecurityScheme", Kind::Message(&OPEN_ID)),
        field("mtlsSecurityScheme", Kind::Message(&MUTUAL_TLS)),
    ])
};

static API_KEY: Message = Message {
    foreign: &[("in", Some("location"))],
    ..message(&[
        field("description", Text),
        required("location", KEY_PLACES),
        required("name", Text),
    ])
};

static HTTP: Message =
    message(&[field("description", Text), required("scheme", Text), field("bearerFormat", Text)]);

pub static OAUTH: Message = message(&[
    field("description", Text),
    required("flows", Kind::Message(&FLOWS)),
    field("oauth2MetadataUrl", Text),
]);

static OPEN_ID: Message =
    message(&[field("description", Text), required("openIdConnectUrl", Text)]);

static MUTUAL_TLS: Message = message(&[field("description", Text)]);

static FLOWS: Message = Message {
    is_choice: true,
    ..message(&[
        field("authorizationCode", Kind::Message(&CODE_FLOW)),
        field("clientCredentials", Kind::Message(&CLIENT_FLOW)),
        field("implicit", Kind::Message(&IMPLICIT_FLOW)),
        field("password", Kind::Message(&PASSWORD_FLOW)),
        field("deviceCode", Kind::Message(&DEVICE_FLOW)),
    ])
};

static CODE_FLOW: Message = message(&[
    required("authorizationUrl", Text),
    required("tokenUrl", Text),
    field("refreshUrl", Text),
    required("scopes", SCOPES),
    field("pkceRequired", Flag),
]);

pub static CLIENT_FLOW: Message =
    message(&[required("tokenUrl", Text), field("refreshUrl", Text), required("scopes", SCOPES)]);

static IMPLICIT_FLOW: Message =
    message(&[field("authorizationUrl", Text), field("refreshUrl", Text), field("scopes", SCOPES)]);

static PASSWORD_FLOW: Message =
    message(&[field("tokenUrl", Text), field("refreshUrl", Text), field("scopes", SCOPES)]);

static DEVICE_FLOW: Message = message(&[
    required("deviceAuthorizationUrl", Text),
    required("tokenUrl", Text),
    field("refreshUrl", Text),
    required("scopes", SCOPES),
]);
