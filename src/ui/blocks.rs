//! Drawing detail: checks, annotated fields, tokens and code.

use crate::evidence::{Check, Status};
use crate::lessons::{Block, Field};
use crate::ui::element::{Node, el, nothing};
use crate::ui::widgets::{copy_button, group, paragraph, span};

pub(super) fn blocks(blocks: Vec<Block>) -> Node {
    group("blocks", blocks.into_iter().map(block).collect())
}

fn block(block: Block) -> Node {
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

fn listing(class: &'static str, caption: &str, items: Vec<Node>) -> Node {
    group(class, vec![paragraph("caption", caption), el("dl", "").holding(items)])
}

fn item(class: &'static str, name: &str, parts: Vec<Node>) -> Node {
    group(class, vec![el("dt", "").text(name), el("dd", "").holding(parts)])
}

fn check(check: &Check) -> Node {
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

fn field(field: &Field) -> Node {
    let class = if field.flagged { "flagged" } else { "" };
    item(class, &field.name, vec![span("value", &field.value), span("note", &field.note)])
}

fn copyable(caption: Node, what: &str, text: String, body: Vec<Node>) -> Node {
    let bar =
        group("bar", vec![caption, copy_button(&format!("Copy {what}"), move || text.clone())]);
    group("block wide", vec![bar, el("pre", "").holding(body)])
}

pub(super) fn code(caption: &str, text: String) -> Node {
    let what = if caption.ends_with("JWKS") { "JWKS" } else { "code" };
    let body = vec![span("", &text)];
    copyable(paragraph("caption", caption), what, text, body)
}

fn segments(token: String) -> Node {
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
