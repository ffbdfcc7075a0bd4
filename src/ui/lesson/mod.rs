//! The views that draw every lesson.

mod panel;
mod replay;
mod results;
pub(super) mod stage;
mod table;
mod trace;

use super::widgets::{group, live, nothing, problem, prose};
use super::{Shell, frame, tokens};
use crate::lessons::{Entry, Session};
use leptos::prelude::*;
use replay::Replay;

/// A lesson's live state. It is `Copy`, so event handlers capture it freely.
#[derive(Clone, Copy)]
pub(super) struct Lab {
    pub shell: Shell,
    pub session: RwSignal<Session, LocalStorage>,
    replay: Replay,
}

impl Lab {
    /// A part that is drawn again whenever the session changes.
    pub fn draw(self, draw: impl Fn(&Session) -> AnyView + Send + 'static) -> AnyView {
        live(move || draw(&self.session.read()))
    }

    /// Applies `change`, which says whether the policy changed. If so, rewinds and tells everyone.
    pub fn change(self, change: &dyn Fn(&mut Session) -> bool) {
        if !change(&mut self.session.write()) {
            return;
        }
        self.replay.rewind();
        let session = self.session.read_untracked();
        self.shell.announce(session.run.summary());
        if let Some(host) = self.shell.host() {
            host.changed(
                &session.policy.to_query(),
                &session.run.to_json(&session.policy).to_string(),
            );
        }
    }
}

pub(super) fn lesson(shell: Shell, entry: Entry, with_article: bool) -> AnyView {
    let session = RwSignal::new_local(Session::new(entry.clone(), &shell.query.read_untracked()));
    let lab = Lab { shell, session, replay: Replay::new(session) };
    Effect::watch(
        move || shell.query.get(),
        move |query, _, _| lab.change(&|session| session.follow(query)),
        false,
    );

    let outline = entry.lesson.outline();
    let article = outline.article.split_once("<hr />").filter(|_| with_article);
    let time_axis =
        entry.tokens.as_ref().map_or_else(nothing, |tokens| tokens::time_axis(lab, tokens));
    let mut parts = vec![
        frame::masthead(shell, outline.id, outline.topic, &outline.title, with_article),
        article.map_or_else(nothing, |(lede, _)| prose("lede", lede)),
        lab.draw(|session| problem(&link_problems(session))),
        lab.replay.playing_only_in_sight(vec![
            group("controls", vec![panel::panel(lab, time_axis), results::glance(lab)]),
            group("theatre", vec![stage::stage(lab), replay::controls(lab), results::metrics(lab)]),
            results::goals(lab),
            trace::trace(lab),
        ]),
    ];
    if let Some((_, body)) = article {
        parts.push(group("reading", vec![prose("prose", body), results::glance(lab)]));
    }
    parts.push(table::table(lab));
    // These end the page and are nothing without wasm, so the prerendered page leaves them out.
    if let Some(lesson) = entry.tokens.as_ref().filter(|_| shell.is_live()) {
        parts.push(tokens::closing_sections(lab, lesson, with_article));
    }
    view! { <div data-lesson=outline.id>{parts}</div> }.into_any()
}

fn link_problems(session: &Session) -> String {
    match session.problems.is_empty() {
        true => String::new(),
        false => format!("{} The opening value is used instead.", session.problems.join(" ")),
    }
}
