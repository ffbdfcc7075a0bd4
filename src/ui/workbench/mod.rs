//! The workbench: a reader's own token, Card and endpoint. Nothing typed here reaches the host.

mod answer;
mod card;
mod endpoint;
mod files;
mod folds;
mod handle;
mod token;

pub(super) use card::CardCheck;

use super::page::{Drawn, Handover, Heading, Page, WORKBENCH};
use super::shell::Shell;
use super::take_home::TakeItHome;
use crate::export::Offer;
use crate::lessons::Specimen;
use crate::ui::LoadError;
use crate::workbench::{CardForm, EndpointForm, TakeHome, TokenForm};
use endpoint::EndpointCheck;
use handle::Form;
use leptos::prelude::*;
use std::{rc::Rc, sync::Arc};
use token::TokenCheck;
use wasm_bindgen::JsCast;

#[derive(Default)]
struct Workbench {
    token: ArcRwSignal<TokenForm>,
    take_home: ArcRwSignal<TakeHome>,
    card: ArcRwSignal<CardForm>,
    /// Whether a Card has just come, which the reader is to be taken to.
    has_new_card: ArcRwSignal<bool>,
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
        let title = "Check your own token, Card and endpoint".into();
        Heading { id: WORKBENCH, topic: "Agent2Agent (A2A) identity, workbench", title }
    }

    /// The token may have expired in the meantime.
    fn return_to(&self, _: &str) {
        handle::check(&mut self.token.write());
    }

    fn receive(&self, handover: &Handover) {
        match handover.0.write().take() {
            Some(Specimen::Token(sample)) => {
                self.token.write().load_sample(&sample);
                handle::check(&mut self.token.write());
            }
            Some(Specimen::Card(sample)) => {
                self.card.write().load_sample(&sample);
                self.has_new_card.set(true);
            }
            None => {}
        }
    }

    fn draw(&self, shell: Shell) -> Drawn {
        let form = Form { shell, state: self.token.clone().into() };
        form.keep_current();
        let choices = RwSignal::from(self.take_home.clone());
        let review = Memo::new(move |_| form.state.read().review(&choices.read().jwks));
        let advise = move |offer: Arc<Offer>| form.state.read().advice(&offer);
        let (card, has_new_card) =
            (RwSignal::from(self.card.clone()), RwSignal::from(self.has_new_card.clone()));
        let on_card = Callback::new(move |text: String| {
            card.write().adopt(&text);
            has_new_card.set(true);
        });
        let card_place = NodeRef::<leptos::html::Div>::new();
        Effect::new(move |_| {
            if let Some(place) = card_place.get().filter(|_| has_new_card.get()) {
                has_new_card.set(false);
                // By the next frame the element has moved to the top of its new page.
                request_animation_frame(move || _ = reveal(&place));
            }
        });
        let view = view! {
            {shell.has_prose.then(|| view! {
                <p class="lede">
                    "Would your agent accept this JSON Web Token (JWT), and should it? Can you believe this \
                     Agent Card? Add the signer's keys, usually a JSON Web Key Set (JWKS), and the lessons' \
                     verifier answers here in the page. Nothing that you paste is sent, stored or put in a link."
                </p>
                <div class="actions jumps" role="group" aria-label="On this page">
                    <span class="label">"Go to"</span>
                    <button type="button" class="link" data-contents>"Take it home"</button>
                    <button type="button" class="link" data-contents>"An Agent Card"</button>
                    <button type="button" class="link" data-contents>"An endpoint"</button>
                </div>
            })}
            <EmbedNotice shell />
            <TokenCheck form on_card />
            <TakeItHome shell state=self.take_home.clone() review advise />
            <div node_ref=card_place><CardCheck shell title="An Agent Card" form=card /></div>
            <EndpointCheck shell form=self.endpoint.clone().into() />
        };
        Drawn { view: view.into_any(), open_link: Box::new(|_| {}) }
    }
}

/// Scrolls to a section, and puts the focus in its first field.
fn reveal(section: &web_sys::HtmlElement) -> Option<()> {
    let field = section.query_selector("textarea").ok()??;
    field.unchecked_into::<web_sys::HtmlElement>().focus().ok()?;
    section.scroll_into_view();
    Some(())
}

#[component]
fn EmbedNotice(shell: Shell) -> impl IntoView {
    (!shell.is_page).then(|| view! {
        <p class="notice">
            "This workbench is embedded in another page, whose scripts can read what you paste. For real \
             tokens and keys, open Agent Trust Lab's standalone.html from your own disk."
        </p>
    })
}
