//! Forge one: the reader edits a token and sends it to the fictional receiver.

use crate::lessons::tokens::{Forgery, Seal, Tokens};
use crate::ui::form::{Entry, segments};
use crate::ui::lesson::{Lab, stage};
use crate::ui::widgets::{button, group, live, paragraph, problem, section};
use leptos::prelude::*;

const SEALS: [(&str, Seal); 3] = [
    ("Keep the signature", Seal::Keep),
    ("Strip it", Seal::Strip),
    ("Sign with my own key", Seal::OwnKey),
];

pub(super) fn forge(lab: Lab, tokens: &Tokens) -> AnyView {
    let draft = RwSignal::new(tokens.draft(0));
    let fault = RwSignal::new(String::new());
    let edit = move |change: &dyn Fn(&Tokens, &mut Forgery)| {
        let mut session = lab.session.write();
        let Some(tokens) = session.entry.tokens.clone() else { return };
        change(&tokens, &mut draft.write());
        let forged = tokens.forge(&draft.read_untracked());
        fault.set(forged.as_ref().err().cloned().unwrap_or_default());
        session.send(forged.ok());
        if let Some((_, row)) = &session.forged {
            lab.shell.announce(row.event().text);
        }
    };
    let ids: Vec<String> =
        lab.session.read_untracked().run.rows.iter().map(|row| row.id.clone()).collect();
    let form = live(move || {
        let Forgery { original, header, claims, seal } = draft.get();
        let start = move |index| edit(&|tokens, draft| *draft = tokens.draft(index));
        let reseal =
            move |index: usize| edit(&|tokens, draft| tokens.reseal(draft, SEALS[index].1));
        let type_header = move |text: String| edit(&|_, draft| draft.header.clone_from(&text));
        let type_claims = move |text: String| edit(&|_, draft| draft.claims.clone_from(&text));
        let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
        let sealed = SEALS.iter().position(|choice| choice.1 == seal);
        let parts = vec![
            segments("Start from", "original", &ids, Some(original), start),
            segments("Then", "seal", &SEALS.map(|choice| choice.0), sealed, reseal),
            Entry { name: "header", label: "Header", hint: "" }
                .area_with(header, Box::new(type_header)),
            Entry { name: "claims", label: "Claims", hint: "" }
                .area_with(claims, Box::new(type_claims)),
        ];
        group("pair", parts)
    });
    let result = lab.draw(move |session| match &session.forged {
        Some((_, row)) => {
            let lane = stage::single_lane(row, session.run.rows.len(), &session.run.gates);
            group("forged", vec![lane, paragraph("", &row.message)])
        }
        None if fault.read().is_empty() => {
            button("primary", "Send it as it is", move || edit(&|_, _| {}))
        }
        None => problem(&fault.read()),
    });
    let hint = "Your turn. Edit a token, decide what to do about its signature, and it runs at once under the \
                current policy, in a lane of its own. It counts in no metric.";
    section("part forge", "Forge one", vec![paragraph("hint", hint), form, result])
}
