//! Links and scenarios that were saved from a release open as they did there.
//!
//! `saved/results.json` holds what that release made of each. Add to it, and never edit it.
#![allow(clippy::unwrap_used)]

use agent_trust_lab::json::Json;
use agent_trust_lab::lessons::{self, Session, tokens::Tokens};
use agent_trust_lab::registry::parse_url;
use std::sync::Arc;

/// Verdicts that a release got wrong: the link, its mistakes then, and its mistakes now.
/// CHANGELOG.md explains each.
const CORRECTED: [(&str, &str, &str); 1] = [
    // With no proof, P7 is published while its name leads inside the network.
    ("#lesson=publication&proof=none", "P3 P4 P5 P9 P11", "P3 P4 P5 P7 P9 P11"),
];

fn saved(kind: &str) -> Vec<(String, Json)> {
    let results = Json::parse(include_str!("saved/results.json")).unwrap();
    let members = results.get(kind).unwrap().members();
    assert!(members.len() >= 3);
    members.iter().map(|(name, result)| (name.to_string(), result.clone())).collect()
}

#[test]
fn a_link_gives_the_same_mistakes() {
    for (link, mistakes) in saved("links") {
        let target = link.strip_prefix("#lesson=").unwrap();
        let (id, query) = target.split_once('&').unwrap_or((target, ""));
        let session = Session::new(lessons::open(id, parse_url).unwrap(), query);
        assert_eq!(session.link_problem(), "", "{link}");
        let wrong = session.run.rows.iter().filter(|row| !row.correct());
        let wrong: Vec<&str> = wrong.map(|row| row.id.as_str()).collect();
        let then = mistakes.as_str().unwrap();
        let corrected = CORRECTED.iter().find(|entry| (entry.0, entry.1) == (&link, then));
        assert_eq!(wrong.join(" "), corrected.map_or(then, |entry| entry.2), "{link}");
    }
}

#[test]
fn a_scenario_gives_the_same_rows() {
    for (file, rows) in saved("scenarios") {
        let text = std::fs::read_to_string(format!("tests/saved/{file}")).unwrap();
        let session = Session::new(Arc::new(Tokens::from_scenario(&text).unwrap()), "");
        let found = session.run.rows.iter();
        let found: Vec<_> = found
            .map(|row| format!("{}: {}", row.label, row.reason.unwrap_or("accepted")))
            .collect();
        let rows: Vec<_> = rows.items().iter().filter_map(Json::as_str).collect();
        assert_eq!(found, rows, "{file}");
    }
}
