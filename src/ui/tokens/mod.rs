//! The views that only the token lesson has, and the opening of its page.

mod axis;
mod closing;
mod forge;
mod libraries;
mod map;

use super::book::Progress;
use super::browser::pause;
use super::deferred::{Deferred, Fetch, Fetched};
use super::lesson::{Extras, Lab, LessonPage};
use super::page::Page;
use crate::lessons::tokens::{Minting, Scenario, Tokens};
use crate::ui::LoadError;
use axis::TimeAxis;
use leptos::prelude::*;
use map::PolicyMap;
use std::{pin::Pin, rc::Rc, sync::Arc};

/// How long minting may hold the page before it lets it breathe.
const SLICE_MS: f64 = 12.0;

type Opened = Result<Rc<dyn Page>, LoadError>;
type Opening = Pin<Box<dyn Future<Output = Opened>>>;

on_demand!(
    tokens,
    pub(super) fn open(query: String) -> Opened {
        Ok(page(Tokens::built_in()?, &query))
    }
);

on_demand!(
    scenario,
    pub(super) fn open_scenario(
        text: String,
        query: String,
        progress: Progress,
    ) -> Result<Opening, LoadError> {
        let minting = Minting::new(Scenario::read(&text)?)?;
        Ok(Box::pin(async move { Ok(page(mint(minting, progress).await?, &query)) }))
    }
);

async fn mint(mut minting: Minting, progress: Progress) -> Result<Tokens, String> {
    let mut deadline = js_sys::Date::now() + SLICE_MS;
    while minting.step()? {
        if js_sys::Date::now() > deadline {
            let (done, all) = minting.progress();
            if !progress(done, all) {
                return Err("The scenario is no longer wanted.".into());
            }
            pause(0).await;
            deadline = js_sys::Date::now() + SLICE_MS;
        }
    }
    minting.finish()
}

pub(super) fn page(tokens: Tokens, query: &str) -> Rc<dyn Page> {
    let tokens = Arc::new(tokens);
    let extras = TokenExtras { tokens: Arc::clone(&tokens), closing: ArcRwSignal::default() };
    Rc::new(LessonPage::new(tokens, query).with(extras))
}

struct TokenExtras {
    tokens: Arc<Tokens>,
    closing: ArcRwSignal<Fetched>,
}

impl Extras for TokenExtras {
    fn in_panel(&self, lab: Lab) -> AnyView {
        view! { <TimeAxis lab tokens=Arc::clone(&self.tokens) /> }.into_any()
    }

    /// The map of every policy and, at the end of the article, the reader's turn.
    fn closing(&self, lab: Lab) -> AnyView {
        let (tokens, state) = (Arc::clone(&self.tokens), self.closing.clone());
        let fetch = Arc::new(move || -> Fetch { Box::pin(closing::open(Arc::clone(&tokens))) });
        let what = "The forge, the libraries and the code to take home";
        view! {
            <PolicyMap lab tokens=Arc::clone(&self.tokens) />
            {lab.shell.has_prose.then(|| view! { <Deferred lab state fetch what /> })}
        }
        .into_any()
    }
}
