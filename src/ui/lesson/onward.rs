//! The links that end an article: the pages before and after it in reading order.

use crate::ui::page::tabs;
use leptos::prelude::*;

#[component]
pub(super) fn Onward(lesson: &'static str) -> impl IntoView {
    let pages = tabs();
    let here = pages.iter().position(|(id, _)| *id == lesson);
    let link = |step: isize, rel: &'static str, direction: &str| {
        let (id, name) = pages.get(here?.checked_add_signed(step)?)?;
        Some(view! { <a href=format!("#lesson={id}") rel=rel>{format!("{direction}: {name}")}</a> })
    };
    view! { <p class="onward">{link(-1, "prev", "Previous")} {link(1, "next", "Next")}</p> }
}
