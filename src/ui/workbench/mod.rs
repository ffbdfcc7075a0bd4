//! The workbench: a reader's own token and endpoint. Nothing typed here reaches the host.

mod answer;
mod endpoint;
mod files;
mod folds;
mod handle;
mod token;

use super::page::{Drawn, Handover, Heading, Page, WORKBENCH};
use super::shell::Shell;
use super::take_home::TakeItHome;
use crate::export::Offer;
use crate::ui::LoadError;
use crate::workbench::{EndpointForm, TakeHome, TokenForm};
use endpoint::EndpointCheck;
use handle::Form;
use leptos::prelude::*;
use std::{rc::Rc, sync::Arc};
use token::TokenCheck;

#[derive(Default)]
struct Workbench {
    token: ArcRwSignal<TokenForm>,
    take_home: ArcRwSignal<TakeHome>,
    endpoint: ArcRwSignal<EndpointForm>,
}

on_demand!(
    workbench,
    pub(super) fn open() -> Result<Rc<dyn Page>, LoadError> {
        Ok(Rc::new(Workbench::default()))
    }
);

impl Page for Workbench {
    fn heading(&self) -> Heading {
        let title = "Check your own token and endpoint".into();
        Heading { id: WORKBENCH, topic: "Agent2Agent (A2A) identity, workbench", title }
    }

    /// The token may have expired in the meantime.
    fn return_to(&self, _: &str) {
        handle::check(&mut self.token.write());
    }

    fn receive(&self, handover: &Handover) {
        if let Some(sample) = handover.0.write().take() {
            self.token.write().load_sample(&sample);
            handle::check(&mut self.token.write());
        }
    }

    fn draw(&self, shell: Shell) -> Drawn {
        let form = Form { shell, state: self.token.clone().into() };
        form.keep_current();
        let choices = RwSignal::from(self.take_home.clone());
        let review = Memo::new(move |_| form.state.read().review(&choices.read().jwks));
        let advise = move |offer: Arc<Offer>| form.state.read().advice(&offer);
        let view = view! {
            {shell.has_prose.then(|| view! {
                <p class="lede">
                    "Would your agent accept this JSON Web Token (JWT), and should it? Add its issuer's keys, \
                     usually a JSON Web Key Set (JWKS), and the lessons' verifier answers here in the \
                     page. Nothing that you paste is sent, stored or put in a link."
                </p>
            })}
            {(!shell.is_page).then(|| view! {
                <p class="notice">
                    "This workbench is embedded in another page, whose scripts can read what you paste. For real \
                     tokens and keys, open Agent Trust Lab's standalone.html from your own disk."
                </p>
            })}
            <TokenCheck form />
            <TakeItHome shell state=self.take_home.clone() review advise />
            <EndpointCheck shell form=self.endpoint.clone().into() />
        };
        Drawn { view: view.into_any(), open_link: Box::new(|_| {}) }
    }
}
