//! The lessons. Each is a folder with an [`Outline`] and one function from a policy to a [`Run`].

#[macro_use]
mod catalog;
mod shared;

pub use catalog::{Listing, unknown_lesson};
pub use shared::*;

/// Hands the macro `then` every lesson in reading order: its folder, which is also its id, and the
/// name on its tab. Each folder has a function `open`, from a URL parser to its lesson.
macro_rules! with_lessons {
    ($then:ident) => {
        $then! {
            tokens: "Tokens",
            delegation: "Delegation",
            publication: "Publication",
            card: "Card",
            call: "Call",
        }
    };
}

with_lessons!(catalog);
