//! The Card lesson's page, whose article ends in the checker.

use super::LoadError;
use super::deferred::{Deferred, Fetch, Fetched, Sections};
use super::lesson::{Extras, Lab, LessonPage};
use super::page::Page;
use super::workbench::CardCheck;
use crate::lessons::card;
use crate::platform::parse_url;
use crate::workbench::CardForm;
use leptos::prelude::*;
use std::{rc::Rc, sync::Arc};

on_demand!(
    card,
    pub(super) fn open(query: String) -> Result<Rc<dyn Page>, LoadError> {
        let page = LessonPage::new(Arc::new(card::open(parse_url)?), &query);
        Ok(Rc::new(page.with(CardExtras::default())))
    }
);

#[derive(Default)]
struct CardExtras(ArcRwSignal<Fetched>);

impl Extras for CardExtras {
    fn in_panel(&self, _: Lab) -> AnyView {
        ().into_any()
    }

    fn closing(&self, lab: Lab) -> AnyView {
        let (state, fetch) = (self.0.clone(), Arc::new(|| -> Fetch { Box::pin(open_checker()) }));
        lab.shell
            .has_prose
            .then(|| view! { <Deferred lab state fetch what="The Card checker" /> })
            .into_any()
    }
}

on_demand!(
    checker,
    fn open_checker() -> Result<Arc<dyn Sections>, LoadError> {
        Ok(Arc::new(Checker::default()))
    }
);

#[derive(Default)]
struct Checker(ArcRwSignal<CardForm>);

impl Sections for Checker {
    fn view(&self, lab: Lab) -> AnyView {
        view! { <CardCheck shell=lab.shell title="Check your own Card" form=self.0.clone().into() /> }.into_any()
    }
}
