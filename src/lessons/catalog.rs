//! What the list of lessons expands to.

use super::Lesson;
use crate::urls::UrlParser;
use crate::words::{listed, quoted};
use std::{pin::Pin, sync::Arc};

/// A lesson before it is opened.
#[derive(Clone, Copy)]
pub struct Listing {
    /// The value of `lesson` in the API, the attribute and links.
    pub id: &'static str,
    /// Its name in a word.
    pub name: &'static str,
    /// Opens it, after fetching its code if the build is split.
    pub load: fn(UrlParser) -> Loading,
}

/// A lesson on its way.
pub type Loading = Pin<Box<dyn Future<Output = Result<Arc<dyn Lesson>, LoadError>>>>;

/// Why a part of the lab is not there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoadError {
    /// Its code could not be fetched. Another try may succeed.
    Download,
    /// It cannot be made from what it was given; holds why.
    Invalid(String),
}

impl From<String> for LoadError {
    fn from(why: String) -> Self {
        Self::Invalid(why)
    }
}

#[cfg(feature = "split")]
impl From<wasm_split_helpers::SplitLoaderError> for LoadError {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        Self::Download
    }
}

/// The sentence for a lesson that is none of `valid`.
pub fn unknown_lesson(id: &str, valid: &[&str]) -> String {
    format!("{} is not a lesson: use {}.", quoted(id), listed(valid, "or"))
}

/// Makes a function `async`. In a split build it then first fetches the named part, which holds
/// all the code that only it needs.
macro_rules! on_demand {
    ($part:ident, $(#[$doc:meta])* $visibility:vis fn $name:ident($($argument:ident: $type:ty),* $(,)?) -> $result:ty $body:block) => {
        $(#[$doc])*
        #[cfg(feature = "split")]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        $visibility fn $name($($argument: $type),*) -> $result $body

        $(#[$doc])*
        #[cfg(not(feature = "split"))]
        $visibility async fn $name($($argument: $type),*) -> $result $body
    };
}

/// Each folder has a function `open`, from a URL parser to its lesson.
macro_rules! lessons {
    ($($id:ident: $name:literal,)*) => {
        $(pub mod $id;)*

        /// Every lesson, in reading order.
        pub const LESSONS: &[Listing] = &[$(Listing {
            id: stringify!($id),
            name: $name,
            load: |parser| {
                on_demand!($id, fn $id(parser: crate::urls::UrlParser) -> Result<std::sync::Arc<dyn Lesson>, LoadError> {
                    Ok(std::sync::Arc::new($id::open(parser)?))
                });
                Box::pin($id(parser))
            },
        }),*];

        /// The lesson called `id`, at once. An error names the valid choices.
        pub fn open(id: &str, parser: crate::urls::UrlParser) -> Result<std::sync::Arc<dyn Lesson>, String> {
            match id {
                $(stringify!($id) => Ok(std::sync::Arc::new($id::open(parser)?)),)*
                _ => Err(unknown_lesson(id, &[$(stringify!($id)),*])),
            }
        }
    };
}
