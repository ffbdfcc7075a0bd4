//! The Leptos views. They draw what `lessons`, `receiver` and `export` compute, and decide nothing.

mod app;
mod blocks;
mod form;
mod frame;
mod lesson;
mod take_home;
mod tokens;
mod widgets;
mod workbench;

use crate::lessons::Catalog;
use leptos::prelude::*;
use std::{any::Any, rc::Rc};

/// What the element's attributes ask for, as the author wrote them.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A lesson's id, `workbench`, or nothing for the token lesson.
    pub lesson: String,
    /// `article`, `experiment`, or nothing for the article.
    pub view: String,
    /// A query such as `audience=true&leeway=30`.
    pub policy: String,
    /// The text of a scenario file.
    pub scenario: Option<String>,
    /// Whether this is the app's own page, not someone else's.
    pub page: bool,
}

/// What the views ask of the element around them.
pub trait Host {
    /// The controls respond.
    fn ready(&self, title: &str);
    /// The policy is now `query`, and `run` is its run as JSON.
    fn changed(&self, query: &str, run: &str);
    /// The reader followed a link to another lesson.
    fn navigate(&self, lesson: &str, query: &str);
    /// What to copy so that others see the policy `query`.
    fn link(&self, query: &str) -> String;
}

/// What every view can reach. It is `Copy`, so event handlers capture it freely.
#[derive(Clone, Copy)]
struct Shell {
    catalog: StoredValue<Rc<Catalog>, LocalStorage>,
    /// None while the page is written at build time.
    host: StoredValue<Option<Rc<dyn Host>>, LocalStorage>,
    page: bool,
    /// What screen readers are told.
    status: RwSignal<String>,
    /// The policy attribute, which reaches a lesson that is still being minted.
    query: RwSignal<String>,
}

impl Shell {
    fn new(options: &Options, catalog: Rc<Catalog>, host: Option<Rc<dyn Host>>) -> Self {
        let shell = Self {
            catalog: StoredValue::new_local(catalog),
            host: StoredValue::new_local(host),
            page: options.page,
            status: RwSignal::default(),
            query: RwSignal::new(options.policy.clone()),
        };
        provide_context(shell);
        shell
    }

    fn host(self) -> Option<Rc<dyn Host>> {
        self.host.try_get_value().flatten()
    }

    fn is_live(self) -> bool {
        self.host().is_some()
    }

    /// Tells screen readers `text`, unless it is what they heard last.
    fn announce(self, text: String) {
        if self.status.with_untracked(|last| *last != text) {
            self.status.set(text);
        }
    }
}

/// Views in a document. Dropping this removes them and frees their state.
pub struct Mounted {
    query: Option<RwSignal<String>>,
    _unmount_on_drop: Box<dyn Any>,
}

impl Mounted {
    /// Sets the lesson's policy, as a link would.
    pub fn set_policy(&self, query: &str) {
        if let Some(signal) = self.query {
            signal.set(query.into());
        }
    }
}

/// Draws what `options` ask for into `container`.
pub fn mount(
    container: web_sys::HtmlElement,
    options: Options,
    catalog: Rc<Catalog>,
    host: Rc<dyn Host>,
) -> Mounted {
    let query = Rc::new(std::cell::Cell::new(None));
    let made = Rc::clone(&query);
    let handle = leptos::mount::mount_to(container, move || {
        let shell = Shell::new(&options, catalog, Some(host));
        made.set(Some(shell.query));
        app::app(shell, &options)
    });
    Mounted { query: query.get(), _unmount_on_drop: Box::new(handle) }
}

/// The app's first page as HTML, with its controls disabled.
#[cfg(not(target_arch = "wasm32"))]
pub fn opening_page() -> String {
    let options = Options { page: true, ..Options::default() };
    let catalog = Rc::new(Catalog::new(crate::registry::parse_url));
    Owner::new().with(|| app::app(Shell::new(&options, catalog, None), &options).to_html())
}
