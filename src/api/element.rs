//! The exports that the `<trust-lab>` element calls.

use crate::ui::{self, LoadError, Options};
use js_sys::{Function, Promise};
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
    #[wasm_bindgen(method, js_name = changed)]
    fn call_changed(this: &Element, query: &str, run: &str);
    #[wasm_bindgen(method, js_name = link)]
    fn call_link(this: &Element, query: &str) -> String;
    #[wasm_bindgen(method, js_name = opening)]
    fn call_opening(this: &Element) -> String;
}

impl Attributes {
    fn options(&self) -> Options {
        Options {
            lesson: self.lesson(),
            view: self.view(),
            policy: self.policy(),
            scenario: self.scenario(),
            page: self.page(),
        }
    }
}

impl ui::Host for Element {
    fn changed(&self, query: &str, run: &str) {
        self.call_changed(query, run);
    }

    fn link(&self, query: &str) -> String {
        self.call_link(query)
    }

    fn opening(&self) -> String {
        self.call_opening()
    }
}

/// An element's pages, with all that the reader has done on them. `free` forgets them.
#[wasm_bindgen]
#[derive(Default)]
pub struct Book(Rc<ui::Book>);

#[wasm_bindgen]
impl Book {
    /// A book in which no page is open yet.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Readies the page that `attributes` ask for. It rejects with what is wrong with them, or
    /// with nothing if a part of the code could not be fetched.
    pub fn open(&self, attributes: &Attributes, progress: Function) -> Promise {
        let (book, options) = (Rc::clone(&self.0), attributes.options());
        let progress = move |done: usize, all: usize| {
            progress
                .call2(&JsValue::NULL, &done.into(), &all.into())
                .is_ok_and(|go_on| go_on.is_truthy())
        };
        wasm_bindgen_futures::future_to_promise(async move {
            match book.open(&options, Box::new(progress)).await {
                Ok(()) => Ok(JsValue::UNDEFINED),
                Err(LoadError::Invalid(why)) => Err(why.into()),
                Err(LoadError::Download) => Err(JsValue::UNDEFINED),
            }
        })
    }

    /// Draws that page into `container`.
    pub fn mount(
        &self,
        container: web_sys::HtmlElement,
        attributes: &Attributes,
        element: Element,
    ) -> Option<View> {
        self.0.mount(container, &attributes.options(), Rc::new(element)).map(View)
    }
}

/// A mounted lesson or workbench. `free` unmounts it.
#[wasm_bindgen]
pub struct View(ui::Mounted);

#[wasm_bindgen]
impl View {
    /// Its heading.
    pub fn title(&self) -> String {
        self.0.title.clone()
    }

    /// Applies the policy of a link or of the attribute.
    #[wasm_bindgen(js_name = setPolicy)]
    pub fn set_policy(&self, query: &str) {
        self.0.set_policy(query);
    }
}

/// In a debug build, a panic says where and why in the console.
#[cfg(debug_assertions)]
#[wasm_bindgen(start)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
}
