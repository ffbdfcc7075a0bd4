//! Checking an endpoint against the registry's rules.

use super::answer::Answers;
use crate::platform::parse_url;
use crate::ui::form::TextLine;
use crate::ui::shell::Shell;
use crate::ui::widgets::{Button, Section, Undo};
use crate::workbench::{ENDPOINT_SAMPLES, EndpointField, EndpointForm};
use leptos::prelude::*;

/// Each field, with its name, label and hint.
const FIELDS: [(EndpointField, &str, &str, &str); 3] = [
    (EndpointField::Url, "url", "Endpoint URL", "https://agent.example/a2a"),
    (
        EndpointField::Addresses,
        "addresses",
        "The addresses that its name resolves to",
        "Nothing is looked up: type them, with commas",
    ),
    (
        EndpointField::Allowlist,
        "allowlist",
        "Allowlist of development hosts",
        "Exact host names, with commas",
    ),
];

#[component]
pub(super) fn EndpointCheck(shell: Shell, form: RwSignal<EndpointForm>) -> impl IntoView {
    let answer = Memo::new(move |_| form.read().answer(parse_url));
    let edit = move |change: &dyn Fn(&mut EndpointForm)| {
        change(&mut form.write());
        shell.announce(answer.read_untracked().announcement());
    };
    let sample = move |(label, texts)| view! { <Button label on_press=move || edit(&|form| form.fields.load_sample(texts)) /> };
    let field = move |(field, name, label, hint)| {
        let text = Signal::derive(move || form.read().text(field).to_owned());
        view! { <TextLine name label hint text on_type=move |text: String| edit(&|form| form.set(field, text.clone(), parse_url)) /> }
    };
    view! {
        <Section class="part" title="An endpoint">
            <div class="actions samples">
                <span class="label">"Samples"</span>
                {ENDPOINT_SAMPLES.into_iter().map(sample).collect_view()}
                <Undo is_possible=Signal::derive(move || form.read().fields.can_undo()) on_press=move || edit(&|form| form.fields.undo()) />
            </div>
            <div class="bench">
                <div class="card inputs">{FIELDS.into_iter().map(field).collect_view()}</div>
                <Answers answer invitation="Type a URL or load a sample, to see whether the registry would contact it." />
            </div>
        </Section>
    }
}
