//! What every component can reach: the element around it, and the screen reader.

use leptos::prelude::*;
use std::rc::Rc;

/// What the components ask of the element around them.
pub trait Host {
    /// The policy is now `query`, and `run` is its run as JSON.
    fn changed(&self, query: &str, run: &str);
    /// What to copy so that others see the policy `query`.
    fn link(&self, query: &str) -> String;
    /// The policy that Reset returns to: the author's, as a query.
    fn opening(&self) -> String;
}

#[derive(Clone, Copy)]
pub(super) struct Shell {
    /// None while the page is written at build time.
    host: StoredValue<Option<Rc<dyn Host>>, LocalStorage>,
    /// Whether this is the app's own page, not someone else's.
    pub is_page: bool,
    /// Whether there are an article and tabs, or the experiment alone.
    pub has_prose: bool,
    /// What screen readers are told.
    pub status: RwSignal<String>,
    /// What is wrong with the element's attributes, until the reader moves on.
    pub complaint: RwSignal<String>,
}

impl Shell {
    pub fn new(
        host: Option<Rc<dyn Host>>,
        is_page: bool,
        has_prose: bool,
        complaint: String,
    ) -> Self {
        let (status, complaint) = (RwSignal::new(String::new()), RwSignal::new(complaint));
        Self { host: StoredValue::new_local(host), is_page, has_prose, status, complaint }
    }

    pub fn host(self) -> Option<Rc<dyn Host>> {
        self.host.try_get_value().flatten()
    }

    pub fn is_live(self) -> bool {
        self.host().is_some()
    }

    pub fn announce(self, text: String) {
        self.status.try_set(text);
    }
}
