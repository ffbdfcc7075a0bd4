//! Places in a Card.

use crate::words::{quoted, shortened};
use std::fmt;

/// A place in a Card. `Display` writes it as `skills[0].tags`, and the whole Card as nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub(super) Vec<Step>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Member(String),
    Item(usize),
}

/// Where a walk stands. It borrows the way there, so that a step costs nothing.
#[derive(Clone, Copy)]
pub(super) enum At<'a> {
    Top,
    Member(&'a At<'a>, &'a str),
    Item(&'a At<'a>, usize),
}

impl<'a> At<'a> {
    pub fn member(&'a self, name: &'a str) -> Self {
        Self::Member(self, name)
    }

    pub fn item(&'a self, index: usize) -> Self {
        Self::Item(self, index)
    }

    pub fn path(&self) -> Path {
        let (mut path, step) = match *self {
            Self::Top => return Path::default(),
            Self::Member(above, name) => (above.path(), Step::Member(shortened(name))),
            Self::Item(above, index) => (above.path(), Step::Item(index)),
        };
        path.0.push(step);
        path
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |name: &str| {
            !name.is_empty()
                && name.bytes().all(|c| c.is_ascii_alphanumeric() || b"_-$".contains(&c))
        };
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Member(name) if !is_plain(name) => write!(f, "[{}]", quoted(name)),
            Step::Member(name) => write!(f, "{}{name}", if depth == 0 { "" } else { "." }),
            Step::Item(index) => write!(f, "[{index}]"),
        })
    }
}
