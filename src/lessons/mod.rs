//! The lessons. Each is a folder with an [`Outline`] and one function from a policy to a [`Run`].

#[macro_use]
mod catalog;
mod shared;

pub use catalog::{Listing, LoadError, Loading, unknown_lesson};
pub use shared::*;

// In reading order: the folder, which is also the id, and the name on the tab.
lessons! {
    tokens: "Tokens",
    publication: "Publication",
    call: "Call",
}
