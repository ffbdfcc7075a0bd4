//! The Leptos views. They draw what `lessons`, `receiver` and `export` compute, and decide nothing.

mod app;
mod attributes;
mod blocks;
mod browser;
mod element;
mod form;
mod frame;
mod lesson;
mod state;
mod take_home;
mod tokens;
mod widgets;
mod workbench;

use crate::lessons::Catalog;
use state::State;
use std::{any::Any, cell::Cell, rc::Rc};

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
struct Shell(State<Shared>);

struct Shared {
    catalog: Rc<Catalog>,
    /// None while the page is written at build time.
    host: Option<Rc<dyn Host>>,
    page: bool,
    /// What screen readers are told.
    status: State<String>,
    /// What is wrong with the attributes, until the reader moves on.
    complaint: State<String>,
    /// The policy to open with. It can change while a scenario is being minted.
    query: State<String>,
    lab: Cell<Option<lesson::Lab>>,
}

impl Shell {
    fn new(options: &Options, catalog: Rc<Catalog>, host: Option<Rc<dyn Host>>) -> Self {
        let (status, query) = (state::blank(), State::new(options.policy.clone()));
        Self(State::new(Shared {
            catalog,
            host,
            page: options.page,
            complaint: state::blank(),
            status,
            query,
            lab: Cell::new(None),
        }))
    }

    fn catalog(self) -> Rc<Catalog> {
        self.0.peek().catalog.clone()
    }

    fn host(self) -> Option<Rc<dyn Host>> {
        self.0.peek().host.clone()
    }

    fn is_live(self) -> bool {
        self.host().is_some()
    }

    fn is_page(self) -> bool {
        self.0.peek().page
    }

    /// Tells screen readers `text`, unless it is what they heard last.
    fn announce(self, text: String) {
        self.0.peek().status.change_to(text);
    }

    /// Sets the lesson's policy from a link or the attribute.
    fn follow(self, query: &str) {
        let shared = self.0.peek();
        match shared.lab.get() {
            Some(lab) => lab.change(&|session| session.follow(query)),
            None => shared.query.set(query.into()),
        }
    }
}

/// Views in a document. Dropping this removes them and frees their state.
pub struct Mounted {
    shell: Option<Shell>,
    _unmount_on_drop: Box<dyn Any>,
}

impl Mounted {
    /// Sets the lesson's policy, as a link would.
    pub fn set_policy(&self, query: &str) {
        if let Some(shell) = self.shell {
            shell.follow(query);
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
    let shell = Rc::new(Cell::new(None));
    let made = Rc::clone(&shell);
    let handle = leptos::mount::mount_to(container, move || {
        let shell = Shell::new(&options, catalog, Some(host));
        made.set(Some(shell));
        app::app(shell, &options).into_view()
    });
    Mounted { shell: shell.get(), _unmount_on_drop: Box::new(handle) }
}

/// The app's first page as HTML, with its controls disabled.
#[cfg(not(target_arch = "wasm32"))]
pub fn opening_page() -> String {
    use leptos::prelude::{Owner, RenderHtml};
    let options = Options { page: true, ..Options::default() };
    let catalog = Rc::new(Catalog::new(crate::registry::parse_url));
    let page = || app::app(Shell::new(&options, catalog, None), &options).into_view().to_html();
    // The empty comments mark where to hydrate, and this page is replaced instead.
    Owner::new().with(page).replace("<!>", "")
}
