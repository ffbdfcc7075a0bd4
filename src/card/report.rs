//! All that the checker says of a Card, and the arguments of `checkCard` that ask for it.

use super::finding::{Finding, Findings, Severity, Topic};
use super::forms::Form;
use super::listing::{Excerpt, excerpts};
use super::path::{At, Path};
use super::repair::Repair;
use super::safety::safety_findings;
use super::sdk::{Sdk, SdkVerdict};
use super::signature_findings::{client_findings, signature_findings};
use super::signatures::{SignatureState, Signatures};
use super::validate::validate;
use super::{AgentCard, CardError, Shape};
use crate::evidence::{Check, Outcome, Status};
use crate::jose::{KeySet, KeysError, Suite};
use crate::json::{Json, JsonError};
use crate::urls::{UrlParser, UrlParts};
use crate::words::{counted, listed};

/// The verdict on a Card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardReport {
    /// None if the text holds no Card.
    pub shape: Option<Shape>,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// What its signatures show.
    pub signature: SignatureState,
    /// What matters and no valid signature covers, when the signature is partial.
    pub unsigned: Vec<Path>,
    /// What each SDK makes of it.
    pub sdks: [SdkVerdict; 3],
    /// None if the text holds no Card.
    pub repair: Option<Repair>,
    card: Option<AgentCard>,
    signed_as: Option<Form>,
    has_origin: bool,
    has_bad_keys: bool,
}

/// Reads where a Card is served: an origin or any URL on it. Blank text is none.
pub fn read_origin(text: &str, parser: UrlParser) -> Result<Option<UrlParts>, String> {
    let text = text.trim().trim_matches(['"', '\'', '<', '>']);
    match parser(text, None).filter(|url| matches!(&*url.scheme, "https" | "http")) {
        None if !text.is_empty() => {
            Err("origin must be a URL such as https://agent.example.".into())
        }
        url => Ok(url),
    }
}

impl CardReport {
    /// Checks the Card in `text`. Its signatures are verified with `keys` alone, never by `jku`.
    pub fn of(
        text: &str,
        keys: Result<&KeySet, &KeysError>,
        origin: Option<&UrlParts>,
        parser: UrlParser,
    ) -> Self {
        Self::of_read(AgentCard::find(text), keys, origin, parser)
    }

    fn of_read(
        card: Result<AgentCard, CardError>,
        keys: Result<&KeySet, &KeysError>,
        origin: Option<&UrlParts>,
        parser: UrlParser,
    ) -> Self {
        let card = match card {
            Ok(card) => card,
            Err(error) => return Self::unreadable(&error),
        };
        let none = KeySet::default();
        let signatures = Signatures::verify(&card, Suite::ALL, &|_| keys.unwrap_or(&none));
        let sdks = Sdk::ALL.map(|sdk| sdk.judge(&card, &signatures));
        let all = [
            validate(&card),
            safety_findings(&card, origin, parser),
            signature_findings(&signatures, keys),
            client_findings(&card, &sdks, &signatures),
        ]
        .concat();
        let of = |severity| all.iter().filter(move |finding| finding.severity == severity).cloned();
        let best = signatures.best(&Form::ALL);
        Self {
            shape: Some(card.shape()),
            findings: [Severity::Error, Severity::Warning, Severity::Note]
                .into_iter()
                .flat_map(of)
                .collect(),
            signature: signatures.state(),
            unsigned: best.map(|(_, gaps)| gaps.to_vec()).unwrap_or_default(),
            sdks,
            repair: Some(Repair::of(&card, origin, parser)),
            signed_as: best.map(|(form, _)| form),
            has_origin: origin.is_some(),
            has_bad_keys: !keys.is_ok_and(|set| !set.keys.is_empty() || set.skipped.is_empty()),
            card: Some(card),
        }
    }

