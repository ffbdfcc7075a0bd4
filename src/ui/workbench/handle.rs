//! The token form as its components hold it.

use crate::platform::{parse_url, unix_now};
use crate::ui::shell::Shell;
use crate::workbench::{TokenField, TokenForm};
use leptos::prelude::*;
use std::time::Duration;

/// It is `Copy`, so event handlers capture it freely.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub shell: Shell,
    pub state: RwSignal<TokenForm>,
}

/// Judges the token at the present time.
pub(super) fn check(form: &mut TokenForm) {
    form.check(unix_now(), parse_url);
}

impl Form {
    /// Applies `change`, judges the token again, and says what came of it.
    pub fn edit(self, change: impl FnOnce(&mut TokenForm)) {
        let Some(mut form) = self.state.try_write() else { return };
        change(&mut form);
        check(&mut form);
        self.shell.announce(form.answer().announcement());
    }

    /// Judges the token again whenever time alone changes its verdict, while its view lasts.
    pub fn keep_current(self) {
        let is_timed = Memo::new(move |_| self.state.read().depends_on_the_clock());
        let look = move || {
            if self.state.read_untracked().is_stale(unix_now(), parse_url) {
                self.edit(|_| {});
            }
        };
        Effect::new(move |_| {
            let timer =
                is_timed.get().then(|| set_interval_with_handle(look, Duration::from_secs(1)));
            on_cleanup(move || timer.into_iter().flatten().for_each(|timer| timer.clear()));
        });
    }

    pub fn text(self, field: TokenField) -> Signal<String> {
        Signal::derive(move || self.state.read().text(field).to_owned())
    }

    pub fn on_type(self, field: TokenField) -> Callback<String> {
        Callback::new(move |text| self.edit(|form| form.set(field, text)))
    }
}
