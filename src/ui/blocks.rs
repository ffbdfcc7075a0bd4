//! Drawing detail: checks, annotated fields, tokens and code.

use super::page::{Handover, WORKBENCH};
use super::widgets::CopyButton;
use crate::evidence::{Check, Status};
use crate::lessons::{Block, Field, Specimen};
use leptos::prelude::*;

#[component]
pub(super) fn Blocks(blocks: Vec<Block>) -> impl IntoView {
    view! { <div class="blocks">{blocks.into_iter().map(block).collect_view()}</div> }
}

/// Blocks that change with every key press. Only those that differ are drawn again.
#[component]
pub(super) fn LiveBlocks(blocks: Signal<Vec<Block>>) -> impl IntoView {
    let blocks = Memo::new(move |_| blocks.get());
    let at = move |index: usize| {
        let one = Memo::new(move |_| blocks.read().get(index).cloned());
        move || one.get().map(block)
    };
    view! { <div class="blocks"><For each=move || 0..blocks.read().len() key=|index| *index children=at /></div> }
}

fn block(block: Block) -> AnyView {
    match block {
        Block::Text(text) => view! { <p class="block wide">{text}</p> }.into_any(),
        Block::Checks(checks) => view! { <Checks checks /> }.into_any(),
        Block::Fields(caption, fields) => view! { <Fields caption fields /> }.into_any(),
        Block::Code(caption, text) => view! { <Code caption text /> }.into_any(),
        Block::Keys(caption, text) => view! { <Code caption text button="Copy JWKS" /> }.into_any(),
        Block::Token(token) => view! { <Segments token /> }.into_any(),
        Block::Sample(sample) => view! { <ToWorkbench sample /> }.into_any(),
    }
}

/// The name of a check or gate as it is shown. The style sheet can raise only its first letter.
pub(super) fn spelled(name: &'static str) -> &'static str {
    match name {
        "url" => "URL",
        "https" => "HTTPS",
        _ => name,
    }
}

/// It goes there in memory. The link itself holds nothing but the page's name.
#[component]
fn ToWorkbench(sample: Specimen) -> impl IntoView {
    let (offer, rest) = match sample {
        Specimen::Token(_) => {
            ("Open this token in the workbench", ", with its keys and the lesson's clock.")
        }
        Specimen::Card(_) => ("Open this Card in the workbench", ", with the publisher's keys."),
    };
    use_context::<Handover>().map(|handover| view! {
        <p class="block wide">
            <a href=format!("#lesson={WORKBENCH}") on:click=move |_| handover.0.set(Some(sample.clone()))>{offer}</a>
            {rest}
        </p>
    })
}

#[component]
fn Checks(checks: Vec<Check>) -> impl IntoView {
    let line = |check: Check| {
        let status = match check.status {
            Status::Passed => "✓ passed",
            Status::Failed => "✕ failed",
            Status::Skipped => "– skipped",
        };
        view! {
            <div class=check.status.name()>
                <dt>{spelled(check.name)}</dt>
                <dd>
                    <span class="status">{status}</span>
                    <span class="evidence">{check.evidence}</span>
                    {check.fix.map(|fix| view! { <span class="fix">{fix}</span> })}
                </dd>
            </div>
        }
    };
    view! {
        <div class="block wide checks">
            <p class="caption">"Checks"</p>
            <dl>{checks.into_iter().map(line).collect_view()}</dl>
        </div>
    }
}

#[component]
fn Fields(caption: String, fields: Vec<Field>) -> impl IntoView {
    let line = |field: Field| {
        view! {
            <div class=if field.flagged { "flagged" } else { "" }>
                <dt>{field.name}</dt>
                <dd>
                    <span class="value">{field.value}</span>
                    <span class="note">{field.note}</span>
                </dd>
            </div>
        }
    };
    view! {
        <div class="block fields">
            <p class="caption">{caption}</p>
            <dl>{fields.into_iter().map(line).collect_view()}</dl>
        </div>
    }
}

/// Preformatted text that can be copied.
#[component]
pub(super) fn Code(
    caption: String,
    text: String,
    #[prop(default = "Copy code")] button: &'static str,
) -> impl IntoView {
    view! {
        <div class="block wide">
            <div class="bar">
                <p class="caption">{caption}</p>
                <CopyButton label=button text=text.clone() />
            </div>
            <pre>{text}</pre>
        </div>
    }
}

#[component]
fn Segments(token: String) -> impl IntoView {
    const PARTS: [&str; 3] = ["header", "claims", "signature"];
    // Of anything but a signed token, only the header is known.
    let known = if token.split('.').count() == PARTS.len() { &PARTS[..] } else { &PARTS[..1] };
    let segment = |(index, segment): (usize, &str)| {
        view! {
            <span class="dot">{if index == 0 { "" } else { "." }}</span>
            <span class=known.get(index).copied().unwrap_or_default()>{segment.to_owned()}</span>
        }
    };
    let segments = token.split('.').enumerate().map(segment).collect_view();
    view! {
        <div class="block wide">
            <div class="bar">
                <div class="key">
                    <span class="caption">"Token"</span>
                    {known.iter().map(|&part| view! { <span class=part>{part}</span> }).collect_view()}
                </div>
                <CopyButton label="Copy token" text=token />
            </div>
            <pre>{segments}</pre>
        </div>
    }
}
