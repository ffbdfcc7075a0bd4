//! Checking a token: the form on one side, and the verdict with its evidence on the other.

use super::files::accepting_files;
use super::form::{Form, SAMPLES};
use super::verdict;
use crate::jose::{Found, MAX_KEY_BYTES, MAX_TOKEN_BYTES};
use crate::lessons::{Block, token_detail};
use crate::receiver::{Inspection, time};
use crate::ui::Shell;
use crate::ui::blocks::blocks;
use crate::ui::element::{Node, live, nothing};
use crate::ui::form::{Entry, checkbox, segments};
use crate::ui::state::State;
use crate::ui::widgets::{button, group, paragraph, problem, section, span};

static TOKEN: Entry = Entry::area(
    "token",
    "Token",
    "Paste a token, a header or curl line, an OAuth response or a URL",
);
static KEYS: Entry =
    Entry::area("keys", "The issuer's keys", "A JWKS, a JWK, a PEM public key or a certificate");
static SECRET: Entry = Entry::line("secret", "Shared secret, for HS algorithms", "");
static ISSUER: Entry = Entry::line("issuer", "Trusted issuer", "https://id.example");
static AUDIENCE: Entry = Entry::line("audience", "Your agent's audience", "payments");
static ALGORITHMS: Entry = Entry::line("algorithms", "Algorithms", "Those that fit the keys");
static LEEWAY: Entry = Entry::line("leeway", "Leeway in seconds", "");
static CLOCK: Entry = Entry::line("clock", "Clock", "Now, or 2027-01-01 12:00 UTC");

pub(super) fn token(shell: Shell, form: Form) -> Node {
    let mut samples = vec![span("label", "Samples")];
    samples.extend(SAMPLES.map(|(name, index)| button("", name, move || form.load_sample(index))));
    samples.push(button("quiet", "Clear all", move || form.clear()));
    let fields = vec![
        accepting_files(
            TOKEN.tied_to(form.token),
            form.token,
            "Open a token file",
            MAX_TOKEN_BYTES,
        ),
        accepting_files(KEYS.tied_to(form.keys), form.keys, "Open key files", MAX_KEY_BYTES),
        group(
            "pair",
            vec![
                waivable(&ISSUER, form.issuer, "any-issuer", "Accept any issuer", form.any_issuer),
                waivable(
                    &AUDIENCE,
                    form.audience,
                    "any-audience",
                    "Accept any audience",
                    form.any_audience,
                ),
                ALGORITHMS.tied_to(form.algorithms),
                SECRET.tied_to(form.secret),
                LEEWAY.tied_to(form.leeway),
                CLOCK.tied_to(form.clock),
            ],
        ),
    ];

    let bench =
        group("bench", vec![group("card inputs", fields), live(move || answer(shell, form))]);
    section("part", "A token", vec![group("actions samples", samples), bench])
}

fn waivable(
    entry: &'static Entry<'static>,
    text: State<String>,
    name: &'static str,
    label: &'static str,
    waived: State<bool>,
) -> Node {
    let tick = move || checkbox(name, label, *waived.get(), Box::new(move |on| waived.set(on)));
    group("waivable", vec![entry.tied_to(text), live(tick)])
}

fn answer(shell: Shell, form: Form) -> Node {
    form.retire_sample_clock();
    let (policy, now) = match form.policy().and_then(|policy| Ok((policy, form.now()?))) {
        Ok(settings) => settings,
        Err(fault) => return problem(&fault),
    };
    let (text, keys) = (form.token.get(), form.key_set());
    if text.trim().is_empty() {
        shell.announce(String::new());
        let fault = (*keys).as_ref().err().map(ToString::to_string).unwrap_or_default();
        let hint = paragraph(
            "empty",
            "Paste a token or load a sample. The verdict and every check appear here.",
        );
        return group("", vec![hint, problem(&fault)]);
    }
    let inspection = Inspection::new(&text, (*keys).as_ref(), &form.chosen.get(), &policy, now);
    let (class, heading) = match inspection.reason {
        None => ("verdict yes", "Accepted"),
        Some("issuer_not_set" | "audience_not_set" | "several_tokens") => {
            ("verdict pending", "Not accepted yet")
        }
        Some(_) => ("verdict no", "Refused"),
    };
    shell.announce(format!("{heading}. {}", inspection.message));
    let mut detail = vec![Block::Checks(inspection.checks.clone())];
    if let Some((token, facts)) = &inspection.checked {
        detail.extend(token_detail(token, facts, now));
    }
    let when = span(
        "hint",
        &format!("Signature {}. Checked at {}.", inspection.signature, time::date(now)),
    );
    let again = match form.clock.get().trim() {
        "" => button("quiet", "Check again", move || form.clock.notify()),
        _ => button("quiet", "Use the current time", move || form.clock.set(String::new())),
    };
    let parts = vec![
        chooser(&inspection.found, form.chosen),
        verdict(class, heading, inspection.reason, &inspection.message),
        group("bar", vec![when, again]),
        group("", inspection.remarks.iter().map(|remark| paragraph("notice", remark)).collect()),
        blocks(detail),
    ];
    group("answers", parts)
}

fn chooser(found: &[Found], chosen: State<String>) -> Node {
    if found.len() < 2 {
        return nothing();
    }
    let name = |(index, one): (usize, &Found)| {
        one.name.clone().unwrap_or_else(|| format!("Token {}", index + 1))
    };
    let names: Vec<String> = found.iter().enumerate().map(name).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let current = found.iter().position(|one| one.token == *chosen.get());
    let found = found.to_vec();
    let choose = move |index: usize| chosen.set(found[index].token.clone());
    segments("Which token?", "which", &names, current, Box::new(choose))
}
