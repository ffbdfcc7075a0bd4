//! Learn, and check, whom an AI agent should trust.
//!
//! Each module uses only those listed before it: [`json`], [`evidence`] and [`urls`], then [`jose`],
//! [`receiver`], [`registry`], [`lessons`] and [`export`]. None of them reads a clock, draws
//! randomness or opens a socket: those are parameters. The views and the JavaScript exports are
//! behind the default `ui` feature.
#![cfg_attr(test, allow(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

#[cfg(feature = "ui")]
pub mod api;
pub mod card;
pub mod evidence;
pub mod export;
pub mod jose;
pub mod json;
pub mod lessons;
pub mod probe;
pub mod receiver;
pub mod registry;
#[cfg(feature = "ui")]
pub mod ui;
pub mod urls;
pub mod words;