    /// `checkCard`: reads `{ card, keys, origin }`. An error is a misuse. `read` is
    /// [`AgentCard::find`], or [`AgentCard::read`] for a body that clients get as it is.
    pub fn from_json(
        arguments: &Json,
        read: fn(&str) -> Result<AgentCard, CardError>,
        parser: UrlParser,
    ) -> Result<Self, String> {
        arguments.arguments(&["card", "keys", "origin"])?;
        let document = |name| match arguments.get(name).unwrap_or(&Json::Null) {
            Json::Null => Ok(String::new()),
            Json::String(text) => Ok(text.clone()),
            data @ (Json::Object(_) | Json::Array(_)) => Ok(data.to_string()),
            _ => Err(format!("{name} must be text or an object.")),
        };
        let origin = read_origin(&document("origin")?, parser)?;
        let keys = KeySet::read_optional(&document("keys")?);
        Ok(Self::of_read(read(&document("card")?), keys.as_ref(), origin.as_ref(), parser))
    }

    fn unreadable(error: &CardError) -> Self {
        let mut found = Findings::on(Topic::Form);
        found.add(Severity::Error, error.code(), &At::Top, &error.to_string(), error.fix());
        // The SDKs have neither these limits nor this strictness.
        let is_ours = matches!(
            error,
            CardError::TooLong | CardError::Json(JsonError::TooDeep | JsonError::Duplicate(..))
        );
        let usable = (!is_ours).then_some(false);
        Self {
            shape: None,
            findings: found.finish(),
            signature: SignatureState::Unchecked,
            unsigned: Vec::new(),
            sdks: Sdk::ALL.map(|sdk| SdkVerdict { sdk, usable, verifies: None, unreadable: None }),
            repair: None,
            card: None,
            signed_as: None,
            has_origin: false,
            has_bad_keys: false,
        }
    }

    /// Whether no finding is an error.
    pub fn is_valid(&self) -> bool {
        self.count(Severity::Error, None) == 0
    }

    /// How the check ends. A signature that could not be tried is no pass.
    pub fn outcome(&self) -> Outcome {
        let is_unproved = self.has_bad_keys || self.signature == SignatureState::Unchecked;
        match self.count(Severity::Error, None) - usize::from(self.has_bad_keys) {
            0 if is_unproved => Outcome::Undecided,
            0 => Outcome::Passed,
            _ => Outcome::Failed,
        }
    }

    fn count(&self, severity: Severity, topic: Option<Topic>) -> usize {
        let counts = |one: &&Finding| {
            one.severity == severity && topic.is_none_or(|topic| one.topic == topic)
        };
        self.findings.iter().filter(counts).count()
    }

    fn tally(&self, topic: Option<Topic>) -> String {
        let of = |severity: Severity| counted(self.count(severity, topic), severity.name());
        format!("{} and {}", of(Severity::Error), of(Severity::Warning))
    }

