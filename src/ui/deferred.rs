//! Sections of a lesson whose code is fetched only once the lesson itself is live.

use super::browser::{pause, use_nearness};
use super::lesson::Lab;
use super::widgets::{Button, Problem};
use crate::ui::LoadError;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::{pin::Pin, sync::Arc};

/// A reader who stays this long is given the sections unasked, so that finding in the page,
/// printing and screen readers reach them too.
const PATIENCE_MS: u32 = if cfg!(feature = "split") { 2000 } else { 0 };

pub(super) trait Sections: Send + Sync {
    fn view(&self, lab: Lab) -> AnyView;
}

pub(super) type Fetch = Pin<Box<dyn Future<Output = Result<Arc<dyn Sections>, LoadError>>>>;

/// How far the fetching has come. It is part of its page's state.
#[derive(Clone, Default)]
pub(super) enum Fetched {
    #[default]
    Unasked,
    Pending,
    Failed,
    Ready(Arc<dyn Sections>),
}

#[component]
pub(super) fn Deferred(
    lab: Lab,
    state: ArcRwSignal<Fetched>,
    fetch: Arc<dyn Fn() -> Fetch + Send + Sync>,
    /// What the sections are, in a sentence's middle.
    what: &'static str,
) -> impl IntoView {
    let shown = RwSignal::from(state.clone());
    let start = Callback::new(move |()| {
        if matches!(*state.read_untracked(), Fetched::Unasked | Fetched::Failed) {
            state.set(Fetched::Pending);
            let (state, fetching) = (state.clone(), fetch());
            spawn_local(async move {
                state.set(fetching.await.map_or(Fetched::Failed, Fetched::Ready))
            });
        }
    });
    let is_wanted = RwSignal::new(PATIENCE_MS == 0);
    spawn_local(async move {
        pause(PATIENCE_MS).await;
        is_wanted.try_set(true);
    });
    let place = NodeRef::new();
    let is_near = use_nearness(place, "1500px");
    Effect::new(move |_| {
        if (is_near.get() || is_wanted.get()) && matches!(*shown.read_untracked(), Fetched::Unasked)
        {
            start.run(());
        }
    });
    let content = move || {
        match shown.get() {
        Fetched::Ready(sections) => untrack(|| sections.view(lab)),
        Fetched::Failed => view! {
            <div class="part">
                <Problem text=format!("{what} could not be loaded. Check the connection, or reload the page.") />
                <Button label="Try again" on_press=start />
            </div>
        }
        .into_any(),
        Fetched::Unasked | Fetched::Pending => {
            view! { <p class="part hint deferred">{format!("{what} will appear here.")}</p> }.into_any()
        }
    }
    };
    view! { <div node_ref=place>{content}</div> }
}
