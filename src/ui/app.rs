//! From the element's attributes to a lesson, a scenario being minted, or the workbench.

use super::widgets::{live, problem, soon};
use super::{Options, Shell, frame, lesson, workbench};
use crate::evidence::quoted;
use crate::lessons::tokens::{Minting, Scenario};
use crate::lessons::{Catalog, Entry};
use leptos::prelude::*;

/// How long minting may hold the page before it lets it breathe.
const SLICE_MS: f64 = 12.0;

pub(super) fn app(shell: Shell, options: &Options) -> AnyView {
    let id = match options.lesson.trim() {
        "" => "tokens",
        id => id,
    };
    let mut problems = Vec::new();
    let article = match options.view.trim() {
        "" | "article" => true,
        "experiment" => false,
        other => {
            problems.push(format!("{} is not a view: use article or experiment.", quoted(other)));
            true
        }
    };
    let known = frame::tabs().map(|(id, _)| id);
    let id = if known.contains(&id) {
        id
    } else {
        problems.push(Catalog::unknown(id, &known));
        "tokens"
    };
    let body = match &options.scenario {
        Some(text) => Catalog::check_takes_scenario(id).and_then(|()| scenario(shell, text)),
        None if id == workbench::ID => Ok(workbench::workbench(shell, article)),
        None => {
            shell.catalog.get_value().open(id).map(|entry| lesson::lesson(shell, entry, article))
        }
    };
    view! {
        <div class="sheet" role=shell.page.then_some("main") on:click=move |click| frame::follow_link(shell, &click)>
            {problem(&problems.join(" "))}
            {body.unwrap_or_else(|fault| problem(&fault))}
            <p class="unseen" role="status">{live(move || shell.status.get().into_any())}</p>
        </div>
    }
    .into_any()
}

type Minted = RwSignal<Option<Result<Entry, String>>, LocalStorage>;

fn scenario(shell: Shell, text: &str) -> Result<AnyView, String> {
    let minted: Minted = RwSignal::new_local(None);
    let progress = RwSignal::new(String::new());
    mint_on(Minting::new(Scenario::read(text)?)?, progress, minted);
    Ok(live(move || match minted.get() {
        Some(Ok(entry)) => untrack(|| lesson::lesson(shell, entry, false)),
        Some(Err(fault)) => problem(&fault),
        None => view! { <p class="shell-waiting">{live(move || progress.get().into_any())}</p> }
            .into_any(),
    }))
}

fn mint_on(mut minting: Minting, progress: RwSignal<String>, minted: Minted) {
    let deadline = js_sys::Date::now() + SLICE_MS;
    // A step that fails ends the loop too, and `finish` meets the same fault and reports it.
    while minting.step() == Ok(true) {
        if js_sys::Date::now() > deadline {
            let (done, all) = minting.progress();
            progress.set(format!("Minting the scenario's tokens: {done} of {all}"));
            return soon(move || mint_on(minting, progress, minted), progress);
        }
    }
    minted.set(Some(minting.finish().map(Entry::from)));
}
