//! The policy panel.

use super::Lab;
use crate::lessons::{Control, ControlKind, Setting};
use crate::ui::form::{Checkbox, Radios, Slider, TextLine, options};
use crate::ui::widgets::{Button, CopyButton, Problem, Section};
use leptos::prelude::*;

#[component]
pub(super) fn Panel(lab: Lab, extra: Option<AnyView>) -> impl IntoView {
    let controls = lab.session.read_untracked().outline().controls.clone();
    let is_grouped = controls.iter().any(|control| !control.group.is_empty());
    let group = |controls: &[Control]| {
        let heading = controls.first().map(|control| control.group).filter(|name| !name.is_empty());
        view! {
            {heading.map(|name| view! { <p class="group">{name}</p> })}
            {controls.iter().cloned().map(|control| view! { <PolicyControl lab control /> }).collect_view()}
        }
    };
    let groups = controls.chunk_by(|one, next| one.group == next.group).map(group).collect_view();
    let link = Signal::derive(move || {
        let query = lab.session.read().policy.to_query();
        lab.shell.host().map(|host| host.link(&query)).unwrap_or_default()
    });
    let reset =
        move || lab.open_link(&lab.shell.host().map(|host| host.opening()).unwrap_or_default());
    view! {
        <Section class="card panel" title="Policy">
            // In the prerendered page nothing would answer the controls.
            <fieldset class=if is_grouped { "whole dense" } else { "whole" } disabled=!lab.shell.is_live()>
                <legend>"Policy"</legend>
                {groups}
                {extra}
                <div class="actions">
                    <Button label="Reset" on_press=reset />
                    <CopyButton label=if lab.shell.is_page { "Copy link" } else { "Copy tag" } text=link />
                </div>
            </fieldset>
        </Section>
    }
}

#[component]
fn PolicyControl(lab: Lab, control: Control) -> impl IntoView {
    let Control { key: name, label, kind, .. } = control.clone();
    let control = StoredValue::new(control);
    let value = move || lab.session.read().policy.of(&control.read_value()).clone();
    let set = move |setting| lab.change(|session| session.set(&control.read_value(), setting));
    let input = match kind {
        ControlKind::Choice(choices) => {
            let (options, values) = (options(&choices), choices.clone());
            let chosen = Signal::derive(move || {
                values.iter().position(|one| Setting::Choice(one.0) == value())
            });
            let on_choose = move |index: usize| set(Setting::Choice(choices[index].0));
            view! { <Radios legend=label name options chosen on_choose /> }.into_any()
        }
        ControlKind::Flag => {
            let checked = Signal::derive(move || value() == Setting::Flag(true));
            view! { <Checkbox name label checked on_change=move |on| set(Setting::Flag(on)) /> }
                .into_any()
        }
        ControlKind::Seconds(most) => {
            let seconds =
                Memo::new(
                    move |_| if let Setting::Seconds(seconds) = value() { seconds } else { 0 },
                );
            let on_slide = move |seconds| set(Setting::Seconds(seconds));
            view! { <Slider name label most seconds on_slide /> }.into_any()
        }
        ControlKind::Hosts(_) => {
            let field = move || lab.session.read().hosts_field(&control.read_value());
            let on_type =
                move |text| lab.change(|session| session.type_hosts(&control.read_value(), text));
            view! {
                <div on:change=move |_| lab.change(|session| session.confirm_hosts(&control.read_value()))>
                    <TextLine name label hint="host names, with commas" text=Signal::derive(move || field().text) on_type />
                </div>
                <p class="hint pending">{Signal::derive(move || field().pending)}</p>
                <Problem text=Signal::derive(move || field().problem) />
            }
            .into_any()
        }
    };
    let is_idle = move || lab.session.read().run.idle.contains(&name);
    view! {
        <div class=move || if is_idle() { "control idle" } else { "control" }>
            {input}
            {move || is_idle().then(|| view! { <span class="aside">"has no effect"</span> })}
        </div>
    }
}
