//! What a reader takes a policy home for: their agent's SDK, or only a JWT library.

use super::{Library, SafePolicy, Sdk};

/// A reader's choice of code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A complete guard.
    Guard(Sdk),
    /// A verifier, for the reader to wire in.
    Verifier(Library),
}

/// One source file, as a page shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// What it is, and what it was tested with.
    pub caption: String,
    /// All of its text.
    pub code: String,
}

impl Default for Target {
    fn default() -> Self {
        Self::Guard(Sdk::ALL[0])
    }
}

impl Target {
    /// The choices to offer, in order, each row under its legend.
    pub fn rows() -> [(&'static str, Vec<Self>); 2] {
        [
            ("A guard for your A2A SDK", Sdk::ALL.iter().copied().map(Self::Guard).collect()),
            ("Or only a verifier, for a JWT library", Library::ALL.map(Self::Verifier).into()),
        ]
    }

    /// Its name among the choices.
    pub fn label(self) -> &'static str {
        match self {
            Self::Guard(sdk) => sdk.library().language(),
            Self::Verifier(library) => library.name(),
        }
    }

    /// The library that verifies tokens.
    pub fn library(self) -> Library {
        match self {
            Self::Guard(sdk) => sdk.library(),
            Self::Verifier(library) => library,
        }
    }

    /// What the code does, and what it leaves to the reader.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Guard(_) => {
                "The guard asks for a token on every path but the public Card, and keeps each \
                caller's tasks from the others. Save all these files; the first says how to wire it in."
            }
            Self::Verifier(_) => {
                "A verifier judges one token. You must call it on every route, and tell your agent \
                who the caller is."
            }
        }
    }

    /// Its files, or which algorithms stand in the way.
    pub fn listings(self, policy: &SafePolicy) -> Result<Vec<Listing>, String> {
        let library = self.library();
        let with_library = format!("{} {}", library.name(), library.version());
        let listing = |what: &str, with: &str, code| Listing {
            caption: format!("{what}, tested with {with}"),
            code,
        };
        let Self::Guard(sdk) = self else {
            return Ok(vec![listing(library.language(), &with_library, library.code(policy)?)]);
        };
        let with_sdk = format!("{} {}", sdk.package(), sdk.version());
        let files = sdk.files(policy)?;
        let verifier = files.len() - 1;
        let listings = files.into_iter().enumerate().map(|(index, file)| {
            listing(file.name, if index == verifier { &with_library } else { &with_sdk }, file.code)
        });
        Ok(listings.collect())
    }
}
