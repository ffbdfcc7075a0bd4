//! Checking an endpoint against the registry's rules.

use super::verdict;
use crate::json::Json;
use crate::lessons::{Block, Field};
use crate::registry::check_endpoint;
use crate::ui::Shell;
use crate::ui::blocks::blocks;
use crate::ui::element::{Node, live};
use crate::ui::form::Entry;
use crate::ui::state::blank;
use crate::ui::widgets::{button, group, paragraph, problem, section, span};

static FIELDS: [Entry; 3] = [
    Entry::line("url", "Endpoint URL", "https://agent.example/a2a"),
    Entry::line(
        "addresses",
        "The addresses that its name resolves to",
        "Nothing is looked up: type them, with commas",
    ),
    Entry::line("allowlist", "Allowlist of development hosts", "Exact host names, with commas"),
];

const SAMPLES: [(&str, [&str; 3]); 4] = [
    ("Public", ["https://payments.agents.example/a2a", "93.184.215.14", ""]),
    ("Link-local", ["https://status.agents.example/a2a", "169.254.169.254", ""]),
    ("Loopback in hex", ["https://0x7f.1/a2a", "", ""]),
    ("Development host", ["http://dev.agents.example:8080/a2a", "10.0.0.7", "dev.agents.example"]),
];

pub(super) fn endpoint(shell: Shell) -> Node {
    let texts = [(); 3].map(|()| blank());
    let load = move |sample: [&str; 3]| {
        texts.iter().zip(sample).for_each(|(text, value)| text.set(value.into()))
    };
    let mut samples = vec![span("label", "Samples")];
    samples.extend(SAMPLES.map(|(name, sample)| button("", name, move || load(sample))));
    let fields = FIELDS.iter().zip(texts).map(|(entry, text)| entry.tied_to(text)).collect();
    let bench = vec![
        group("card inputs", fields),
        live(move || answer(shell, texts.map(|text| text.get()))),
    ];
    section("part", "An endpoint", vec![group("actions samples", samples), group("bench", bench)])
}

fn answer(shell: Shell, [url, addresses, allowlist]: [std::rc::Rc<String>; 3]) -> Node {
    if url.trim().is_empty() {
        shell.announce(String::new());
        return paragraph(
            "empty",
            "Type a URL or load a sample, to see whether the registry would contact it.",
        );
    }
    let allowlist = Json::from(allowlist.as_str());
    let names = allowlist.as_list().unwrap_or_default();
    let report = match check_endpoint(&url, &[&addresses], &names, shell.catalog().parser) {
        Ok(report) => report,
        Err(fault) => return problem(&fault),
    };
    let (class, heading) = match report.reason {
        None => ("verdict yes", "Allowed"),
        Some(_) => ("verdict no", "Not allowed"),
    };
    shell.announce(format!("{heading}. {}", report.message));
    let mut detail = vec![Block::Checks(report.checks)];
    if let Some((origin, challenge)) = report.origin.zip(report.challenge_url) {
        let origin = Field::new("origin", &origin, "What a binding proves control of.");
        let challenge = Field::new("challenge", &challenge, "Where the provider serves the proof.");
        detail.push(Block::Fields("Canonical form".into(), vec![origin, challenge]));
    }
    group("answers", vec![verdict(class, heading, report.reason, &report.message), blocks(detail)])
}
