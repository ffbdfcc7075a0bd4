//! The views in a real DOM, and the platform's URL parser beside the native one.
#![cfg(all(target_arch = "wasm32", feature = "ui"))]
#![allow(missing_docs, clippy::unwrap_used)]

use agent_trust_lab::{platform, registry, ui};
use leptos::prelude::document;
use std::{cell::RefCell, rc::Rc};
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::HtmlElement;

wasm_bindgen_test_configure!(run_in_browser);

#[derive(Default)]
struct Recorder(RefCell<Vec<String>>);

impl ui::Host for Recorder {
    fn changed(&self, query: &str, _: &str) {
        self.0.borrow_mut().push(query.into());
    }

    fn opening(&self) -> String {
        String::new()
    }

    fn link(&self, query: &str) -> String {
        query.into()
    }
}

struct Page {
    root: HtmlElement,
    host: Rc<Recorder>,
    mounted: ui::Mounted,
}

impl Page {
    async fn open(lesson: &str, policy: &str) -> Self {
        Self::open_in(&ui::Book::default(), lesson, policy).await
    }

    async fn open_in(book: &ui::Book, lesson: &str, policy: &str) -> Self {
        let root: HtmlElement = document().create_element("div").unwrap().unchecked_into();
        document().body().unwrap().append_child(&root).unwrap();
        let host = Rc::new(Recorder::default());
        let options =
            ui::Options { lesson: lesson.into(), policy: policy.into(), ..Default::default() };
        book.open(&options, Box::new(|_, _| true)).await.unwrap();
        Self { mounted: book.mount(root.clone(), &options, host.clone()).unwrap(), root, host }
    }

    fn find(&self, selector: &str) -> HtmlElement {
        self.root.query_selector(selector).unwrap().unwrap().unchecked_into()
    }

    async fn click(&self, selector: &str) {
        self.find(selector).click();
        leptos::task::tick().await;
    }

    fn verdict(&self, id: &str) -> String {
        self.find(&format!("[data-row={id}]")).get_attribute("data-verdict").unwrap()
    }
}

#[wasm_bindgen_test]
async fn a_control_changes_the_verdicts_and_tells_the_host() {
    let page = Page::open("tokens", "").await;
    assert_eq!(page.verdict("Q3"), "wrongly accepted");
    page.click("[name=audience]").await;
    assert_eq!(page.verdict("Q3"), "rejected");
    assert!(page.find("[data-row=Q3]").class_name().contains("changed"));
    let told = "signature=verify&algorithms=allow-list&keys=pinned&audience=true&leeway=120";
    assert_eq!(*page.host.0.borrow(), [told]);
}

#[wasm_bindgen_test]
async fn every_lesson_opens_at_its_link_and_follows_a_new_one() {
    for (lesson, policy, id) in
        [("publication", "redirects=reject", "P5"), ("call", "skill=true", "C8")]
    {
        let page = Page::open(lesson, policy).await;
        assert_eq!(page.verdict(id), "rejected");
        page.mounted.set_policy("");
        leptos::task::tick().await;
        assert_eq!(page.verdict(id), "wrongly accepted");
    }
}

#[wasm_bindgen_test]
async fn a_pages_state_outlives_its_view() {
    let book = ui::Book::default();
    Page::open_in(&book, "tokens", "").await.click("[name=audience]").await;
    let again = Page::open_in(&book, "tokens", "").await;
    assert_eq!(again.verdict("Q3"), "wrongly accepted");
    assert!(again.find(".goal").class_name().contains("met"));
}

#[wasm_bindgen_test]
async fn dropping_the_views_empties_their_container() {
    let Page { root, mounted, .. } = Page::open("workbench", "").await;
    assert!(root.first_element_child().is_some());
    drop(mounted);
    assert!(root.first_element_child().is_none());
}

#[wasm_bindgen_test]
fn endpoints_get_the_same_verdict_from_either_url_parser() {
    for url in [
        "https://Agent.Example:443/a2a",
        "https://bücher.example/",
        "https://0x7f.1/",
        "https://2130706433/",
        "https://017700000001/",
        "https://[::ffff:10.0.0.1]/",
        "https://user:pw@agent.example/",
        "https://agent.example/?",
        "https://agent.example/#",
        "http://agent.example:8080/",
        "https://agent.example:99999/",
        "https://1.2.3.4.5/",
    ] {
        let check =
            |parser| registry::check_endpoint(url, &["93.184.215.14"], &[], parser).unwrap();
        assert_eq!(check(platform::parse_url), check(registry::parse_url), "{url}");
    }
}
