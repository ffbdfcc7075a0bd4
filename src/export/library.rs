//! The libraries that a policy is exported for.
//!
//! In a template, `$name$` is a value, and a line that starts with `@file ` or `@url ` is kept
//! only when the JWKS is in that kind of place.

use super::literal::Escapes;
use super::{SafePolicy, table};
use crate::evidence::{listed, quoted};
use crate::jose::Algorithm;

/// A JWT library, with the verifier that is written for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Library {
    id: &'static str,
    name: &'static str,
    language: &'static str,
    template: &'static str,
    escapes: Escapes,
    /// The type whose constants name algorithms; where there is none, they are strings.
    algorithm_type: Option<&'static str>,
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
            template: include_str!("templates/nimbus.txt"),
            escapes: Escapes::Utf16,
            algorithm_type: Some("JWSAlgorithm."),
            lacks: &["Ed"],
        },
        Self {
            id: "spring",
            name: "Spring Security",
            language: "Java",
            template: include_str!("templates/spring.txt"),
            escapes: Escapes::Utf16,
            algorithm_type: Some("SignatureAlgorithm."),
            lacks: &["Ed", "HS"],
        },
        Self {
            id: "pyjwt",
            name: "PyJWT",
            language: "Python",
            template: include_str!("templates/pyjwt.txt"),
            escapes: Escapes::Wide,
            algorithm_type: None,
            lacks: &["Ed25519"],
        },
        Self {
            id: "jose",
            name: "jose",
            language: "JavaScript",
            template: include_str!("templates/jose.txt"),
            escapes: Escapes::Braced,
            algorithm_type: None,
            lacks: &["HS"],
        },
        Self {
            id: "golang-jwt",
            name: "golang-jwt",
            language: "Go",
            template: include_str!("templates/golang-jwt.txt"),
            escapes: Escapes::Wide,
            algorithm_type: None,
            lacks: &["Ed25519"],
        },
        Self {
            id: "jsonwebtoken",
            name: "jsonwebtoken",
            language: "Rust",
            template: include_str!("templates/jsonwebtoken.txt"),
            escapes: Escapes::Braced,
            algorithm_type: Some("Algorithm::"),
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
        let (kept, dropped) =
            if policy.jwks_is_url { ("@url ", "@file ") } else { ("@file ", "@url ") };
        let lines = self.template.split_inclusive('\n').filter(|line| !line.starts_with(dropped));
        let template: String = lines.map(|line| line.strip_prefix(kept).unwrap_or(line)).collect();

        // One pass, so that a reader's value is never taken for a placeholder.
        let fill = |piece: &str| match piece {
            "issuer" => self.escapes.literal(policy.issuer()),
            "audience" => self.escapes.literal(policy.audience()),
            "jwks" => self.escapes.literal(&policy.jwks),
            "algorithms" => self.spell(policy.algorithms()),
            "leeway" => policy.leeway().to_string(),
            "version" => self.version(),
            code => code.to_owned(),
        };
        Ok(template.split('$').map(fill).collect())
    }

    fn check_support(self, algorithms: &[Algorithm]) -> Result<(), String> {
        let mut lacking = algorithms.to_vec();
        lacking
            .retain(|algorithm| self.lacks.iter().any(|start| algorithm.name().starts_with(start)));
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

    fn spell(self, algorithms: &[Algorithm]) -> String {
        let spell = |algorithm: &Algorithm| match self.algorithm_type {
            Some(prefix) => format!("{prefix}{}", algorithm.name()),
            None => self.escapes.literal(algorithm.name()),
        };
        algorithms.iter().map(spell).collect::<Vec<_>>().join(", ")
    }
}
