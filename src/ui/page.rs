//! A page: a lesson or the workbench, with the state that outlives its view.

use super::shell::Shell;
use crate::lessons::{LESSONS, Specimen};
use leptos::prelude::{AnyView, ArcRwSignal};

pub(super) const WORKBENCH: &str = "workbench";

/// Each page's id and the name on its tab, in reading order.
pub(super) fn tabs() -> Vec<(&'static str, &'static str)> {
    let lessons = LESSONS.iter().map(|lesson| (lesson.id, lesson.name));
    lessons.chain([(WORKBENCH, "Workbench")]).collect()
}

/// A lesson's token or Card on its way to the workbench.
#[derive(Clone, Default)]
pub(super) struct Handover(pub ArcRwSignal<Option<Specimen>>);

pub(super) trait Page {
    fn heading(&self) -> Heading;

    /// Readies a page that was open before to be shown at the policy `query`.
    fn return_to(&self, query: &str);

    /// Takes what the reader has brought from another page, if this page has a use for it.
    fn receive(&self, _: &Handover) {}

    fn draw(&self, shell: Shell) -> Drawn;
}

#[derive(Clone)]
pub(super) struct Heading {
    pub id: &'static str,
    pub topic: &'static str,
    pub title: String,
}

pub(super) struct Drawn {
    pub view: AnyView,
    /// Sets the policy of the page on show, as a link does.
    pub open_link: Box<dyn Fn(&str)>,
}
