//! The heading of every page, and the tabs. The element follows their links.

use super::page::{Heading, tabs};
use super::shell::Shell;
use leptos::prelude::*;

#[component]
pub(super) fn Masthead(shell: Shell, heading: Heading) -> impl IntoView {
    let Heading { id: current, topic, title } = heading;
    let tab = |(id, name): (&str, &'static str)| {
        view! { <a href=format!("#lesson={id}") aria-current=(id == current).then_some("page")>{name}</a> }
    };
    let tabs = shell.has_prose.then(|| {
        view! { <nav aria-label=title.clone()>{tabs().into_iter().map(tab).collect_view()}</nav> }
    });
    view! {
        <div class=if shell.has_prose { "masthead" } else { "masthead bare" }>
            <p class="topic">{topic}</p>
            {tabs}
            {match shell.is_page {
                true => view! { <h1 class="title">{title}</h1> }.into_any(),
                false => view! { <h2 class="title">{title}</h2> }.into_any(),
            }}
        </div>
    }
}
