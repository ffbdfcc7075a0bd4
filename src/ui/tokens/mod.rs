//! The views that only a token lesson has.

mod axis;
mod forge;
mod libraries;
mod map;

pub(super) use axis::time_axis;

use super::form::Entry;
use super::lesson::Lab;
use super::take_home::take_home;
use crate::export::SafePolicy;
use crate::jose::Algorithm;
use crate::lessons::tokens::Tokens;
use crate::receiver::Expected;
use leptos::prelude::*;

/// The map of every policy and, at the end of the article, the reader's turn.
pub(super) fn closing_sections(lab: Lab, tokens: &Tokens, with_article: bool) -> AnyView {
    let mut sections = vec![map::map(lab, tokens)];
    if with_article {
        sections.extend([
            forge::forge(lab, tokens),
            libraries::libraries(lab),
            own_policy(lab, tokens),
        ]);
    }
    sections.into_any()
}

/// The lesson's policy, under the reader's own names.
fn own_policy(lab: Lab, tokens: &Tokens) -> AnyView {
    let scenario = tokens.scenario().clone();
    let [issuer, audience] =
        [&scenario.issuer, &scenario.audience].map(|name| RwSignal::new(name.clone()));
    let fields = vec![
        Entry { name: "own-issuer", label: "Your issuer", hint: "" }.line(issuer),
        Entry { name: "own-audience", label: "Your agent's audience", hint: "" }.line(audience),
    ];
    let review = move |jwks: &str| {
        let mut policy = scenario.policy(&lab.session.read().policy);
        policy.issuer = Expected::Value(issuer.get());
        if policy.audience != Expected::Waived {
            policy.audience = Expected::Value(audience.get());
        }
        SafePolicy::review(&policy, &[Algorithm::RS256, Algorithm::ES256], &audience.read(), jwks)
    };
    take_home(lab.shell, fields, Box::new(review))
}
