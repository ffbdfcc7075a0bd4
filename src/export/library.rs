//! The libraries that a policy is exported for.

use super::literal::Escapes;
use super::template::Template;
use super::{SafePolicy, table};
use crate::jose::Algorithm;
use crate::words::{listed, quoted};

/// A JWT library, with the verifier that is written for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library {
    id: &'static str,
    name: &'static str,
    language: &'static str,
    template: Template,
    /// How the names start of the algorithms that it cannot verify with a key from a JWKS.
    lacks: &'static [&'static str],
}

impl Library {
    /// Every library. Java comes first, as the lesson's receiver is written in it.
    pub const ALL: [Self; 6] = [
        Self {
            id: "nimbus",
            name: "Nimbus JOSE+JWT",
            language: "Java",
            template: Template {
                text: concat!(
                    include_str!("templates/nimbus.txt"),
                    include_str!("templates/java-rules.txt")
                ),
                escapes: Escapes::Utf16,
                algorithm: r#""ALG", "KEY""#,
            },
            lacks: &["Ed"],
        },
        Self {
            id: "spring",
            name: "Spring Security",
            language: "Java",
            template: Template {
                text: concat!(
                    include_str!("templates/spring.txt"),
                    include_str!("templates/java-rules.txt")
                ),
                escapes: Escapes::Utf16,
                algorithm: r#""ALG", "KEY""#,
            },
            lacks: &["Ed"],
        },
        Self {
            id: "pyjwt",
            name: "PyJWT",
            language: "Python",
            template: Template {
                text: include_str!("templates/pyjwt.txt"),
                escapes: Escapes::Wide,
                algorithm: r#""ALG": "KEY""#,
            },
            lacks: &["Ed25519"],
        },
        Self {
            id: "jose",
            name: "jose",
            language: "JavaScript",
            template: Template {
                text: include_str!("templates/jose.txt"),
                escapes: Escapes::Braced,
                algorithm: r#""ALG": "KEY""#,
            },
            lacks: &[],
        },
        Self {
            id: "golang-jwt",
            name: "golang-jwt",
            language: "Go",
            template: Template {
                text: include_str!("templates/golang-jwt.txt"),
                escapes: Escapes::Wide,
                algorithm: r#""ALG": "KEY""#,
            },
            lacks: &["Ed25519"],
        },
        Self {
            id: "jsonwebtoken",
            name: "jsonwebtoken",
            language: "Rust",
            template: Template {
                text: include_str!("templates/jsonwebtoken.txt"),
                escapes: Escapes::Braced,
                algorithm: r#"(Algorithm::ALG, "KEY")"#,
            },
            lacks: &["Ed25519", "ES512"],
        },
    ];

    /// The library that has this id. An error names the valid choices.
    pub fn with_id(id: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|library| library.id == id).ok_or_else(|| {
            let valid = listed(&Self::ALL.map(Self::id), "or");
            format!("There is no library {}: use {valid}.", quoted(id))
        })
    }

    /// Its name in the API: `nimbus`.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// Its name for a reader: `Nimbus JOSE+JWT`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The language of its code: `Java`.
    pub fn language(self) -> &'static str {
        self.language
    }

    /// The version that its code was tested with.
    pub fn version(self) -> String {
        table::row(self).version
    }

    /// A complete source file that enforces `policy`, or which algorithms stand in the way.
    pub fn code(self, policy: &SafePolicy) -> Result<String, String> {
        self.check_support(policy.algorithms())?;
        Ok(self.template.fill(policy, &self.version()))
    }

    /// Whether its code can verify `algorithm`.
    pub fn verifies(self, algorithm: Algorithm) -> bool {
        !self.lacks.iter().any(|start| algorithm.name().starts_with(start))
    }

    /// Other source text in its language.
    pub(super) fn template_for(self, text: &'static str) -> Template {
        Template { text, ..self.template }
    }

    fn check_support(self, algorithms: &[Algorithm]) -> Result<(), String> {
        let mut lacking = algorithms.to_vec();
        lacking.retain(|algorithm| !self.verifies(*algorithm));
        if lacking.is_empty() {
            return Ok(());
        }
        let renamed = lacking.contains(&Algorithm::ED25519) && self.lacks.contains(&"Ed25519");
        Err(format!(
            "The code for {} cannot verify {}: list other algorithms, or choose another library.{}",
            self.name,
            Algorithm::list(&lacking, "or"),
            if renamed { " It knows Ed25519 only by the name EdDSA." } else { "" },
        ))
    }
}
