//! From the element's attributes to a lesson, a scenario being minted, or the workbench.

use super::browser::after;
use super::element::{Node, el, live};
use super::state::State;
use super::widgets::{paragraph, problem};
use super::{Options, Shared, Shell, frame, lesson, workbench};
use crate::lessons::tokens::{Minting, Scenario};
use crate::lessons::{Catalog, Entry};
use crate::words::quoted;

/// How long minting may hold the page before it lets it breathe.
const SLICE_MS: f64 = 12.0;

pub(super) fn app(shell: Shell, options: &Options) -> Node {
    let mut problems = Vec::new();
    let known = frame::tabs().map(|(id, _)| id);
    let id = match options.lesson.trim() {
        id if known.contains(&id) => id,
        other => {
            problems.extend((!other.is_empty()).then(|| Catalog::unknown(other, &known)));
            "tokens"
        }
    };
    let view = options.view.trim();
    if !["", "article", "experiment"].contains(&view) {
        problems.push(format!("{} is not a view: use article or experiment.", quoted(view)));
    }
    let article = view != "experiment";
    let body = match &options.scenario {
        Some(text) => Catalog::check_takes_scenario(id).and_then(|()| scenario(shell, text)),
        None if id == workbench::ID => Ok(workbench::workbench(shell, article)),
        None => shell.catalog().open(id).map(|entry| lesson::lesson(shell, &entry, article)),
    };
    let Shared { status, complaint, .. } = *shell.0.peek();
    complaint.set(problems.join(" "));
    let sheet = el("div", "sheet").maybe("role", options.page, "main");
    sheet.on("click", move |click| frame::follow_link(shell, click)).holding(vec![
        live(move || problem(&complaint.get())),
        body.unwrap_or_else(|fault| problem(&fault)),
        live(move || el("p", "unseen").attr("role", "status").text(&status.get())),
    ])
}

enum Minted {
    Partly(usize, usize),
    Wholly(Entry),
    Failed(String),
}

fn scenario(shell: Shell, text: &str) -> Result<Node, String> {
    let minted = State::new(Minted::Partly(0, 0));
    mint_on(Minting::new(Scenario::read(text)?)?, minted);
    Ok(live(move || match &*minted.get() {
        Minted::Partly(done, all) => {
            paragraph("shell-waiting", &format!("Minting the scenario's tokens: {done} of {all}"))
        }
        Minted::Wholly(entry) => lesson::lesson(shell, entry, false),
        Minted::Failed(fault) => problem(fault),
    }))
}

fn mint_on(mut minting: Minting, minted: State<Minted>) {
    let deadline = js_sys::Date::now() + SLICE_MS;
    // A step that fails ends the loop too, and `finish` meets the same fault and reports it.
    while minted.is_alive() && minting.step() == Ok(true) {
        if js_sys::Date::now() > deadline {
            let (done, all) = minting.progress();
            minted.set(Minted::Partly(done, all));
            return after(0, Box::new(move |_| mint_on(minting, minted)));
        }
    }
    if minted.is_alive() {
        minted.set(
            minting.finish().map_or_else(Minted::Failed, |tokens| Minted::Wholly(tokens.into())),
        );
    }
}
