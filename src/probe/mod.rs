//! Testing a running A2A agent: which requests to send, and what its answers mean.
//!
//! A *door* is one operation of one interface. [`check`] knocks on each with credentials that must
//! not get in. The network and the clock are a [`Transport`], which is given only paths, so no
//! other origin than the one that the user named can be reached.

mod answer;
mod challenge;
mod credentials;
mod discover;
mod door;
mod fetch_card;
mod findings;
mod observed;
mod operation;
mod report;
mod settings;
mod transport;
mod walk;

pub use crate::evidence::Outcome;
pub use fetch_card::fetch_card;
pub use findings::{Cause, Finding, Severity};
pub use report::Report;
pub use settings::CheckSettings;
pub use transport::{Failure, Request, Response, Transport};

/// Tries every door of the agent that `settings` name. `seed` must be fresh and random. An error
/// is a misuse, and is not about the agent.
pub async fn check(
    settings: &CheckSettings,
    seed: [u8; 32],
    transport: &mut impl Transport,
) -> Result<Report, String> {
    let mut walk = walk::Walk::new(settings, seed, transport)?;
    walk.run().await?;
    Ok(Report::of(walk.observed))
}
