//! The workbench: a reader's own token and endpoint. Nothing typed here reaches the host.

mod endpoint;
mod files;
mod form;
mod token;

use super::widgets::{group, nothing, paragraph};
use super::{Shell, frame, take_home::take_home};
use leptos::prelude::*;

pub(super) const ID: &str = "workbench";

const LEDE: &str = "Would your agent accept this token, and should it? The lessons' verifier answers \
    here in the page. Nothing that you paste is sent, stored or put in a link.";
const EMBEDDED: &str = "This workbench is embedded in another page, whose scripts can read what you paste. \
    For real tokens and keys, open Agent Trust Lab's standalone.html from your own disk.";

pub(super) fn workbench(shell: Shell, with_prose: bool) -> AnyView {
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
        if shell.page { nothing() } else { paragraph("notice", EMBEDDED) },
        token::token(shell, form),
        take_home(shell, Vec::new(), Box::new(move |jwks| form.review(jwks))),
        endpoint::endpoint(shell),
    ];
    group("workbench", parts)
}

/// The one answer, in words and shape as well as colour.
fn verdict(
    class: &'static str,
    heading: &str,
    reason: Option<&'static str>,
    message: &str,
) -> AnyView {
    let code = super::widgets::span("reason", reason.unwrap_or_default());
    let parts =
        vec![group("bar", vec![paragraph("answer", heading), code]), paragraph("", message)];
    view! { <div class=class data-reason=reason.unwrap_or_default()>{parts}</div> }.into_any()
}
