//! A complete guard for an agent on an official A2A SDK, built on a library's exported verifier.

use super::{Library, SafePolicy};
use crate::words::{listed, quoted};

/// An official A2A SDK, with the guard that is written for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sdk {
    id: &'static str,
    package: &'static str,
    /// The interop tests fail when this is not the version that they run.
    version: &'static str,
    /// The id of the library that verifies tokens.
    library: &'static str,
    /// The name of the verifier's file.
    verifier: &'static str,
    /// The name and template of each other file. The guard is first, as it says how to wire it in.
    templates: &'static [(&'static str, &'static str)],
}

/// A file to save under its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Its name, by which the other files import it.
    pub name: &'static str,
    /// All of its text.
    pub code: String,
}

impl Sdk {
    /// Every SDK.
    pub const ALL: &[Self] = &[
        Self {
            id: "python",
            package: "a2a-sdk",
            version: "1.4.1",
            library: "pyjwt",
            verifier: "verifier.py",
            templates: &[
                ("guard.py", include_str!("python/guard.txt")),
                ("card_security.py", include_str!("python/card_security.txt")),
            ],
        },
        Self {
            id: "js",
            package: "@a2a-js/sdk",
            version: "1.3.0",
            library: "jose",
            verifier: "verifier.mjs",
            templates: &[
                ("guard.mjs", include_str!("js/guard.txt")),
                ("card-security.mjs", include_str!("js/card-security.txt")),
            ],
        },
        Self {
            id: "go",
            package: "github.com/a2aproject/a2a-go/v2",
            version: "2.7.0",
            library: "golang-jwt",
            verifier: "verifier.go",
            templates: &[
                ("guard.go", include_str!("go/guard.txt")),
                ("tasks.go", include_str!("go/tasks.txt")),
                ("card_security.go", include_str!("go/card_security.txt")),
            ],
        },
        Self {
            id: "java",
            package: "io.github.a2asdk:a2a-java-sdk-reference-jsonrpc",
            version: "0.3.3.Final",
            library: "nimbus",
            verifier: "TokenVerifier.java",
            templates: &[
                ("Guard.java", include_str!("java/Guard.txt")),
                ("Caller.java", include_str!("java/Caller.txt")),
                ("OwnTasks.java", include_str!("java/OwnTasks.txt")),
                ("QuarkusIdentity.java", include_str!("java/QuarkusIdentity.txt")),
                ("CardSecurity.java", include_str!("java/CardSecurity.txt")),
            ],
        },
    ];

    /// The SDK that has this id. An error names the valid choices.
    pub fn with_id(id: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|sdk| sdk.id == id).ok_or_else(|| {
            let ids: Vec<_> = Self::ALL.iter().map(|sdk| sdk.id).collect();
            format!("There is no SDK {}: use {}.", quoted(id), listed(&ids, "or"))
        })
    }

    /// Its name in the API: `python`.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// Its name in a package registry: `a2a-sdk`.
    pub fn package(self) -> &'static str {
        self.package
    }

    /// The version that its guard was tested with.
    pub fn version(self) -> &'static str {
        self.version
    }

    /// The library whose verifier the guard calls.
    #[expect(clippy::expect_used, reason = "the table is constant, and a test reads every entry")]
    pub fn library(self) -> Library {
        Library::with_id(self.library).expect("the table of SDKs names only known libraries")
    }

    /// The guard, the Card's security and, last, the verifier. Or which algorithms stand in the way.
    pub fn files(self, policy: &SafePolicy) -> Result<Vec<SourceFile>, String> {
        let library = self.library();
        let verifier = SourceFile { name: self.verifier, code: library.code(policy)? };
        let filled = self.templates.iter().map(|&(name, text)| SourceFile {
            name,
            code: library.template_for(text).fill(policy, self.version),
        });
        Ok(filled.chain([verifier]).collect())
    }
}
