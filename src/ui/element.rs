//! Building elements for Leptos to render.
//!
//! `view!` gives every shape of markup a type, and so its own copy of the code that builds and
//! updates it. These views share four types instead, which keeps the wasm within its budget.

use super::attributes::{Attributes, Companion, Value};
use leptos::html;
use leptos::prelude::*;
use std::sync::Arc;

/// A finished piece of the page. One pointer, so that lists of them are cheap to build.
pub(super) struct Node(Box<AnyView>);

impl Node {
    fn of(view: impl IntoAny) -> Self {
        Self(Box::new(view.into_any()))
    }

    pub fn into_view(self) -> AnyView {
        *self.0
    }
}

/// A part that is drawn again whenever a state that it read changes.
pub(super) fn live(draw: impl Fn() -> Node + Send + 'static) -> Node {
    fn erased(draw: Box<dyn Fn() -> Node + Send>) -> Node {
        Node::of(move || draw().into_view())
    }
    erased(Box::new(draw))
}

pub(super) fn nothing() -> Node {
    Node::of(())
}

/// Several nodes with no element around them.
pub(super) fn several(nodes: Vec<Node>) -> Node {
    Node::of(views(nodes))
}

fn views(nodes: Vec<Node>) -> Vec<AnyView> {
    nodes.into_iter().map(Node::into_view).collect()
}

/// An element whose attributes are being set.
pub(super) struct Element(Box<(&'static str, Attributes)>);

/// Starts an element. `class` may be empty.
pub(super) fn el(tag: &'static str, class: &str) -> Element {
    Element(Box::new((tag, Attributes::default()))).maybe("class", !class.is_empty(), class)
}

impl Element {
    fn with(mut self, name: &'static str, value: Value) -> Self {
        self.0.1.push(name, value);
        self
    }

    pub fn attr(self, name: &'static str, value: &str) -> Self {
        self.maybe(name, true, value)
    }

    /// An attribute that is there only while `present`.
    pub fn maybe(self, name: &'static str, present: bool, value: &str) -> Self {
        self.with(name, Value::Attribute(present.then(|| value.into())))
    }

    /// What a field holds now; its attribute says only what it began with.
    pub fn value(self, value: &str) -> Self {
        self.with("value", Value::Text(value.into()))
    }

    pub fn checked(self, checked: bool) -> Self {
        self.maybe("checked", checked, "").with("checked", Value::Flag(checked))
    }

    /// A custom property for the style sheet. Unlike a `style` attribute, no host can forbid it.
    pub fn number(self, property: &'static str, number: f64) -> Self {
        self.with(property, Value::Style(crate::words::decimal(number)))
    }

    /// Our own HTML, made from Markdown at build time. Its lifetime rules out a reader's text.
    pub fn html(self, html: &'static str) -> Node {
        self.with("", Value::Html(html)).holding(Vec::new())
    }

    /// Handles `event` here or anywhere within, whether or not it bubbles.
    pub fn on(
        self,
        event: &'static str,
        handler: impl Fn(&web_sys::Event) + Send + Sync + 'static,
    ) -> Self {
        self.with(event, Value::Listener(Arc::new(handler)))
    }

    /// Calls `start` once the element exists, and drops what it returns along with the element.
    pub fn keeping(self, start: Companion) -> Self {
        self.with("", Value::Companion(start))
    }

    pub fn holding(self, children: Vec<Node>) -> Node {
        let (tag, attributes) = *self.0;
        match tag {
            "div" => Node::of(html::div().add_any_attr(attributes).child(views(children))),
            "input" => Node::of(html::input().add_any_attr(attributes)),
            // Leptos keeps an element only while this equals its `tagName`, which is upper case.
            _ => Node::of(
                html::custom(tag.to_ascii_uppercase())
                    .add_any_attr(attributes)
                    .child(views(children)),
            ),
        }
    }

    pub fn text(self, text: &str) -> Node {
        match self.0.0 {
            "span" => Node::of(html::span().add_any_attr(self.0.1).child(text.to_owned())),
            _ => self.holding(vec![Node::of(text.to_owned())]),
        }
    }
}
