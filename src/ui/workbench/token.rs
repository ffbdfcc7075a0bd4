//! Checking a token: the form on one side, and the verdict with its evidence on the other.

use super::files::accepting_files;
use super::folds::folds;
use super::form::{Form, SAMPLES};
use super::verdict;
use crate::jose::{Found, MAX_KEY_BYTES, MAX_TOKEN_BYTES};
use crate::lessons::{Block, token_detail};
use crate::receiver::{Needs, time};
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
static ISSUER: [Entry; 2] = [
    Entry::line("issuer", "Trusted issuer", "https://id.example"),
    Entry::line("another-issuer", "Another issuer", ""),
];
static AUDIENCE: [Entry; 2] = [
    Entry::line("audience", "Your agent's audience", "payments"),
    Entry::line("another-audience", "Another audience", ""),
];

pub(super) fn token(shell: Shell, form: Form) -> Node {
    let needs = State::new(Needs::default());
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
            ],
        ),
        folds(form, needs),
    ];

    let bench = group(
        "bench",
        vec![group("card inputs", fields), live(move || answer(shell, form, needs))],
    );
    section("part", "A token", vec![group("actions samples", samples), bench])
}

fn waivable(
    entries: &'static [Entry<'static>; 2],
    names: State<Vec<String>>,
    name: &'static str,
    label: &'static str,
    waived: State<bool>,
) -> Node {
    let tick = move || checkbox(name, label, *waived.get(), Box::new(move |on| waived.set(on)));
    let edit = move |change: &dyn Fn(&mut Vec<String>)| {
        let mut edited = names.peek().to_vec();
        change(&mut edited);
        names.set(edited);
    };
    let field = move |(index, text): (usize, &String)| {
        let typed = move |text: String| edit(&|names| names[index].clone_from(&text));
        entries[index.min(1)].showing(text, Box::new(typed))
    };
    let fields =
        live(move || group("entries", names.get().iter().enumerate().map(field).collect()));
    let add = button("link", "Add one", move || edit(&|names| names.push(String::new())));
    group("waivable", vec![fields, group("bar", vec![live(tick), add])])
}

fn answer(shell: Shell, form: Form, needs: State<Needs>) -> Node {
    form.retire_sample_clock();
    let (policy, now) = match form.policy().and_then(|policy| Ok((policy, form.now()?))) {
        Ok(settings) => settings,
        Err(fault) => return problem(&fault),
    };
    if form.token.get().trim().is_empty() {
        shell.announce(String::new());
        let fault = form.keyring().set().err().map(ToString::to_string).unwrap_or_default();
        let hint = paragraph(
            "empty",
            "Paste a token or load a sample. The verdict and every check appear here.",
        );
        return group("", vec![hint, problem(&fault)]);
    }
    let inspection = form.inspect(&policy, now);
    needs.change_to(inspection.needs());
    let (class, heading) = match inspection.reason {
        None => ("verdict yes", "Accepted"),
        Some(_) if inspection.awaits_input => ("verdict pending", "Not accepted yet"),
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

fn chooser(found: &[Found], chosen: State<Option<String>>) -> Node {
    if found.len() < 2 {
        return nothing();
    }
    let name = |(index, one): (usize, &Found)| {
        one.name().map_or_else(|| format!("Token {}", index + 1), str::to_owned)
    };
    let names: Vec<String> = found.iter().enumerate().map(name).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    let current = found.iter().position(|one| Some(&one.token) == (*chosen.get()).as_ref());
    let found = found.to_vec();
    let choose = move |index: usize| chosen.set(Some(found[index].token.clone()));
    segments("Which token?", "which", &names, current, Box::new(choose))
}
