//! Checking an Agent Card: the form on one side, and the Card with its findings on the other.

use super::answer::Answers;
use super::files::FileField;
use crate::card::{Excerpt, Finding, MAX_CARD_BYTES, Repair};
use crate::jose::MAX_KEY_BYTES;
use crate::lessons::card::{SAMPLES, sample};
use crate::platform::parse_url;
use crate::ui::form::TextLine;
use crate::ui::shell::Shell;
use crate::ui::widgets::{Button, CopyButton, Scroller, Section, Undo};
use crate::workbench::{CardAnswer, CardField, CardForm};
use leptos::prelude::*;

#[component]
pub(in crate::ui) fn CardCheck(
    shell: Shell,
    title: &'static str,
    form: RwSignal<CardForm>,
) -> impl IntoView {
    let checked = Memo::new(move |_| form.read().answer(parse_url));
    let answer = Memo::new(move |_| checked.read().answer.clone());
    let edit = move |change: &dyn Fn(&mut CardForm)| {
        change(&mut form.write());
        shell.announce(answer.read_untracked().announcement());
    };
    let text = move |field| Signal::derive(move || form.read().text(field).to_owned());
    let on_type =
        move |field| Callback::new(move |text: String| edit(&|form| form.set(field, text.clone())));
    let sample = move |(label, place): (&'static str, _)| {
        let load = move || {
            sample(place).into_iter().for_each(|sample| edit(&|form| form.load_sample(&sample)))
        };
        view! { <Button label on_press=load /> }
    };
    view! {
        <Section class="part card-check" title>
            <div class="actions samples">
                <span class="label">"Samples"</span>
                {SAMPLES.into_iter().map(sample).collect_view()}
                <Undo is_possible=Signal::derive(move || form.read().fields.can_undo()) on_press=move || edit(&|form| form.fields.undo()) />
                <Button class="quiet" label="Clear" on_press=move || edit(&|form| *form = CardForm::default()) />
            </div>
            <div class="bench">
                <div class="card inputs">
                    <FileField
                        text=text(CardField::Card)
                        on_type=on_type(CardField::Card)
                        name="card"
                        label="Agent Card"
                        hint="Paste the JSON of /.well-known/agent-card.json"
                        picker="Open a Card file"
                        limit=MAX_CARD_BYTES
                    />
                    <FileField
                        text=text(CardField::Keys)
                        on_type=on_type(CardField::Keys)
                        name="card-keys"
                        label="The publisher's keys"
                        hint="For a signed Card: a JWKS, a JWK or PEM"
                        picker="Open the publisher's file"
                        limit=MAX_KEY_BYTES
                    />
                    <TextLine
                        name="card-origin"
                        label="Where it is served"
                        hint="Optional: https://agent.example"
                        text=text(CardField::Origin)
                        on_type=on_type(CardField::Origin)
                    />
                </div>
                <Answers
                    answer
                    invitation="Paste a Card or load a sample, to see its faults, what its signature covers and which SDKs can use it."
                    after=move || view! { <Listing checked /> <Repaired checked /> }
                />
            </div>
        </Section>
    }
}

#[component]
fn Listing(checked: Memo<CardAnswer>) -> impl IntoView {
    let excerpts = Memo::new(move |_| checked.read().excerpts.clone());
    let at = move |index: usize| {
        let one = Memo::new(move |_| excerpts.read().get(index).cloned());
        move || one.get().map(excerpt)
    };
    view! {
        <div class="listing">
            <p class="caption">"Findings"</p>
            <For each=move || 0..excerpts.read().len() key=|index| *index children=at />
        </div>
    }
}

fn excerpt(Excerpt { before, line, findings }: Excerpt) -> impl IntoView {
    let gravest = findings.first().map_or("", |finding| finding.severity.name());
    view! {
        {(!before.is_empty()).then(|| view! { <pre>{before}</pre> })}
        {(!line.is_empty()).then(|| view! { <pre class=format!("marked is-{gravest}")>{line}</pre> })}
        {findings.into_iter().map(finding).collect_view()}
    }
}

fn finding(Finding { code, severity, message, fix, .. }: Finding) -> impl IntoView {
    view! {
        <p class=format!("finding is-{}", severity.name()) data-code=code>
            <strong>{severity.name()}</strong>
            {message}
            <span class="fix">{fix}</span>
        </p>
    }
}

#[component]
fn Repaired(checked: Memo<CardAnswer>) -> impl IntoView {
    let repair = Memo::new(move |_| checked.read().repair.clone());
    let code = Signal::derive(move || {
        repair.read().as_ref().map(|repair| repair.card.pretty()).unwrap_or_default()
    });
    let list = move |caption: &'static str, of: fn(Repair) -> Vec<String>| {
        move || {
            let items = repair.get().map(of).filter(|items| !items.is_empty())?;
            let items = items.into_iter().map(|item| view! { <li>{item}</li> });
            Some(view! { <p class="caption">{caption}</p> <ul>{items.collect_view()}</ul> })
        }
    };
    view! {
        <Show when=move || repair.read().is_some()>
            <details class="fold repaired">
                <summary>"The repaired Card"</summary>
                <p class="hint">
                    "In A2A 1.0's shape. Once nothing is left to decide, the three SDKs sign the same bytes for it. \
                     Sign it last, and serve it unchanged."
                </p>
                {list("Only you can decide", |repair| repair.decisions)}
                {list("Changed", |repair| repair.changes)}
                <Scroller class="source" label="The repaired Card">
                    <div class="block">
                        <div class="bar">
                            <p class="caption">"agent-card.json"</p>
                            <CopyButton label="Copy Card" text=code />
                        </div>
                        <pre>{code}</pre>
                    </div>
                </Scroller>
            </details>
        </Show>
    }
}
