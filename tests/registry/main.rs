//! The registry, rule by rule. Every address here is a key in an in-memory network.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod addresses;
mod cards;
mod challenges;
mod endpoints;
mod fixture;
mod properties;
mod releases;
