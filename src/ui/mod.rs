//! The Leptos components. They draw what `lessons` and `workbench` hold, and decide nothing.

#[macro_use]
mod parts;

mod blocks;
mod book;
mod browser;
mod card;
mod deferred;
mod form;
mod lesson;
mod masthead;
mod page;
mod sheet;
mod shell;
mod take_home;
mod tokens;
mod widgets;
mod workbench;

pub use book::{Book, Progress};
pub use parts::LoadError;
#[cfg(not(target_arch = "wasm32"))]
pub use sheet::opening_page;
pub use sheet::{Mounted, Options};
pub use shell::Host;