    /// The verdict in two or three words.
    pub fn heading(&self) -> &'static str {
        match self.outcome() {
            Outcome::Passed => "Valid",
            Outcome::Failed => "Not valid",
            Outcome::Undecided => "Not verified yet",
        }
    }

    /// What the verdict rests on, in a sentence or two.
    pub fn summary(&self) -> String {
        match self.shape {
            Some(shape) => format!(
                "A Card in the shape of A2A {}, with {}. {}",
                shape.version(),
                self.tally(None),
                self.signature_in_words()
            ),
            None => self.findings.iter().map(|finding| finding.message.as_str()).collect(),
        }
    }

    fn signature_in_words(&self) -> String {
        let manner = self.signed_as.map(Form::manner).unwrap_or_default();
        match self.signature {
            SignatureState::Valid => {
                format!("It is signed {manner}, which covers all that matters.")
            }
            SignatureState::Partial => {
                let paths: Vec<_> = self.unsigned.iter().take(3).map(Path::to_string).collect();
                let more = if self.unsigned.len() > paths.len() { ", among others" } else { "" };
                format!(
                    "Its signature verifies, but does not cover {}{more}.",
                    listed(&paths, "or")
                )
            }
            SignatureState::Invalid => "None of its signatures verifies.".into(),
            SignatureState::Absent => "It is not signed.".into(),
            SignatureState::Unchecked => "Its signatures were not checked.".into(),
        }
    }

    /// The four questions, the last of them once for each SDK. None if the text holds no Card.
    pub fn checks(&self) -> Vec<Check> {
        let Some(shape) = self.shape else { return Vec::new() };
        let status = |topic| {
            if self.count(Severity::Error, Some(topic)) == 0 {
                Status::Passed
            } else {
                Status::Failed
            }
        };
        let schema =
            if shape == Shape::Current { "1.0.1's a2a.proto" } else { "0.3's JSON Schema" };
        let unknown = if self.has_origin {
            ""
        } else {
            ", or whether its interfaces are on the origin that serves it"
        };
        let signed = match (status(Topic::Signature), self.signature) {
            (Status::Passed, SignatureState::Absent | SignatureState::Unchecked) => Status::Skipped,
            (status, _) => status,
        };
        let safety = format!(
            "It has {}. Not checked: what its names resolve to{unknown}.",
            self.tally(Some(Topic::Safety))
        );
        let mut checks = vec![
            Check::new(
                "form",
                status(Topic::Form),
                format!("Against A2A {schema}, it has {}.", self.tally(Some(Topic::Form))),
            ),
            Check::new("safety", status(Topic::Safety), safety),
            Check::new("signature", signed, self.signature_in_words()),
        ];
        checks.extend(self.sdks.iter().map(|verdict| self.sdk_check(verdict)));
        checks
    }

    fn sdk_check(&self, verdict: &SdkVerdict) -> Check {
        let verifies = verdict.verifies.filter(|_| self.signature != SignatureState::Absent);
        let uses = match (verdict.usable, &verdict.unreadable) {
            (Some(true), _) => "finds an interface",
            (_, Some(_)) => "cannot parse the Card",
            _ => "finds no interface",
        };
        let (status, signature) = match (verifies, self.signature) {
            (None, _) => (Status::Passed, ""),
            (Some(false), _) => (Status::Failed, " Its verifier refuses the signature."),
            (Some(true), SignatureState::Valid) => {
                (Status::Passed, " Its verifier accepts the signature.")
            }
            (Some(true), _) => {
                (Status::Failed, " Its verifier accepts the signature, and should not.")
            }
        };
        let status = if verdict.usable == Some(true) { status } else { Status::Failed };
        let evidence =
            format!("With its defaults, version {} {uses}.{signature}", verdict.sdk.version());
        Check::new(verdict.sdk.name(), status, evidence)
    }

    /// The Card in indented lines, with each finding at its own.
    pub fn excerpts(&self) -> Vec<Excerpt> {
        excerpts(self.card.as_ref().map(AgentCard::json), &self.findings)
    }

    /// The result of `checkCard`.
    pub fn to_json(&self) -> Json {
        let sentences = |of: fn(&Repair) -> &Vec<String>| {
            self.repair.iter().flat_map(of).map(|text| text.as_str().into()).collect()
        };
        Json::object(vec![
            ("version", self.shape.map(Shape::version).into()),
            ("valid", self.is_valid().into()),
            ("message", self.summary().into()),
            ("findings", self.findings.iter().map(Finding::to_json).collect()),
            ("signature", self.signature.name().into()),
            ("unsigned", self.unsigned.iter().map(|path| path.to_string().into()).collect()),
            ("sdks", Json::object(self.sdks.iter().map(SdkVerdict::to_member).collect())),
            ("repaired", self.repair.as_ref().map(|repair| repair.card.pretty()).into()),
            ("changes", sentences(|repair| &repair.changes)),
            ("decisions", sentences(|repair| &repair.decisions)),
        ])
    }
}
