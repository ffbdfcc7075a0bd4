//! A lesson's token, for a reader to try in the workbench.

/// A token, with what its receiver judges it by. That receiver's clock is [`NOW`](super::NOW).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The compact token.
    pub token: String,
    /// The pinned JWKS.
    pub keys: String,
    /// The trusted issuer.
    pub issuer: String,
    /// The receiver's name.
    pub audience: String,
}
