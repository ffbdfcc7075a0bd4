//! A lesson's token or Card, for a reader to try in the workbench.

/// A token, with what its receiver judges it by. That receiver's clock is [`NOW`](super::NOW).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The compact token, or the whole request if it came with a proof.
    pub token: String,
    /// The pinned JWKS.
    pub keys: String,
    /// The trusted issuer.
    pub issuer: String,
    /// The receiver's name.
    pub audience: String,
    /// The scope that it requires, or nothing.
    pub scope: &'static str,
}

/// An Agent Card, with the keys to verify it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardSample {
    /// The Card as JSON.
    pub card: String,
    /// The pinned JWKS, or nothing.
    pub keys: String,
}

/// What a row offers to the workbench.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Specimen {
    /// A token.
    Token(Sample),
    /// A Card.
    Card(CardSample),
}
