//! The test kit: good and bad tokens for a reader's own policy, with the decision that each is due.

mod arguments;
mod cases;
mod keys;
mod maker;
mod minter;
mod notes;
mod primes;
mod settings;
mod token;
mod wording;

pub use arguments::{test_keys, test_kit};
pub use cases::{Case, Flaw, Mark};
pub use keys::{KeyMaker, TestKeys};
pub use maker::KitMaker;
pub use minter::{Kit, MintedCase};
pub use settings::KitSettings;
pub use token::STRANGER_JKU;

/// A name that is listed twice gets one key, and one case.
fn distinct<T: Clone + PartialEq>(items: &[T]) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(item) {
            kept.push(item.clone());
        }
    }
    kept
}
