//! Putting a page into a document, or into HTML at build time.

use super::masthead::Masthead;
use super::page::{Drawn, Handover, Page, tabs};
use super::shell::{Host, Shell};
use super::widgets::Problem;
use crate::lessons::{LESSONS, unknown_lesson};
use crate::words::quoted;
use leptos::prelude::*;
use std::{any::Any, cell::Cell, rc::Rc};

/// What the element's attributes ask for, as the author wrote them.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// A lesson's id, `workbench`, or nothing for the first lesson.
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

impl Options {
    /// The page asked for, or the first lesson in place of an unknown one.
    pub(super) fn page_id(&self) -> &'static str {
        let asked = tabs().into_iter().find(|(id, _)| *id == self.lesson.trim());
        asked.map_or(LESSONS[0].id, |(id, _)| id)
    }

    fn shell(&self, host: Option<Rc<dyn Host>>) -> Shell {
        let (lesson, view) = (self.lesson.trim(), self.view.trim());
        let mut problems = Vec::new();
        if !lesson.is_empty() && lesson != self.page_id() {
            problems
                .push(unknown_lesson(lesson, &tabs().iter().map(|tab| tab.0).collect::<Vec<_>>()));
        }
        if !["", "article", "experiment"].contains(&view) {
            problems.push(format!("{} is not a view: use article or experiment.", quoted(view)));
        }
        let has_prose = view != "experiment" && self.scenario.is_none();
        Shell::new(host, self.page, has_prose, problems.join(" "))
    }
}

/// A page in a document. Dropping this removes its view, and leaves its state.
pub struct Mounted {
    /// The page's heading.
    pub title: String,
    open_link: Box<dyn Fn(&str)>,
    _unmount_on_drop: Box<dyn Any>,
}

impl Mounted {
    /// Sets the lesson's policy, as a link would.
    pub fn set_policy(&self, query: &str) {
        (self.open_link)(query);
    }
}

pub(super) fn mount(
    container: web_sys::HtmlElement,
    page: Rc<dyn Page>,
    options: &Options,
    host: Rc<dyn Host>,
    handover: Handover,
) -> Mounted {
    let (title, options) = (page.heading().title, options.clone());
    let opener = Rc::new(Cell::new(None));
    let made = Rc::clone(&opener);
    let handle = leptos::mount::mount_to(container, move || {
        let shell = options.shell(Some(host));
        // Without tabs there would be no way back from the workbench.
        if shell.has_prose {
            provide_context(handover);
        }
        let Drawn { view, open_link } = sheet(&*page, shell);
        made.set(Some(open_link));
        view
    });
    let open_link = opener.take().unwrap_or_else(|| Box::new(|_| {}));
    Mounted { title, open_link, _unmount_on_drop: Box::new(handle) }
}

fn sheet(page: &dyn Page, shell: Shell) -> Drawn {
    let (heading, Drawn { view: body, open_link }) = (page.heading(), page.draw(shell));
    let view = view! {
        <div class="sheet" role=shell.is_page.then_some("main")>
            <Problem text=shell.complaint />
            // Chromium never frees a radio button that is outside a form.
            <form data-lesson=heading.id novalidate on:submit=|event| event.prevent_default()>
                <Masthead shell heading=heading.clone() />
                {body}
            </form>
            <p class="unseen" role="status">{shell.status}</p>
        </div>
    };
    Drawn { view: view.into_any(), open_link }
}

/// The app's first page as HTML, with its controls disabled.
#[cfg(not(target_arch = "wasm32"))]
pub fn opening_page() -> Result<String, String> {
    let page = super::tokens::page(crate::lessons::tokens::Tokens::built_in()?, "");
    let options = Options { page: true, ..Options::default() };
    let html = Owner::new().with(|| sheet(&*page, options.shell(None)).view.to_html());
    // The empty comments mark where to hydrate, and this page is replaced instead.
    Ok(html.replace("<!>", ""))
}
