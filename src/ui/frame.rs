//! What surrounds every lesson and the workbench: the heading, the tabs, and links between them.

use super::widgets::target_within;
use super::{Shell, workbench};
use crate::lessons::LESSONS;
use leptos::prelude::*;

pub(super) fn tabs() -> [(&'static str, &'static str); 4] {
    let [tokens, publication, call] = LESSONS;
    [tokens, publication, call, (workbench::ID, "Workbench")]
}

/// The heading. The tabs are left out where an author asked for the experiment alone.
pub(super) fn masthead(
    shell: Shell,
    current: &str,
    topic: &str,
    title: &str,
    with_tabs: bool,
) -> AnyView {
    if let Some(host) = shell.host() {
        host.ready(title);
    }
    let tab = |(id, name): (&str, &'static str)| {
        let here = (id == current).then_some("page");
        view! { <a href=format!("#lesson={id}") aria-current=here>{name}</a> }
    };
    let nav = with_tabs
        .then(|| view! { <nav aria-label="Agent Trust Lab">{tabs().map(tab).to_vec()}</nav> });
    let (topic, title) = (topic.to_owned(), title.to_owned());
    let heading = match shell.page {
        true => view! { <h1 class="title">{title}</h1> }.into_any(),
        false => view! { <h2 class="title">{title}</h2> }.into_any(),
    };
    view! {
        <div class="masthead" class:bare=!with_tabs data-lesson=current.to_owned()>
            <p class="topic">{topic}</p>
            {nav}
            {heading}
        </div>
    }
    .into_any()
}

/// Follows `#lesson=…` links without the URL, which is the host's when the lab is embedded.
pub(super) fn follow_link(shell: Shell, click: &web_sys::MouseEvent) {
    let Some(link) = target_within(click, "a[href^='#lesson=']") else { return };
    if shell.page && (click.ctrl_key() || click.meta_key() || click.shift_key()) {
        return;
    }
    click.prevent_default();
    let href = link.get_attribute("href").unwrap_or_default();
    let target = href.trim_start_matches("#lesson=");
    let (lesson, query) = target.split_once('&').unwrap_or((target, ""));
    let is_in = |selector: &str| target_within(click, selector).is_some();
    match (is_in(&format!("[data-lesson='{lesson}']")), shell.host()) {
        (true, _) if is_in("nav") => {}
        (true, _) => shell.query.set(query.into()),
        (false, Some(host)) => host.navigate(lesson, query),
        (false, None) => {}
    }
}
