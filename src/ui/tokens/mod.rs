//! The views that only a token lesson has.

mod axis;
mod forge;
mod libraries;
mod map;

pub(super) use axis::time_axis;

use super::lesson::Lab;
use super::take_home::take_home;
use crate::export::{Bench, SafePolicy};

use crate::lessons::tokens::{ALLOW_LIST, Tokens};
use crate::receiver::Expected;
use crate::ui::element::{Node, several};
use crate::ui::form::Entry;
use crate::ui::state::State;
use std::sync::Arc;

static ISSUER: Entry = Entry::line("own-issuer", "Your issuer", "");
static AUDIENCE: Entry = Entry::line("own-audience", "Your agent's audience", "");

/// The map of every policy and, at the end of the article, the reader's turn.
pub(super) fn closing_sections(lab: Lab, tokens: &Tokens, with_article: bool) -> Node {
    let mut sections = vec![map::map(lab, tokens)];
    if with_article {
        sections.extend([
            forge::forge(lab, tokens),
            libraries::libraries(lab),
            own_policy(lab, tokens),
        ]);
    }
    several(sections)
}

/// The lesson's policy, under the reader's own names.
fn own_policy(lab: Lab, tokens: &Tokens) -> Node {
    let scenario = tokens.scenario().clone();
    let [issuer, audience] =
        [&scenario.issuer, &scenario.audience].map(|name| State::new(name.clone()));
    let fields = vec![ISSUER.tied_to(issuer), AUDIENCE.tied_to(audience)];
    let review = move |jwks: &str| {
        let mut policy = lab.follow(|session| scenario.policy(&session.policy));
        policy.issuer = Expected::only(&issuer.get());
        if policy.audience != Expected::Waived {
            policy.audience = Expected::only(&audience.get());
        }
        SafePolicy::review(&policy, &ALLOW_LIST, &audience.get(), jwks)
    };
    take_home(
        lab.shell(),
        fields,
        Box::new(review),
        Arc::new(|offer| offer.advice(Bench::default())),
    )
}
