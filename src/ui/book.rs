//! The pages that one element has opened. Each is fetched and made once, and then kept.

use super::lesson::LessonPage;
use super::page::{Handover, Page};
use super::sheet::{Mounted, Options, mount};
use super::shell::Host;
use super::{LoadError, card, tokens, workbench};
use crate::lessons::{self, Lesson};
use crate::platform::parse_url;
use std::{cell::RefCell, rc::Rc, sync::Arc};

/// Is told how many of a scenario's tokens are minted, and of how many. Says whether to go on.
pub type Progress = Box<dyn Fn(usize, usize) -> bool>;

/// An element's pages, with all that the reader has done on them.
#[derive(Default)]
pub struct Book {
    pages: RefCell<Vec<Rc<dyn Page>>>,
    /// The latest scenario's text, and its page.
    scenario: RefCell<Option<(String, Rc<dyn Page>)>>,
    handover: Handover,
}

impl Book {
    /// Readies the page that `options` ask for, fetching its code if need be.
    pub async fn open(&self, options: &Options, progress: Progress) -> Result<(), LoadError> {
        let (id, query) = (options.page_id(), options.policy.clone());
        if let Some(page) = self.find(options) {
            page.return_to(&query);
        } else if let Some(text) = &options.scenario {
            lessons::tokens::check_takes_scenario(id)?;
            let page = tokens::open_scenario(text.clone(), query, progress).await?.await?;
            self.scenario.replace(Some((text.clone(), page)));
        } else {
            let page = load(id, query).await?;
            // Another request for it may have been quicker.
            if self.find(options).is_none() {
                self.pages.borrow_mut().push(page);
            }
        }
        Ok(())
    }

    /// Draws the page that was opened for `options` into `container`.
    pub fn mount(
        &self,
        container: web_sys::HtmlElement,
        options: &Options,
        host: Rc<dyn Host>,
    ) -> Option<Mounted> {
        let page = self.find(options)?;
        page.receive(&self.handover);
        Some(mount(container, page, options, host, self.handover.clone()))
    }

    fn find(&self, options: &Options) -> Option<Rc<dyn Page>> {
        let is_asked = |page: &Rc<dyn Page>| page.heading().id == options.page_id();
        match &options.scenario {
            Some(text) => {
                let latest = self.scenario.borrow();
                let same = latest.as_ref().filter(|(own, page)| own == text && is_asked(page));
                same.map(|(_, page)| Rc::clone(page))
            }
            None => self.pages.borrow().iter().find(|page| is_asked(page)).cloned(),
        }
    }
}

macro_rules! loader {
    ($($id:ident: $name:literal,)*) => {
        /// A lesson that has views of its own opens itself. The shared components draw every other.
        async fn load(id: &str, query: String) -> Result<Rc<dyn Page>, LoadError> {
            match id {
                lessons::tokens::ID => return tokens::open(query).await,
                lessons::card::ID => return card::open(query).await,
                _ => {}
            }
            $(if id == stringify!($id) {
                on_demand!($id, fn $id() -> Result<Arc<dyn Lesson>, LoadError> {
                    Ok(Arc::new(lessons::$id::open(parse_url)?))
                });
                return Ok(Rc::new(LessonPage::new($id().await?, &query)));
            })*
            workbench::open().await
        }
    };
}

with_lessons!(loader);
