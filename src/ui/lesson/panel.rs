//! The policy panel.

use super::Lab;
use crate::lessons::{Control, ControlKind, Session, Setting};
use crate::ui::element::{Node, nothing};
use crate::ui::form::{Entry, checkbox, controls, radios, slider};
use crate::ui::state::{State, blank};
use crate::ui::widgets::{button, copy_button, group, paragraph, problem, section, span};

pub(super) fn panel(lab: Lab, time_axis: Node) -> Node {
    let lesson = lab.peek(|session| session.entry.lesson.clone());
    let mut parts = Vec::new();
    let mut heading = "";
    for (index, each) in lesson.outline().controls.iter().enumerate() {
        if std::mem::replace(&mut heading, each.group) != heading {
            parts.push(paragraph("group", heading));
        }
        let typed = blank();
        parts.push(lab.draw(move |session| control(lab, session, index, typed)));
    }
    let link = move || {
        let query = lab.peek(|session| session.policy.to_query());
        lab.shell().host().map(|host| host.link(&query)).unwrap_or_default()
    };
    let reset = move || lab.shell().follow("");
    parts.push(time_axis);
    parts.push(group("actions", vec![button("", "Reset", reset), copy_button("Copy link", link)]));
    let class = if heading.is_empty() { "whole" } else { "whole dense" };
    section("card panel", "Policy", vec![controls(class, "Policy", lab.shell().is_live(), parts)])
}

fn set(lab: Lab, key: &'static str, setting: Setting) {
    lab.change(&|session| session.set(key, setting.clone()));
}

fn control(lab: Lab, session: &Session, index: usize, typed: State<String>) -> Node {
    let Control { key, ref label, kind, .. } = session.outline().controls[index];
    let policy = &session.policy;
    let input = match kind {
        ControlKind::Choice(choices) => {
            let chosen = choices.iter().position(|(value, _)| policy.is(key, value));
            radios(
                label,
                key,
                choices,
                chosen,
                Box::new(move |at| set(lab, key, Setting::Choice(choices[at].0))),
            )
        }
        ControlKind::Flag => checkbox(
            key,
            label,
            policy.flag(key),
            Box::new(move |on| set(lab, key, Setting::Flag(on))),
        ),
        ControlKind::Seconds(most) => {
            let slide = move |seconds| set(lab, key, Setting::Seconds(seconds));
            slider(key, label, policy.seconds(key), most, Box::new(slide))
        }
        ControlKind::Hosts(_) => hosts(lab, session, index, typed),
    };
    match session.run.idle.contains(&key) {
        true => group("control idle", vec![input, span("aside", "has no effect")]),
        false => group("control", vec![input, nothing()]),
    }
}

/// Keeps the reader's own spelling, or their mistake, until a link changes the list.
fn hosts(lab: Lab, session: &Session, index: usize, typed: State<String>) -> Node {
    let control = &session.outline().controls[index];
    let current = session.policy.get(control.key);
    if session.followed_link() {
        typed.change_to(String::new());
    }
    let text = typed.get();
    let (text, fault) = match control.read_text(&text) {
        Err(fault) => (text, format!("{fault} The last valid list still applies.")),
        Ok(read) if Some(&read) == current => (text, String::new()),
        _ => (current.map(Setting::text).unwrap_or_default().into(), String::new()),
    };
    let input = move |text: String| {
        lab.change(&|session| {
            let control = &session.outline().controls[index];
            let setting =
                control.read_text(&text).ok().or_else(|| session.policy.get(control.key).cloned());
            let key = control.key;
            setting.is_some_and(|setting| session.set(key, setting))
        });
        typed.set(text);
    };
    let entry = Entry::line(control.key, &control.label, "host names, with commas");
    group("", vec![entry.showing(&text, Box::new(input)), problem(&fault)])
}
