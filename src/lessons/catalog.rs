//! The lessons by name, each prepared once and then shared.

use super::{Lesson, call::Call, publication::Publication, tokens::Tokens};
use crate::registry::UrlParser;
use crate::words::{listed, quoted};
use std::{cell::RefCell, rc::Rc};

/// Each lesson's id and short name, in reading order.
pub const LESSONS: [(&str, &str); 3] =
    [("tokens", "Tokens"), ("publication", "Publication"), ("call", "Call")];

/// A lesson, ready to run.
#[derive(Clone)]
pub struct Entry {
    /// What every lesson offers.
    pub lesson: Rc<dyn Lesson>,
    /// The same lesson, if it is a token lesson, which has a map and a forge too.
    pub tokens: Option<Rc<Tokens>>,
}

impl From<Tokens> for Entry {
    fn from(tokens: Tokens) -> Self {
        let tokens = Rc::new(tokens);
        Self { lesson: tokens.clone(), tokens: Some(tokens) }
    }
}

/// The built-in lessons.
pub struct Catalog {
    /// How the registry reads URLs.
    pub parser: UrlParser,
    opened: RefCell<Vec<Entry>>,
}

impl Catalog {
    /// A catalog in which nothing is prepared yet.
    pub fn new(parser: UrlParser) -> Self {
        Self { parser, opened: RefCell::default() }
    }

    /// The lesson called `id`. An error names the valid choices.
    pub fn open(&self, id: &str) -> Result<Entry, String> {
        let mut opened = self.opened.borrow_mut();
        if let Some(entry) = opened.iter().find(|entry| entry.lesson.outline().id == id) {
            return Ok(entry.clone());
        }
        let entry: Entry = match id {
            "tokens" => Tokens::built_in()?.into(),
            "publication" => Entry { lesson: Rc::new(Publication::new(self.parser)), tokens: None },
            "call" => Entry { lesson: Rc::new(Call::new(self.parser)?), tokens: None },
            _ => return Err(Self::unknown(id, &LESSONS.map(|(id, _)| id))),
        };
        opened.push(entry.clone());
        Ok(entry)
    }

    /// The sentence for a lesson that is none of `valid`.
    pub fn unknown(id: &str, valid: &[&str]) -> String {
        format!("{} is not a lesson: use {}.", quoted(id), listed(valid, "or"))
    }

    /// Refuses a scenario for any lesson but the token lesson.
    pub fn check_takes_scenario(id: &str) -> Result<(), String> {
        match id {
            "tokens" => Ok(()),
            _ => Err(format!("A scenario needs the lesson tokens, not {}.", quoted(id))),
        }
    }
}
