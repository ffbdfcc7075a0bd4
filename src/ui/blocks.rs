//! Drawing detail: checks, annotated fields, tokens and code.

use super::widgets::{copy_button, group, nothing, paragraph, span};
use crate::evidence::{Check, Status};
use crate::lessons::{Block, Field};
use leptos::prelude::*;

pub(super) fn blocks(blocks: Vec<Block>) -> AnyView {
    group("blocks", blocks.into_iter().map(block).collect())
}

fn block(block: Block) -> AnyView {
    match block {
        Block::Text(text) => paragraph("block wide", &text),
        Block::Checks(checks) => {
            listing("block wide checks", "Checks", checks.iter().map(check).collect())
        }
        Block::Fields(caption, fields) => {
            listing("block fields", &caption, fields.iter().map(field).collect())
        }
        Block::Code(caption, text) => code(&caption, text),
        Block::Token(token) => segments(token),
    }
}

fn listing(class: &'static str, caption: &str, items: Vec<AnyView>) -> AnyView {
    group(class, vec![paragraph("caption", caption), view! { <dl>{items}</dl> }.into_any()])
}

fn item(class: &'static str, name: &str, parts: Vec<AnyView>) -> AnyView {
    view! { <div class=class><dt>{name.to_owned()}</dt><dd>{parts}</dd></div> }.into_any()
}

fn check(check: &Check) -> AnyView {
    let status = match check.status {
        Status::Passed => "✓ passed",
        Status::Failed => "✕ failed",
        Status::Skipped => "– skipped",
    };
    let fix = check.fix.map_or_else(nothing, |fix| span("fix", fix));
    item(
        check.status.name(),
        check.name,
        vec![span("status", status), span("evidence", &check.evidence), fix],
    )
}

fn field(field: &Field) -> AnyView {
    let class = if field.flagged { "flagged" } else { "" };
    item(class, &field.name, vec![span("value", &field.value), span("note", &field.note)])
}

fn copyable(caption: AnyView, what: &str, text: String, body: Vec<AnyView>) -> AnyView {
    let bar =
        group("bar", vec![caption, copy_button(&format!("Copy {what}"), move || text.clone())]);
    group("block wide", vec![bar, view! { <pre>{body}</pre> }.into_any()])
}

pub(super) fn code(caption: &str, text: String) -> AnyView {
    let what = if caption.ends_with("JWKS") { "JWKS" } else { "code" };
    let body = vec![span("", &text)];
    copyable(paragraph("caption", caption), what, text, body)
}

fn segments(token: String) -> AnyView {
    const PARTS: [&str; 3] = ["header", "claims", "signature"];
    let is_signed = token.split('.').count() == PARTS.len();
    let mut body = Vec::new();
    for (index, segment) in token.split('.').enumerate() {
        body.push(span("dot", if index == 0 { "" } else { "." }));
        body.push(span(if is_signed || index == 0 { PARTS[index] } else { "" }, segment));
    }
    let mut key = vec![span("caption", "Token")];
    key.extend(PARTS.iter().take(if is_signed { 3 } else { 1 }).map(|part| span(part, part)));
    copyable(group("key", key), "token", token, body)
}
