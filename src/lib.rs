//! Learn, and check, whom an AI agent should trust.
//!
//! Each module uses only those before it in this order: [`words`], [`json`], [`evidence`], [`urls`],
//! [`addresses`], [`jose`], [`receiver`], [`card`], [`registry`], [`export`], [`probe`],
//! [`lessons`] and [`workbench`]. None of them reads a clock, draws randomness or opens a socket:
//! those are parameters. The views and the JavaScript exports are behind the default
//! `ui` feature.
// Without erased components, as in native builds, the types of nested views run deep.
#![recursion_limit = "256"]
#![cfg_attr(test, allow(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[macro_use]
pub mod lessons;

pub mod addresses;
#[cfg(feature = "ui")]
pub mod api;
pub mod card;
pub mod evidence;
pub mod export;
pub mod jose;
pub mod json;
#[cfg(feature = "ui")]
pub mod platform;
pub mod probe;
pub mod receiver;
pub mod registry;
#[cfg(feature = "ui")]
pub mod ui;
pub mod urls;
pub mod words;
pub mod workbench;
