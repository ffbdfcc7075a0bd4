//! What surrounds every lesson and the workbench: the heading, the tabs, and links between them.

use super::browser::target_within;
use super::element::{Node, el, nothing};
use super::widgets::paragraph;
use super::{Shell, workbench};
use crate::lessons::LESSONS;
use wasm_bindgen::JsCast;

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
) -> Node {
    if let Some(host) = shell.host() {
        host.ready(title);
    }
    let tab = |(id, name): &(&str, &str)| {
        let link = el("a", "").attr("href", &format!("#lesson={id}"));
        link.maybe("aria-current", *id == current, "page").text(name)
    };
    let nav = match with_tabs {
        true => el("nav", "").attr("aria-label", title).holding(tabs().iter().map(tab).collect()),
        false => nothing(),
    };
    let heading = el(if shell.is_page() { "h1" } else { "h2" }, "title").text(title);
    el("div", if with_tabs { "masthead" } else { "masthead bare" }).holding(vec![
        paragraph("topic", topic),
        nav,
        heading,
    ])
}

/// Follows `#lesson=…` links without the URL, which is the host's when the lab is embedded.
pub(super) fn follow_link(shell: Shell, click: &web_sys::Event) {
    let Some(link) = target_within(click, "a[href^='#lesson=']") else { return };
    let keys: &web_sys::MouseEvent = click.unchecked_ref();
    if shell.is_page() && (keys.ctrl_key() || keys.meta_key() || keys.shift_key()) {
        return;
    }
    click.prevent_default();
    let href = link.get_attribute("href").unwrap_or_default();
    let target = href.trim_start_matches("#lesson=");
    let (lesson, query) = target.split_once('&').unwrap_or((target, ""));
    let is_in = |selector: &str| target_within(click, selector).is_some();
    match (is_in(&format!("[data-lesson='{lesson}']")), shell.host()) {
        (true, _) if is_in("nav") => shell.0.peek().complaint.change_to(String::new()),
        (true, _) => shell.follow(query),
        (false, Some(host)) => host.navigate(lesson, query),
        (false, None) => {}
    }
}
