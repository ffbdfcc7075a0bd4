//! The workbench: a reader's own token and endpoint. Nothing typed here reaches the host.

mod endpoint;
mod files;
mod folds;
mod form;
mod token;

use super::{Shell, frame, take_home::take_home};
use crate::ui::element::{Node, el, nothing};
use crate::ui::widgets::{group, paragraph, span};
use std::sync::Arc;

pub(super) const ID: &str = "workbench";

const LEDE: &str = "Would your agent accept this token, and should it? The lessons' verifier answers \
    here in the page. Nothing that you paste is sent, stored or put in a link.";
const EMBEDDED: &str = "This workbench is embedded in another page, whose scripts can read what you paste. \
    For real tokens and keys, open Agent Trust Lab's standalone.html from your own disk.";

pub(super) fn workbench(shell: Shell, with_prose: bool) -> Node {
    let form = form::Form::new(shell);
    let parts = vec![
        frame::masthead(
            shell,
            ID,
            "A2A identity, workbench",
            "Check your own token and endpoint",
            with_prose,
        ),
        if with_prose { paragraph("lede", LEDE) } else { nothing() },
        if shell.is_page() { nothing() } else { paragraph("notice", EMBEDDED) },
        token::token(shell, form),
        take_home(
            shell,
            Vec::new(),
            Box::new(move |jwks| form.review(jwks)),
            Arc::new(move |offer| form.advice(offer)),
        ),
        endpoint::endpoint(shell),
    ];
    el("div", "workbench").attr("data-lesson", ID).holding(parts)
}

/// The one answer, in words and shape as well as colour.
fn verdict(
    class: &'static str,
    heading: &str,
    reason: Option<&'static str>,
    message: &str,
) -> Node {
    let code = span("reason", reason.unwrap_or_default());
    let parts =
        vec![group("bar", vec![paragraph("answer", heading), code]), paragraph("", message)];
    el("div", class).attr("data-reason", reason.unwrap_or_default()).holding(parts)
}
