//! `trust-lab check` against agents in memory. `make interop` runs it against the real SDKs.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod agent;
mod answers;
mod cards;
mod holes;
mod tokens;
