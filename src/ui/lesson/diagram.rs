//! The sequence diagram of one row. It is an ordered list, which the style sheet draws with
//! lifelines and arrows from each step's `--left` and `--right`.

use super::brief::classes;
use crate::lessons::{Exchange, Message, Row, Turn};
use crate::words::decimal;
use leptos::prelude::*;

/// With more parties than this, a narrow diagram writes their names on two levels.
const MOST_ABREAST: usize = 3;

/// Plain data in, so that it is redrawn by the closure of the lane or row that holds it.
pub(super) fn diagram(exchange: &Exchange, row: &Row) -> AnyView {
    let parties = &exchange.parties;
    let party = |name: &&'static str| view! { <div><span>{*name}</span></div> };
    let base = if parties.len() > MOST_ABREAST { "diagram crowded" } else { "diagram" };
    view! {
        <div class=format!("{base}{}", classes(row, false)) style=("--parties", parties.len().to_string())>
            <div class="parties" aria-hidden="true">{parties.iter().map(party).collect_view()}</div>
            <ol aria-label=format!("Who says what to whom in {}", row.id)>
                {exchange.messages.iter().map(|message| step(parties, message)).collect_view()}
            </ol>
        </div>
    }
    .into_any()
}

fn step(parties: &[&str], message: &Message) -> impl IntoView + use<> {
    let Message { from, to, ref text, turn } = *message;
    let name = |party: usize| parties.get(party).copied().unwrap_or_default();
    let (direction, speakers) = match from == to {
        true => ("alone", format!("{}: ", name(from))),
        false => (
            if from < to { "rightward" } else { "leftward" },
            format!("{} to {}: ", name(from), name(to)),
        ),
    };
    let (emphasis, flag) = match turn {
        None => ("", ""),
        Some(Turn::Stopped) => (" turn", "Stopped here. "),
        Some(Turn::WentWrong) => (" turn", "Goes wrong here. "),
    };
    view! {
        <li
            class=[direction, emphasis].concat()
            style=("--left", decimal(from.min(to) as f64))
            style=("--right", decimal(from.max(to) as f64))
        >
            <p>
                <strong>{flag}</strong>
                <span class=if from == to { "actor" } else { "unseen" }>{speakers}</span>
                {text.clone()}
            </p>
        </li>
    }
}
