//! What ends the token article: the forge, the libraries, and the policy to take home.

use super::forge::ForgeOne;
use super::libraries::Libraries;
use crate::export::{Bench, Offer, SafePolicy};
use crate::lessons::tokens::{ALLOW_LIST, Forge, Tokens};
use crate::ui::LoadError;
use crate::ui::deferred::Sections;
use crate::ui::form::TextLine;
use crate::ui::lesson::Lab;
use crate::ui::take_home::TakeItHome;
use crate::workbench::TakeHome;
use leptos::prelude::*;
use std::sync::Arc;

struct Closing {
    tokens: Arc<Tokens>,
    forge: ArcRwSignal<Forge>,
    issuer: ArcRwSignal<String>,
    audience: ArcRwSignal<String>,
    take_home: ArcRwSignal<TakeHome>,
}

on_demand!(
    closing,
    pub(super) fn open(tokens: Arc<Tokens>) -> Result<Arc<dyn Sections>, LoadError> {
        Ok(Arc::new(Closing::new(tokens)))
    }
);

impl Closing {
    fn new(tokens: Arc<Tokens>) -> Self {
        Self {
            forge: ArcRwSignal::new(Forge::new(Arc::clone(&tokens), 0)),
            issuer: ArcRwSignal::new(tokens.scenario().issuer.clone()),
            audience: ArcRwSignal::new(tokens.scenario().audience.clone()),
            take_home: ArcRwSignal::default(),
            tokens,
        }
    }
}

impl Sections for Closing {
    fn view(&self, lab: Lab) -> AnyView {
        let [issuer, audience] =
            [&self.issuer, &self.audience].map(|name| RwSignal::from(name.clone()));
        let (tokens, state) = (Arc::clone(&self.tokens), RwSignal::from(self.take_home.clone()));
        // The lesson's policy, under the reader's own names.
        let review = Memo::new(move |_| {
            let policy = tokens.scenario().policy_of(
                &issuer.read(),
                &audience.read(),
                &lab.session.read().policy,
            );
            SafePolicy::review(&policy, &ALLOW_LIST, &audience.read(), &state.read().jwks)
        });
        let advise = |offer: Arc<Offer>| offer.advice(Bench::default());
        view! {
            <ForgeOne lab forge=self.forge.clone().into() />
            <Libraries lab />
            <TakeItHome shell=lab.shell state=self.take_home.clone() review advise>
                <TextLine name="own-issuer" label="Your issuer" text=issuer on_type=move |text| issuer.set(text) />
                <TextLine
                    name="own-audience"
                    label="Your agent's audience"
                    text=audience
                    on_type=move |text| audience.set(text)
                />
            </TakeItHome>
        }
        .into_any()
    }
}
