//! The views that draw every lesson.

mod panel;
mod replay;
mod results;
pub(super) mod stage;
mod table;
mod trace;

use super::element::{Node, el, live, nothing};
use super::state::State;
use super::widgets::{group, problem};
use super::{Shell, frame, tokens};
use crate::lessons::{Entry, Session};
use replay::Replay;
use std::{cell::RefCell, rc::Rc};

/// A lesson's live state. It is `Copy`, so event handlers capture it freely.
#[derive(Clone, Copy)]
pub(super) struct Lab(State<Parts>);

struct Parts {
    shell: Shell,
    session: RefCell<Session>,
    replay: Rc<Replay>,
}

impl Lab {
    pub fn shell(self) -> Shell {
        self.0.peek().shell
    }

    fn replay(self) -> Rc<Replay> {
        self.0.peek().replay.clone()
    }

    /// Reads the session without following it.
    pub fn peek<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        read(&self.0.peek().session.borrow())
    }

    /// Reads the session. A live part that calls this is drawn again when it changes.
    pub fn follow<T>(self, read: impl FnOnce(&Session) -> T) -> T {
        read(&self.0.get().session.borrow())
    }

    /// A part that is drawn again whenever the session changes.
    pub fn draw(self, draw: impl Fn(&Session) -> Node + Send + 'static) -> Node {
        self.draw_erased(Box::new(draw))
    }

    fn draw_erased(self, draw: Box<dyn Fn(&Session) -> Node + Send>) -> Node {
        live(move || self.follow(&draw))
    }

    /// Applies `change`, which says whether the policy changed. If so, rewinds and tells everyone.
    pub fn change(self, change: &dyn Fn(&mut Session) -> bool) {
        let parts = self.0.peek();
        let changed = change(&mut parts.session.borrow_mut());
        self.0.notify();
        if !changed {
            return;
        }
        replay::stop_at(self, 0.0);
        parts.shell.0.peek().complaint.change_to(String::new());
        let session = parts.session.borrow();
        parts.shell.announce(session.run.summary());
        if let Some(host) = parts.shell.host() {
            host.changed(
                &session.policy.to_query(),
                &session.run.to_json(&session.policy).to_string(),
            );
        }
    }
}

pub(super) fn lesson(shell: Shell, entry: &Entry, with_article: bool) -> Node {
    let shared = shell.0.peek();
    let session = RefCell::new(Session::new(entry.clone(), &shared.query.peek()));
    let lab = Lab(State::new(Parts { shell, session, replay: Rc::new(Replay::new()) }));
    shared.lab.set(Some(lab));

    let outline = entry.lesson.outline();
    let article = outline.article.split_once("<hr />").filter(|_| with_article);
    let time_axis =
        entry.tokens.as_ref().map_or_else(nothing, |tokens| tokens::time_axis(lab, tokens));
    let experiment = vec![
        group("controls", vec![panel::panel(lab, time_axis), results::glance(lab)]),
        group("theatre", vec![stage::stage(lab), replay::controls(lab), results::metrics(lab)]),
        results::goals(lab),
        trace::trace(lab),
        trace::records(lab),
    ];
    let mut parts = vec![
        frame::masthead(shell, outline.id, outline.topic, &outline.title, with_article),
        article.map_or_else(nothing, |(lede, _)| el("div", "lede").html(lede)),
        lab.draw(|session| problem(&link_problems(session))),
        replay::playing_only_in_sight(lab, el("div", "experiment")).holding(experiment),
    ];
    if let Some((_, body)) = article {
        parts.push(group("reading", vec![el("div", "prose").html(body), results::glance(lab)]));
    }
    parts.push(table::table(lab));
    // These end the page and are nothing without wasm, so the prerendered page leaves them out.
    if let Some(lesson) = entry.tokens.as_ref().filter(|_| shell.is_live()) {
        parts.push(tokens::closing_sections(lab, lesson, with_article));
    }
    el("div", "").attr("data-lesson", outline.id).holding(parts)
}

fn link_problems(session: &Session) -> String {
    match session.problems.is_empty() {
        true => String::new(),
        false => format!("{} The opening value is used instead.", session.problems.join(" ")),
    }
}
