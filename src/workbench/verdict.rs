//! An answer as the workbench shows it.

use crate::lessons::Block;

/// What stands beside a form.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// There is nothing to check yet. Holds what is already wrong with the other fields, if anything.
    Waiting(String),
    /// A setting cannot be read; holds why.
    Mistake(String),
    /// It was checked.
    Checked(Verdict),
}

/// The outcome of a check, with its evidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// Which way it went.
    pub tone: Tone,
    /// The same in a word or three.
    pub heading: &'static str,
    /// The stable code of a refusal.
    pub reason: Option<&'static str>,
    /// Why, in a sentence or two.
    pub message: String,
    /// What is worth knowing but decides nothing.
    pub remarks: Vec<String>,
    /// The checks, and what was checked.
    pub blocks: Vec<Block>,
}

/// Which way a check went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// It passed.
    Yes,
    /// It failed.
    No,
    /// The reader has yet to give or choose something.
    Pending,
}

impl Answer {
    /// The verdict, if there is one.
    pub fn verdict(&self) -> Option<&Verdict> {
        match self {
            Self::Checked(verdict) => Some(verdict),
            Self::Waiting(_) | Self::Mistake(_) => None,
        }
    }

    /// What a screen reader is told.
    pub fn announcement(&self) -> String {
        let spoken = |verdict: &Verdict| format!("{}. {}", verdict.heading, verdict.message);
        self.verdict().map(spoken).unwrap_or_default()
    }
}
