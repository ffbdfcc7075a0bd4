//! A lesson's state as its components hold it.

use crate::lessons::replay::Replay;
use crate::lessons::{Gate, Session};
use crate::ui::shell::Shell;
use leptos::prelude::*;

/// It is `Copy`, so event handlers capture it freely.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Lab {
    pub shell: Shell,
    pub session: RwSignal<Session>,
    pub replay: RwSignal<Replay>,
    /// The time of the latest event so far. Only the stage follows the replay frame by frame.
    pub latest_event: Memo<f64>,
    pub gates: Memo<Vec<Gate>>,
}

impl Lab {
    pub(super) fn new(shell: Shell, session: RwSignal<Session>, replay: RwSignal<Replay>) -> Self {
        let latest_event =
            Memo::new(move |_| replay.read().latest_event(&session.read().run.events));
        let gates = Memo::new(move |_| session.read().run.gates.clone());
        Self { shell, session, replay, latest_event, gates }
    }

    /// Applies `change`. If the policy is then another, rewinds the replay and tells everyone.
    pub fn change(self, change: impl FnOnce(&mut Session)) {
        let before = self.session.read_untracked().policy.clone();
        self.session.update(change);
        if self.session.read_untracked().policy != before {
            self.publish();
        }
    }

    fn publish(self) {
        self.replay.write().stop_at(0.0);
        self.shell.complaint.set(String::new());
        let session = self.session.read_untracked();
        self.shell.announce(session.run.summary());
        if let Some(host) = self.shell.host() {
            host.changed(
                &session.policy.to_query(),
                &session.run.to_json(&session.policy).to_string(),
            );
        }
    }

    pub fn open_link(self, query: &str) {
        self.change(|session| session.open_link(query));
    }
}
