//! Forge one: the reader edits a token and sends it to the fictional receiver.

use crate::lessons::tokens::{Forgery, Seal, Tokens};
use crate::ui::element::{Node, live};
use crate::ui::form::{Entry, segments};
use crate::ui::lesson::{Lab, stage};
use crate::ui::state::{State, blank};
use crate::ui::widgets::{button, group, paragraph, problem, section};

const SEALS: [(&str, Seal); 3] = [
    ("Keep the signature", Seal::Keep),
    ("Strip it", Seal::Strip),
    ("Sign with my own key", Seal::OwnKey),
];

pub(super) fn forge(lab: Lab, tokens: &Tokens) -> Node {
    let draft = State::new(tokens.draft(0));
    let fault = blank();
    let edit = move |change: &dyn Fn(&Tokens, &mut Forgery)| send(lab, draft, fault, change);
    let ids: Vec<String> =
        lab.peek(|session| session.run.rows.iter().map(|row| row.id.clone()).collect());
    let form = live(move || {
        let Forgery { original, ref header, ref claims, seal } = *draft.get();
        let start = move |index| edit(&|tokens, draft| *draft = tokens.draft(index));
        let reseal =
            move |index: usize| edit(&|tokens, draft| tokens.reseal(draft, SEALS[index].1));
        let type_header = move |text: String| edit(&|_, draft| draft.header.clone_from(&text));
        let type_claims = move |text: String| edit(&|_, draft| draft.claims.clone_from(&text));
        let ids: Vec<&str> = ids.iter().map(String::as_str).collect();
        let sealed = SEALS.iter().position(|choice| choice.1 == seal);
        let parts = vec![
            segments("Start from", "original", &ids, Some(original), Box::new(start)),
            segments("Then", "seal", &SEALS.map(|choice| choice.0), sealed, Box::new(reseal)),
            Entry::area("header", "Header", "").showing(header, Box::new(type_header)),
            Entry::area("claims", "Claims", "").showing(claims, Box::new(type_claims)),
        ];
        group("pair", parts)
    });
    let result = lab.draw(move |session| match &session.forged {
        Some((_, row)) => {
            let lane = stage::single_lane(row, session.run.rows.len(), &session.run.gates);
            group("forged", vec![lane, paragraph("", &row.message)])
        }

        None => problem(&fault.get()),
    });
    let withdraw = move || {
        lab.change(&|session| {
            session.send(None);
            false
        })
    };
    // One button in one place, so that pressing it keeps the focus.
    let toggle = lab.draw(move |session| match session.forged {
        Some(_) => button("send", "Withdraw it", withdraw),
        None => button("send primary", "Send it as it is", move || edit(&|_, _| {})),
    });
    let hint = "Your turn. Edit a token, decide what to do about its signature, and it runs at once under the \
                current policy, in a lane of its own. It counts in no metric.";
    section("part forge", "Forge one", vec![paragraph("hint", hint), form, toggle, result])
}

/// Edits the draft, and sends it or says why it cannot be sent.
fn send(
    lab: Lab,
    draft: State<Forgery>,
    fault: State<String>,
    change: &dyn Fn(&Tokens, &mut Forgery),
) {
    let Some(tokens) = lab.peek(|session| session.entry.tokens.clone()) else { return };
    let mut forgery = Forgery::clone(&draft.peek());
    change(&tokens, &mut forgery);
    fault.change_to(String::new());
    lab.change(&|session| {
        session.send(tokens.forge(&forgery).map_err(|error| fault.set(error)).ok());
        if let Some((_, row)) = &session.forged {
            lab.shell().announce(row.event().text);
        }
        false
    });
    draft.set(forgery);
}
