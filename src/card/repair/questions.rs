//! What a repair leaves for the Card's author to decide.

use super::Notes;
use super::tidy::without_patch;
use crate::card::coverage::uncovered;
use crate::card::forms::{Form, says};
use crate::card::path::At;
use crate::card::safety::safety_findings;
use crate::card::validate::validate;
use crate::card::{Advertised, AgentCard, Finding, Severity, Shape, text};
use crate::urls::{UrlParser, UrlParts};
use std::collections::BTreeSet;

pub(super) fn about_what_was_lost(card: &AgentCard, repaired: &AgentCard, notes: &mut Notes) {
    let has_version = text(&card.0, "protocolVersion").is_some();
    let doubt = match card.shape() {
        Shape::Older if !has_version => {
            Some("The Card names none, so 0.3 is assumed, as its schema does.")
        }
        Shape::Older if card.claims_current_version() => {
            Some("The claim is kept, though the Card had 0.3's shape.")
        }
        _ => None,
    };
    if let Some(doubt) = doubt {
        notes.ask(
            &At::Top.member("protocolVersion"),
            &format!("{doubt} Is that what the agent speaks?"),
        );
    }
    let kept: BTreeSet<_> =
        repaired.interfaces().iter().map(|one| identity(one, has_version)).collect();
    for lost in card
        .interfaces()
        .iter()
        .filter(|one| one.is_older() && !kept.contains(&identity(one, has_version)))
    {
        let question = "supportedInterfaces has no entry with this URL, binding, version and tenant. Add one only if it is yours.";
        lost.at(&mut |at| notes.ask(at, question));
    }
    if says(&card.0, "authentication") && card.schemes().is_empty() {
        let question = "A2A no longer has it. Declare how callers authenticate in securitySchemes.";
        notes.ask(&At::Top.member("authentication"), question);
    }
}

fn identity<'a>(
    interface: &Advertised<'a>,
    with_version: bool,
) -> (&'a str, String, &'a str, &'a str) {
    let version = if with_version { without_patch(interface.version) } else { "" };
    (interface.url, interface.binding.to_ascii_uppercase(), version, interface.tenant)
}

pub(super) fn about_what_remains(
    repaired: &AgentCard,
    origin: Option<&UrlParts>,
    parser: UrlParser,
    notes: &mut Notes,
) {
    let findings = [validate(repaired), safety_findings(repaired, origin, parser)].concat();
    let is_open = |finding: &&Finding| {
        finding.severity == Severity::Error || finding.code == "unknown_binding"
    };
    for Finding { path, message, fix, .. } in findings.iter().filter(is_open) {
        notes.decisions.push(format!("{path}: {message} {fix}"));
    }
    let signed = Form::JavaScript.of(repaired);
    for path in signed.iter().flat_map(|signed| uncovered(repaired, Form::JavaScript, signed)) {
        notes.decisions.push(format!(
            "{path}: Python and JavaScript leave this out of what they sign, and Go does not. Give \
             it content, such as a scope or a description, or else remove it if it is not meant."
        ));
    }
    notes.decisions.extend(repaired.0.canonical().err());
}
