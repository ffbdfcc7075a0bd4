//! The Card checker.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod fixture;
mod form;
mod published;
mod reading;
mod repair;
mod safety;
mod signatures;
#[path = "../signing/mod.rs"]
mod signing;
