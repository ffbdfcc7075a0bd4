//! The token form as its components hold it.

use crate::platform::{parse_url, unix_now};
use crate::ui::shell::Shell;
use crate::workbench::{TokenField, TokenForm};
use leptos::prelude::*;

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
        // A file may finish loading after its page has gone.
        let Some(mut form) = self.state.try_write() else { return };
        change(&mut form);
        check(&mut form);
        self.shell.announce(form.answer().announcement());
    }

    pub fn text(self, field: TokenField) -> Signal<String> {
        Signal::derive(move || self.state.read().text(field).to_owned())
    }

    pub fn on_type(self, field: TokenField) -> Callback<String> {
        Callback::new(move |text| self.edit(|form| form.set(field, text)))
    }
}
