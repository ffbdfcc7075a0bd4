//! The token form's rarer fields, folded away until the token or its verdict calls for them.

use super::files::accepting_files;
use super::form::Form;
use crate::jose::MAX_CERTIFICATE_BYTES;
use crate::receiver::{AudienceClaim, Kind, Needs, SecretEncoding};
use crate::ui::element::{Node, el, live};
use crate::ui::form::{Entry, radios};
use crate::ui::state::State;
use crate::ui::widgets::group;
use leptos::prelude::RenderEffect;
use std::{any::Any, sync::Arc};

static SECRET: Entry = Entry::line("secret", "Secret, for HS algorithms", "");
static PROOF: Entry =
    Entry::area("proof", "DPoP proof", "Or paste the whole request into the token field");
static METHOD: Entry = Entry::line("method", "The request's method", "POST");
static URL: Entry = Entry::line("request-url", "The request's URL", "https://agent.example/a2a");
static CERTIFICATE: Entry =
    Entry::area("certificate", "Client certificate", "PEM, for a token that is bound to one");
static SCOPES: Entry = Entry::line("scopes", "Required scopes", "None, or names with spaces");
static ALGORITHMS: Entry = Entry::line("algorithms", "Algorithms", "Those that fit the keys");
static LEEWAY: Entry = Entry::line("leeway", "Leeway in seconds", "");
static CLOCK: Entry = Entry::line("clock", "Clock", "Now, or 2027-01-01 12:00 UTC");

pub(super) fn folds(form: Form, needs: State<Needs>) -> Node {
    let rules = vec![
        SCOPES.tied_to(form.scopes),
        ALGORITHMS.tied_to(form.algorithms),
        choice(
            "Kind of token",
            "kind",
            form.kind,
            &Kind::ALL,
            &[("access", "Access"), ("id", "ID")],
        ),
        choice(
            "Audience claim",
            "audience-claim",
            form.audience_claim,
            &AudienceClaim::ALL,
            &[("aud", "aud"), ("client_id", "client_id")],
        ),
        LEEWAY.tied_to(form.leeway),
        CLOCK.tied_to(form.clock),
    ];
    let secret = vec![
        SECRET.tied_to(form.secret),
        choice(
            "Written as",
            "secret-encoding",
            form.secret_encoding,
            &SecretEncoding::ALL,
            &[("text", "Text"), ("base64", "Base64"), ("hex", "Hex")],
        ),
    ];
    let certificate = CERTIFICATE.tied_to(form.certificate);
    let possession = vec![
        PROOF.tied_to(form.proof),
        group("pair", vec![METHOD.tied_to(form.method), URL.tied_to(form.url)]),
        accepting_files(certificate, form.certificate, "Open a certificate", MAX_CERTIFICATE_BYTES),
    ];
    let folds = vec![
        fold("Scopes, kind, algorithms and time", move || needs.get().rules, group("pair", rules)),
        fold("Shared secret", move || needs.get().secret, group("pair", secret)),
        fold("Proof of possession", move || needs.get().proof, group("inputs", possession)),
    ];
    group("folds", folds)
}

/// It opens when it comes to matter, and only the reader closes it.
fn fold(
    title: &str,
    matters: impl Fn() -> bool + Copy + Send + Sync + 'static,
    body: Node,
) -> Node {
    let open_when_needed = move |details: &web_sys::Element| -> Box<dyn Any> {
        let details = details.clone();
        Box::new(RenderEffect::new(move |mattered| {
            if matters() && mattered != Some(true) {
                let _ = details.set_attribute("open", "");
            }
            matters()
        }))
    };
    el("details", "fold")
        .keeping(Arc::new(open_when_needed))
        .holding(vec![el("summary", "").text(title), body])
}

fn choice<T: Copy + PartialEq + Sync + 'static>(
    legend: &'static str,
    name: &'static str,
    state: State<T>,
    values: &'static [T],
    options: &'static [(&'static str, &'static str)],
) -> Node {
    live(move || {
        let chosen = values.iter().position(|value| *value == *state.get());
        radios(legend, name, options, chosen, Box::new(move |index| state.set(values[index])))
    })
}
