//! The policy panel.

use super::Lab;
use crate::lessons::{Control, ControlKind, Session, Setting};
use crate::ui::form::{Entry, Tick, fieldset, slider};
use crate::ui::widgets::{button, copy_button, group, nothing, paragraph, problem, section, span};
use leptos::prelude::*;

pub(super) fn panel(lab: Lab, time_axis: AnyView) -> AnyView {
    let controls = lab.session.read_untracked().outline().controls.clone();
    let mut parts = Vec::new();
    let mut heading = "";
    for control in controls {
        if std::mem::replace(&mut heading, control.group) != heading {
            parts.push(paragraph("group", heading));
        }
        parts.push(self::control(lab, control));
    }
    let link = move || {
        let query = lab.session.read_untracked().policy.to_query();
        lab.shell.host().map(|host| host.link(&query)).unwrap_or_default()
    };
    let reset = move || lab.change(&|session| session.follow(""));
    parts.push(time_axis);
    parts.push(group("actions", vec![button("", "Reset", reset), copy_button("Copy link", link)]));
    let class = if heading.is_empty() { "whole" } else { "whole dense" };
    section("card panel", "Policy", vec![fieldset(class, "Policy", !lab.shell.is_live(), parts)])
}

fn control(lab: Lab, control: Control) -> AnyView {
    let key = control.key;
    let set = move |setting: Setting| lab.change(&|session| session.set(key, setting.clone()));
    let typed = RwSignal::new(String::new());
    lab.draw(move |session| {
        let idle = session.run.idle.contains(&key);
        let input = match control.kind {
            ControlKind::Choice(choices) => {
                let option = |&(value, label): &(&'static str, &str)| {
                    let checked = session.policy.is(key, value);
                    Tick { kind: "radio", name: key, value, label, checked }
                        .view(move |_| set(Setting::Choice(value)))
                };
                let options = group("segments", choices.iter().map(option).collect());
                fieldset("choice", &control.label, false, vec![options])
            }
            ControlKind::Flag => {
                let (label, checked) = (control.label.as_str(), session.policy.flag(key));
                Tick { kind: "checkbox", name: key, value: "true", label, checked }
                    .view(move |on| set(Setting::Flag(on)))
            }
            ControlKind::Seconds(most) => {
                let slide = move |seconds| set(Setting::Seconds(seconds));
                slider(key, &control.label, (session.policy.seconds(key), most), slide)
            }
            ControlKind::Hosts(_) => hosts(lab, session, &control, typed),
        };
        match idle {
            true => group("control idle", vec![input, span("aside", "has no effect")]),
            false => group("control", vec![input, nothing()]),
        }
    })
}

/// Keeps the reader's own spelling, or their mistake, until something else changes the list.
fn hosts(lab: Lab, session: &Session, control: &Control, typed: RwSignal<String>) -> AnyView {
    let current = session.policy.get(control.key);
    let (text, fault) = match control.read_text(&typed.read()) {
        Err(fault) if !session.followed_link() => {
            (typed.get(), format!("{fault} The last valid list still applies."))
        }
        Ok(read) if Some(&read) == current => (typed.get(), String::new()),
        _ => (current.map(Setting::text).unwrap_or_default(), String::new()),
    };
    let entry = Entry { name: control.key, label: &control.label, hint: "host names, with commas" };
    let control = control.clone();
    let input = move |text: String| {
        let kept = || lab.session.read_untracked().policy.get(control.key).cloned();
        if let Some(setting) = control.read_text(&text).ok().or_else(kept) {
            lab.change(&|session| session.set(control.key, setting.clone()));
        }
        typed.set(text);
    };
    group("", vec![entry.line_with(text, Box::new(input)), problem(&fault)])
}
