//! An element's attributes as one list, through Leptos's `Attribute` extension point.

use leptos::attr::{Attribute, NextAttribute};
use leptos::tachys::renderer::Rndr;
use std::{any::Any, cell::RefCell, rc::Rc, sync::Arc};
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event};

type Handler = Arc<dyn Fn(&Event) + Send + Sync>;
pub(super) type Companion = Arc<dyn Fn(&Element) -> Box<dyn Any> + Send + Sync>;

#[derive(Clone)]
pub(super) enum Value {
    Attribute(Option<String>),
    Text(String),
    Flag(bool),
    Style(String),
    Html(&'static str),
    Listener(Handler),
    Companion(Companion),
}

/// Each view gives the same names in the same order every time that it is drawn.
#[derive(Clone, Default)]
pub(super) struct Attributes(Vec<(&'static str, Value)>);

/// What is on the element now.
pub(super) enum Applied {
    Written(Option<String>),
    Listening(Listener),
    Kept { _companion: Box<dyn Any> },
}

pub(super) struct Listener {
    element: Element,
    event: &'static str,
    /// Swapped when the view is drawn again, which is cheaper than listening anew.
    handler: Rc<RefCell<Handler>>,
    closure: Closure<dyn Fn(Event)>,
}

impl Listener {
    fn new(element: &Element, event: &'static str, handler: Handler) -> Self {
        let handler = Rc::new(RefCell::new(handler));
        let current = Rc::clone(&handler);
        let closure = Closure::<dyn Fn(Event)>::new(move |event| {
            let handler = Arc::clone(&current.borrow());
            handler(&event);
        });
        let _ = element.add_event_listener_with_callback_and_bool(
            event,
            closure.as_ref().unchecked_ref(),
            true,
        );
        Self { element: element.clone(), event, handler, closure }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.closure.as_ref().unchecked_ref();
        let _ =
            self.element.remove_event_listener_with_callback_and_bool(self.event, callback, true);
    }
}

impl Attributes {
    pub fn push(&mut self, name: &'static str, value: Value) {
        self.0.push((name, value));
    }
}

fn apply(element: &Element, name: &'static str, value: Value, applied: &mut Applied) {
    match (value, &mut *applied) {
        (Value::Attribute(text), Applied::Written(before)) if text != *before => {
            match &text {
                Some(text) => Rndr::set_attribute(element, name, text),
                None => Rndr::remove_attribute(element, name),
            }
            *before = text;
        }
        (Value::Style(text), Applied::Written(before)) if Some(&text) != before.as_ref() => {
            Rndr::set_css_property(&Rndr::style(element), name, &text);
            *before = Some(text);
        }
        // This is only the start of what the reader pasted, which the field still holds whole.
        (Value::Text(text), _) if text.len() > crate::jose::MAX_KEY_BYTES => {}
        // Always written, since the reader changes these behind the view's back.
        (Value::Text(text), _) => Rndr::set_property(element, name, &text.into()),
        (Value::Flag(on), _) => Rndr::set_property(element, name, &on.into()),
        (Value::Html(html), _) => Rndr::set_inner_html(element, html),
        (Value::Listener(handler), Applied::Listening(listener)) => {
            listener.handler.replace(handler);
        }
        (Value::Listener(handler), _) => {
            *applied = Applied::Listening(Listener::new(element, name, handler))
        }
        (Value::Companion(start), _) => *applied = Applied::Kept { _companion: start(element) },
        (Value::Attribute(_) | Value::Style(_), _) => {}
    }
}

impl Attribute for Attributes {
    const MIN_LENGTH: usize = 0;
    type State = (Element, Vec<(&'static str, Applied)>);
    type AsyncOutput = Self;
    type Cloneable = Self;
    type CloneableOwned = Self;

    fn build(self, element: &Element) -> Self::State {
        let mut state = (element.clone(), Vec::new());
        self.rebuild(&mut state);
        state
    }

    fn rebuild(self, (element, applied): &mut Self::State) {
        // Another view has taken this element's place.
        if !applied.iter().map(|old| old.0).eq(self.0.iter().map(|new| new.0)) {
            for (name, _) in applied.drain(..) {
                Rndr::remove_attribute(
                    element,
                    if name.starts_with("--") { "style" } else { name },
                );
            }
            applied.extend(self.0.iter().map(|new| (new.0, Applied::Written(None))));
        }
        for ((name, value), (_, applied)) in self.0.into_iter().zip(applied) {
            apply(element, name, value, applied);
        }
    }

    fn to_html(self, tag: &mut String, class: &mut String, style: &mut String, inner: &mut String) {
        for (name, value) in self.0 {
            match value {
                Value::Attribute(text) => {
                    leptos::attr::custom::custom_attribute(name, text)
                        .to_html(tag, class, style, inner);
                }
                Value::Style(text) => style.push_str(&format!("{name}:{text};")),
                Value::Html(html) => inner.push_str(html),
                Value::Text(_) | Value::Flag(_) | Value::Listener(_) | Value::Companion(_) => {}
            }
        }
    }

    fn html_len(&self) -> usize {
        0
    }

    fn hydrate<const FROM_SERVER: bool>(self, element: &Element) -> Self::State {
        self.build(element)
    }

    fn into_cloneable(self) -> Self {
        self
    }

    fn into_cloneable_owned(self) -> Self {
        self
    }

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }
}

impl NextAttribute for Attributes {
    type Output<Next: Attribute> = (Self, Next);

    fn add_any_attr<Next: Attribute>(self, next: Next) -> (Self, Next) {
        (self, next)
    }
}
