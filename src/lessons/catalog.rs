//! What the list of lessons expands to.

use crate::words::{listed, quoted};

/// A lesson before it is opened.
#[derive(Clone, Copy)]
pub struct Listing {
    /// The value of `lesson` in the API, the attribute and links.
    pub id: &'static str,
    /// Its name in a word.
    pub name: &'static str,
}

/// The sentence for a lesson that is none of `valid`.
pub fn unknown_lesson(id: &str, valid: &[&str]) -> String {
    format!("{} is not a lesson: use {}.", quoted(id), listed(valid, "or"))
}

macro_rules! catalog {
    ($($id:ident: $name:literal,)*) => {
        $(pub mod $id;)*

        /// Every lesson, in reading order.
        pub const LESSONS: &[Listing] = &[$(Listing { id: stringify!($id), name: $name }),*];

        /// The lesson called `id`. An error names the valid choices.
        pub fn open(
            id: &str,
            parser: crate::urls::UrlParser,
        ) -> Result<std::sync::Arc<dyn Lesson>, String> {
            match id {
                $(stringify!($id) => Ok(std::sync::Arc::new($id::open(parser)?)),)*
                _ => Err(unknown_lesson(id, &[$(stringify!($id)),*])),
            }
        }
    };
}
