//! Checking a token: the form on one side, and the verdict with its evidence on the other.

use super::answer::Answers;
use super::files::FileField;
use super::folds::RarerFields;
use super::handle::Form;
use crate::jose::{MAX_KEY_BYTES, MAX_TOKEN_BYTES};
use crate::lessons::{Sample, tokens::samples};
use crate::ui::form::{Checkbox, Radios, TextLine};
use crate::ui::widgets::{Button, Section, Undo};
use crate::workbench::{Role, TokenField, TokenForm};
use leptos::prelude::*;

#[component]
pub(super) fn TokenCheck(
    form: Form,
    /// Takes a Card that was pasted as a token.
    on_card: Callback<String>,
) -> impl IntoView {
    let sample = move |(label, sample): (&'static str, Sample)| {
        view! { <Button label on_press=move || form.edit(|form| form.load_sample(&sample)) /> }
    };
    let move_card = move || {
        on_card.run(form.text(TokenField::Token).get_untracked());
        form.edit(|form| form.set(TokenField::Token, String::new()));
    };
    let below = move || {
        view! {
            <Show when=move || form.state.read().holds_card() fallback=move || view! { <CheckedWhen form /> }>
                <div class="actions"><Button class="primary" label="Check it as a Card" on_press=move_card /></div>
            </Show>
        }
    };
    view! {
        <Section class="part" title="A token">
            <div class="actions samples">
                <span class="label">"Samples"</span>
                {samples().into_iter().map(sample).collect_view()}
                <Undo is_possible=Signal::derive(move || form.state.read().can_undo()) on_press=move || form.edit(TokenForm::undo) />
                <Button class="quiet" label="Clear all" on_press=move || form.edit(TokenForm::clear) />
            </div>
            <div class="bench">
                <div class="card inputs">
                    <FileField
                        text=form.text(TokenField::Token)
                        on_type=form.on_type(TokenField::Token)
                        name="token"
                        label="Token"
                        hint="Paste a token, a header or curl line, an OAuth response or a URL"
                        picker="Open a token file"
                        limit=MAX_TOKEN_BYTES
                    />
                    <FileField
                        text=form.text(TokenField::Keys)
                        on_type=form.on_type(TokenField::Keys)
                        name="keys"
                        label="The issuer's keys"
                        hint="A JWKS, a JWK, a PEM public key or a certificate"
                        picker="Open key files"
                        limit=MAX_KEY_BYTES
                    />
                    <div class="pair">
                        <NameFields form role=Role::Issuer />
                        <NameFields form role=Role::Audience />
                    </div>
                    <RarerFields form />
                </div>
                <Answers
                    answer=Memo::new(move |_| form.state.read().answer().clone())
                    invitation="Paste a token or load a sample. The verdict and every check appear here."
                    above=move || view! { <Chooser form /> }
                    below
                />
            </div>
        </Section>
    }
}

/// The issuers or the audiences: a field for each, and the way to waive their check.
#[component]
fn NameFields(form: Form, role: Role) -> impl IntoView {
    // The name, label and hint of the first field, of each further one, and of the checkbox.
    let [first, further, waiver] = match role {
        Role::Issuer => [
            ("issuer", "Trusted issuer", "https://id.example"),
            ("another-issuer", "Another issuer", ""),
            ("any-issuer", "Accept any issuer", ""),
        ],
        Role::Audience => [
            ("audience", "Your agent's audience", "payments"),
            ("another-audience", "Another audience", ""),
            ("any-audience", "Accept any audience", ""),
        ],
    };
    let count = Memo::new(move |_| form.state.read().names(role).texts.len());
    let field = move |index: usize| {
        let (name, label, hint) = if index == 0 { first } else { further };
        let text = Signal::derive(move || {
            form.state.read().names(role).texts.get(index).cloned().unwrap_or_default()
        });
        let on_type = move |text| form.edit(|form| form.names_mut(role).texts[index] = text);
        view! { <TextLine name label hint text on_type /> }
    };
    view! {
        <div class="waivable">
            <div class="entries">
                <For each=move || 0..count.get() key=|index| *index children=field />
            </div>
            <div class="bar">
                <Checkbox
                    name=waiver.0
                    label=waiver.1
                    checked=Signal::derive(move || form.state.read().names(role).is_waived)
                    on_change=move |on| form.edit(|form| form.names_mut(role).is_waived = on)
                />
                <Button
                    class="link"
                    label="Add one"
                    on_press=move || form.edit(|form| form.names_mut(role).texts.push(String::new()))
                />
            </div>
        </div>
    }
}

/// Which of several tokens to check.
#[component]
fn Chooser(form: Form) -> impl IntoView {
    let candidates = Memo::new(move |_| form.state.read().candidates());
    let token_at = move |index: usize| candidates.read().get(index).map(|(_, token)| token.clone());
    let chosen = Signal::derive(move || {
        let chosen = form.state.read().chosen.clone()?;
        candidates.read().iter().position(|(_, token)| *token == chosen)
    });
    move || {
        let options: Vec<_> =
            candidates.get().into_iter().map(|(name, _)| (name.clone(), name)).collect();
        let on_choose = move |index| {
            let token = token_at(index);
            form.edit(|form| form.chosen = token);
        };
        (!options.is_empty()).then(
            || view! { <Radios legend="Which token?" name="which" options chosen on_choose /> },
        )
    }
}

#[component]
fn CheckedWhen(form: Form) -> impl IntoView {
    let label = Signal::derive(move || match form.state.read().follows_the_clock() {
        true => String::from("Check again"),
        false => String::from("Use the current time"),
    });
    view! {
        <div class="bar">
            <span class="hint">{move || form.state.read().status().to_owned()}</span>
            <Button class="quiet" label on_press=move || form.edit(|form| form.set(TokenField::Clock, String::new())) />
        </div>
    }
}
