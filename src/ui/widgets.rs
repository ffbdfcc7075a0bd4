//! Small pieces that several views share.

use super::browser::copy;
use super::element::{Element, Node, el, nothing};

pub(super) fn span(class: &str, text: &str) -> Node {
    el("span", class).text(text)
}

pub(super) fn paragraph(class: &str, text: &str) -> Node {
    el("p", class).text(text)
}

pub(super) fn group(class: &str, children: Vec<Node>) -> Node {
    el("div", class).holding(children)
}

/// A titled part of the page.
pub(super) fn section(class: &str, title: &str, mut children: Vec<Node>) -> Node {
    children.insert(0, el("h2", "").text(title));
    el("section", class).holding(children)
}

/// A box that scrolls, which the keyboard must be able to reach.
pub(super) fn scroller(class: &str, label: &str, child: Node) -> Node {
    el("div", class)
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", label)
        .holding(vec![child])
}

/// A mistake in what the reader or author gave; nothing if `text` is empty.
pub(super) fn problem(text: &str) -> Node {
    match text {
        "" => nothing(),
        _ => el("p", "problem").attr("role", "alert").text(text),
    }
}

pub(super) fn pressable(class: &str) -> Element {
    el("button", class).attr("type", "button")
}

pub(super) fn button(class: &str, label: &str, press: impl Fn() + Send + Sync + 'static) -> Node {
    pressable(class).on("click", move |_| press()).text(label)
}

/// A button that copies what `text` gives.
pub(super) fn copy_button(label: &str, text: impl Fn() -> String + Send + Sync + 'static) -> Node {
    pressable("copy").on("click", move |click| copy(click, text())).text(label)
}
