//! The checks by name.

/// One of the receiver's checks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Is it a JWT?
    Format,
    /// Is it the kind of token that the receiver takes?
    Kind,
    /// Is its algorithm allowed?
    Algorithm,
    /// Does the receiver have a key for it?
    Key,
    /// Did that key sign it?
    Signature,
    /// Does it name a trusted issuer?
    Issuer,
    /// Is it valid now?
    Time,
    /// Is it meant for this receiver?
    Audience,
    /// If it is bound to a key, does its sender hold that key?
    Possession,
    /// Does it grant what the receiver requires?
    Scope,
}

impl Step {
    /// The checks in order. The first to fail gives the reason.
    pub const ALL: [Self; 10] = [
        Self::Format,
        Self::Kind,
        Self::Algorithm,
        Self::Key,
        Self::Signature,
        Self::Issuer,
        Self::Time,
        Self::Audience,
        Self::Possession,
        Self::Scope,
    ];

    /// Those that show who signed a token, when, and for whom.
    pub const AUTHENTICITY: [Self; 7] = [
        Self::Format,
        Self::Algorithm,
        Self::Key,
        Self::Signature,
        Self::Issuer,
        Self::Time,
        Self::Audience,
    ];

    /// Its name in the API.
    pub fn name(self) -> &'static str {
        match self {
            Self::Format => "format",
            Self::Kind => "kind",
            Self::Algorithm => "algorithm",
            Self::Key => "key",
            Self::Signature => "signature",
            Self::Issuer => "issuer",
            Self::Time => "time",
            Self::Audience => "audience",
            Self::Possession => "possession",
            Self::Scope => "scope",
        }
    }
}
