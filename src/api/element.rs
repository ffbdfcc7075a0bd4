//! The exports that the `<trust-lab>` element calls.

use crate::ui::{self, Options};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The element's attributes, as text.
    pub type Attributes;
    #[wasm_bindgen(method, getter)]
    fn lesson(this: &Attributes) -> String;
    #[wasm_bindgen(method, getter)]
    fn view(this: &Attributes) -> String;
    #[wasm_bindgen(method, getter)]
    fn policy(this: &Attributes) -> String;
    #[wasm_bindgen(method, getter)]
    fn scenario(this: &Attributes) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn page(this: &Attributes) -> bool;

    /// The element's callbacks.
    pub type Element;
    #[wasm_bindgen(method, js_name = ready)]
    fn call_ready(this: &Element, title: &str);
    #[wasm_bindgen(method, js_name = changed)]
    fn call_changed(this: &Element, query: &str, run: &str);
    #[wasm_bindgen(method, js_name = navigate)]
    fn call_navigate(this: &Element, lesson: &str, query: &str);
    #[wasm_bindgen(method, js_name = link)]
    fn call_link(this: &Element, query: &str) -> String;
}

impl ui::Host for Element {
    fn ready(&self, title: &str) {
        self.call_ready(title);
    }

    fn changed(&self, query: &str, run: &str) {
        self.call_changed(query, run);
    }

    fn navigate(&self, lesson: &str, query: &str) {
        self.call_navigate(lesson, query);
    }

    fn link(&self, query: &str) -> String {
        self.call_link(query)
    }
}

/// A mounted lesson or workbench. `free` unmounts it.
#[wasm_bindgen]
pub struct View(ui::Mounted);

#[wasm_bindgen]
impl View {
    /// Applies a changed `policy` attribute.
    #[wasm_bindgen(js_name = setPolicy)]
    pub fn set_policy(&self, query: &str) {
        self.0.set_policy(query);
    }
}

/// Draws what `attributes` ask for into `container`.
#[wasm_bindgen]
pub fn mount(container: web_sys::HtmlElement, attributes: &Attributes, element: Element) -> View {
    let options = Options {
        lesson: attributes.lesson(),
        view: attributes.view(),
        policy: attributes.policy(),
        scenario: attributes.scenario(),
        page: attributes.page(),
    };
    View(ui::mount(container, options, super::catalog(), Rc::new(element)))
}
