//! Forge one: the reader edits a token and sends it to the fictional receiver.

use crate::lessons::tokens::{Forge, Seal};
use crate::ui::form::{Radios, TextArea, labels};
use crate::ui::lesson::{GuestStage, Lab};
use crate::ui::widgets::{Problem, Section, Undo};
use leptos::prelude::*;

const SEALS: [(&str, Seal); 3] = [
    ("Keep the signature", Seal::Keep),
    ("Strip it", Seal::Strip),
    ("Sign with my own key", Seal::OwnKey),
];

#[component]
pub(super) fn ForgeOne(lab: Lab, forge: RwSignal<Forge>) -> impl IntoView {
    let edit_and_send = move |change: &dyn Fn(&mut Forge)| {
        change(&mut forge.write());
        lab.session.write().send(forge.write().finish());
        if let Some(row) = lab.session.read_untracked().guest_row() {
            lab.shell.announce(row.event().text);
        }
    };
    let originals = lab
        .session
        .read_untracked()
        .run
        .rows
        .iter()
        .map(|row| (row.id.clone(), row.id.clone()))
        .collect();
    let is_sent = Memo::new(move |_| lab.session.read().guest_row().is_some());
    let toggle = move |_| match is_sent.get_untracked() {
        true => lab.session.write().send(None),
        false => edit_and_send(&|_| {}),
    };
    view! {
        <Section class="part forge" title="Forge one">
            <p class="hint">
                "Your turn. Edit a token, decide what to do about its signature, and it runs at once under the \
                 current policy, in a lane of its own. It counts in no metric."
            </p>
            <div class="pair">
                <Radios
                    legend="Start from"
                    name="original"
                    options=originals
                    chosen=Signal::derive(move || Some(forge.read().original))
                    on_choose=move |index| edit_and_send(&|forge| forge.start_from(index))
                />
                <Radios
                    legend="Then"
                    name="seal"
                    options=labels(&SEALS.map(|(label, _)| label))
                    chosen=Signal::derive(move || SEALS.iter().position(|(_, seal)| *seal == forge.read().seal))
                    on_choose=move |index: usize| edit_and_send(&|forge| forge.reseal(SEALS[index].1))
                />
                <TextArea
                    name="header"
                    label="Header"
                    text=Signal::derive(move || forge.read().header.clone())
                    on_type=move |text: String| edit_and_send(&|forge| forge.header.clone_from(&text))
                />
                <TextArea
                    name="claims"
                    label="Claims"
                    text=Signal::derive(move || forge.read().claims.clone())
                    on_type=move |text: String| edit_and_send(&|forge| forge.claims.clone_from(&text))
                />
            </div>
            <button type="button" class=move || if is_sent.get() { "send" } else { "send primary" } on:click=toggle>
                {move || if is_sent.get() { "Withdraw it" } else { "Send it as it is" }}
            </button>
            <Undo is_possible=Signal::derive(move || forge.read().can_undo()) on_press=move || edit_and_send(&Forge::undo) />
            <Problem text=Signal::derive(move || forge.read().problem.clone()) />
            <Show when=move || is_sent.get()>
                <div class="forged">
                    <GuestStage lab />
                    <p>{move || lab.session.read().guest_row().map(|row| row.message.clone())}</p>
                </div>
            </Show>
        </Section>
    }
}
