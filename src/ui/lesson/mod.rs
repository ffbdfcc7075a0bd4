//! The components that draw every lesson. They name none: a lesson brings its own [`Extras`].

mod brief;
mod diagram;
mod lab;
mod onward;
mod panel;
mod replay;
mod results;
mod stage;
mod table;
mod trace;

pub(super) use lab::Lab;
pub(super) use stage::GuestStage;

use super::browser::use_nearness;
use super::page::{Drawn, Heading, Page};
use super::shell::Shell;
use super::widgets::Problem;
use crate::lessons::replay::Replay;
use crate::lessons::{Lesson, Session};
use leptos::prelude::*;
use onward::Onward;
use panel::Panel;
use replay::ReplayControls;
use results::{Glance, Goals, Metrics};
use stage::Stage;
use std::sync::Arc;
use table::Table;
use trace::{Records, Trace};

/// The views that only one lesson has.
pub(super) trait Extras {
    /// Goes under the controls.
    fn in_panel(&self, lab: Lab) -> AnyView;

    /// Ends the page. It is nothing without wasm, so the prerendered page leaves it out.
    fn closing(&self, lab: Lab) -> AnyView;
}

pub(super) struct LessonPage {
    session: ArcRwSignal<Session>,
    replay: ArcRwSignal<Replay>,
    extras: Option<Box<dyn Extras>>,
}

impl LessonPage {
    pub fn new(lesson: Arc<dyn Lesson>, query: &str) -> Self {
        let session = ArcRwSignal::new(Session::new(lesson, query));
        Self { session, replay: ArcRwSignal::default(), extras: None }
    }

    pub fn with(self, extras: impl Extras + 'static) -> Self {
        Self { extras: Some(Box::new(extras)), ..self }
    }
}

impl Page for LessonPage {
    fn heading(&self) -> Heading {
        let session = self.session.read_untracked();
        let outline = session.outline();
        Heading { id: outline.id, topic: outline.topic, title: outline.title.clone() }
    }

    fn return_to(&self, query: &str) {
        self.replay.write().is_playing = false;
        if self.session.read_untracked().policy.to_query() != query {
            self.session.write().open_link(query);
        }
    }

    fn draw(&self, shell: Shell) -> Drawn {
        let lab = Lab::new(shell, self.session.clone().into(), self.replay.clone().into());
        let in_panel = self.extras.as_ref().map(|extras| extras.in_panel(lab));
        let closing =
            self.extras.as_ref().filter(|_| shell.is_live()).map(|extras| extras.closing(lab));
        let view = view! { <LessonBody lab in_panel closing /> }.into_any();
        Drawn { view, open_link: Box::new(move |query| lab.open_link(query)) }
    }
}

#[component]
fn LessonBody(lab: Lab, in_panel: Option<AnyView>, closing: Option<AnyView>) -> impl IntoView {
    let article = lab.session.read_untracked().outline().article;
    let (lede, prose) = article.split_once("<hr />").filter(|_| lab.shell.has_prose).unzip();
    let experiment = NodeRef::new();
    let is_in_sight = use_nearness(experiment, "0px");
    // The only HTML that is inserted is our own, made from Markdown at build time.
    view! {
        {lede.map(|lede| view! { <div class="lede" inner_html=lede /> })}
        <Problem text=Signal::derive(move || lab.session.read().link_problem()) />
        <div class="experiment" node_ref=experiment>
            <div class="controls">
                <Panel lab extra=in_panel />
                <Glance lab />
            </div>
            <div class="theatre">
                <Stage lab />
                <ReplayControls lab is_in_sight />
                <Metrics lab />
            </div>
            <Trace lab />
            <Records lab />
            <Goals lab />
        </div>
        {prose.map(|prose| view! {
            <div class="reading">
                <div class="prose" inner_html=prose />
                <Glance lab />
            </div>
            <Onward lesson=lab.session.read_untracked().outline().id />
        })}
        <Table lab />
        {closing}
    }
}
