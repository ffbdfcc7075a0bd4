//! Take it home: the reader's policy as a guard or as library code, and a test kit for their agent.

use super::blocks::Code;
use super::browser::{download, pause};
use super::form::{Radios, TextLine, labels};
use super::shell::Shell;
use super::widgets::{Button, Problem, Scroller, Section};
use crate::export::{Advice, KeyFile, KitMaker, KitSettings, Offer, Review, SafePolicy, Target};
use crate::jose::Algorithm;
use crate::platform::{random_seed, unix_now};
use crate::workbench::{KitStatus, TakeHome};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;

#[component]
pub(super) fn TakeItHome(
    shell: Shell,
    state: ArcRwSignal<TakeHome>,
    /// The reader's policy, with its holes.
    review: Memo<Review>,
    /// What the reader's own token and keys call for beside the code.
    #[prop(into)]
    advise: Callback<Arc<Offer>, Advice>,
    /// Fields to show beside the place of the JWKS.
    #[prop(optional)]
    children: Option<Children>,
) -> impl IntoView {
    let choices = RwSignal::from(state.clone());
    let target = Memo::new(move |_| choices.read().target);
    // Closing a hole changes the review, but not the policy that is exported.
    let closed = Memo::new(move |_| review.read().closed.clone());
    let offer = Memo::new(move |_| {
        Some(Arc::new(Offer::new(target.get().library(), closed.read().as_ref()?)))
    });
    let code = move || {
        Some(match target.get().listings(&offer.get()?.policy) {
            Ok(files) => files
                .into_iter()
                .map(|file| {
                    view! {
                        <Scroller class="source" label=file.caption.clone()>
                            <Code caption=file.caption text=file.code />
                        </Scroller>
                    }
                })
                .collect_view()
                .into_any(),
            Err(text) => view! { <Problem text /> }.into_any(),
        })
    };
    // Apart from the code, so that pasting a token does not write that again.
    let advice = Memo::new(move |_| offer.get().map(|offer| advise.run(offer)).unwrap_or_default());
    let start_kit = Callback::new(move |()| {
        if let Some(offer) = offer.get_untracked() {
            spawn_local(save_kit(shell, state.clone(), offer.policy.clone()));
        }
    });
    let kit_status = move || offer.get().map(|offer| choices.read().kit_sentence(&offer.policy));
    view! {
        <Section class="part take-home" title="Take it home">
            <div class="pair">
                {children.map(|fields| fields())}
                <TextLine
                    name="jwks"
                    label="Where the pinned JWKS is"
                    hint="An https URL or a file path"
                    text=Signal::derive(move || choices.read().jwks.clone())
                    on_type=move |text| choices.write().jwks = text
                />
            </div>
            <div>
                {move || holes(&review.read())}
                <Show when=move || offer.read().is_some()>
                    {Target::rows().map(|(legend, row)| view! { <Targets legend row choices /> }).collect_view()}
                    <p class="hint">{move || target.get().summary()}</p>
                    {move || view! { <Notes shell advice=advice.get() /> }}
                    {code}
                    <p class="hint">
                        "The test kit proves that the policy is in force: the lesson's eight tokens and many more, \
                         made for this policy with fresh keys, each with the decision to expect. Use the download in \
                         unit tests with a fixed clock. For a running agent, the npm package's command trust-lab \
                         check sends the same cases to it."
                    </p>
                    <div class="actions">
                        <Button class="primary" label="Download the test kit" on_press=start_kit />
                        <span class="hint">{kit_status}</span>
                    </div>
                </Show>
            </div>
        </Section>
    }
}

#[component]
fn Targets(legend: &'static str, row: Vec<Target>, choices: RwSignal<TakeHome>) -> impl IntoView {
    let name = if matches!(row[0], Target::Guard(_)) { "sdk" } else { "library" };
    let options = labels(&row.iter().map(|one| one.label()).collect::<Vec<_>>());
    let row = StoredValue::new(row);
    let chosen = Signal::derive(move || {
        row.read_value().iter().position(|one| *one == choices.read().target)
    });
    view! { <Radios legend name options chosen on_choose=move |index: usize| choices.write().target = row.read_value()[index] /> }
}

fn holes(review: &Review) -> Option<impl IntoView + use<>> {
    let lead = match &review.closed {
        None => "Only a safe policy is exported. First:".into(),
        Some(policy) => format!(
            "This policy has holes, so it is offered closed: signatures verified with pinned keys, only {}, the \
             audience required, {} s of leeway.",
            Algorithm::list(policy.algorithms(), "and"),
            policy.leeway()
        ),
    };
    let holes = review.holes.iter().map(|hole| view! { <p class="hole">{hole.clone()}</p> });
    (!review.holes.is_empty()).then(|| {
        view! {
            <div class="notice">
                <p class="caption">{lead}</p>
                {holes.collect_view()}
            </div>
        }
    })
}

#[component]
fn Notes(shell: Shell, advice: Advice) -> impl IntoView {
    let key_file = advice.key_file.map(|file| {
        let caption = file.caption();
        let save = move || {
            let saved =
                download(KeyFile::NAME, &file.text()).map(|()| format!("Saved {}.", KeyFile::NAME));
            shell.announce(saved.unwrap_or_else(|why| why));
        };
        view! {
            <div class="actions">
                <Button label=format!("Download {}", KeyFile::NAME) on_press=save />
                <span class="hint">{caption}</span>
            </div>
        }
    });
    view! {
        <div class="advice">
            {advice.notes.into_iter().map(|note| view! { <p class="notice">{note}</p> }).collect_view()}
            {key_file}
        </div>
    }
}

async fn save_kit(shell: Shell, state: ArcRwSignal<TakeHome>, policy: SafePolicy) {
    if !state.write().begin_kit(&policy) {
        return;
    }
    let saved = async {
        let mut maker =
            KitMaker::new(KitSettings::testing(policy.rules()), unix_now() as i64, random_seed())?;
        // One step a task, so that the search for RSA primes never freezes the page.
        loop {
            match maker.step()? {
                Some(kit) => {
                    return download(TakeHome::KIT_FILE, &kit.pretty())
                        .map(|()| KitStatus::saved(&kit));
                }
                None => pause(0).await,
            }
        }
    };
    let status = saved.await.unwrap_or_else(KitStatus::Failed);
    shell.announce(status.sentence());
    state.write().end_kit(status);
}
