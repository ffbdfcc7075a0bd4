//! What the reader of a report must know beside its findings.

use super::words::doors_in_words;
use crate::probe::answer::Answer;
use crate::probe::door::Door;
use crate::probe::observed::{CardSeen, Isolation, Observed, Source};
use crate::words::{listed, quoted_list};

/// What the check did of its own accord, which a reader of the report must know.
pub(in crate::probe) fn notes(observed: &Observed) -> Vec<String> {
    let mut notes = Vec::new();
    if !observed.plan.other_origins.is_empty() {
        notes.push(format!(
            "The Card advertises {}, which was not contacted. Its paths were tried on {}.",
            listed(&observed.plan.other_origins, "and"),
            observed.origin
        ));
    }
    if !observed.added_scopes.is_empty() {
        let scopes = quoted_list(&observed.added_scopes, "and");
        notes.push(format!("The agent asks for the scope {scopes}, so the test tokens had it."));
    }
    if matches!(observed.card, CardSeen::Read { needs_token: true, .. }) {
        notes.push("The Card is served only to a caller with a token.".into());
    }
    notes
}

/// What a pass does not cover.
pub(in crate::probe) fn not_tested(observed: &Observed) -> Vec<String> {
    const FLAWS: &str = "expiry, issuer, audience, kind, binding and scope";
    let mut open = Vec::new();
    if observed.stop.is_some() {
        open.push("Everything after the check stopped.".into());
    }
    if matches!(observed.card, CardSeen::Missing) {
        open.push("Other interfaces: no Card was found, so they are unknown.".into());
    }
    if !observed.plan.skipped.is_empty() {
        open.push(format!(
            "The skipped interfaces: {}.",
            quoted_list(&observed.plan.skipped, "and")
        ));
    }
    match observed.source {
        Source::Nowhere => open.push(format!(
            "Any signed token, and so {FLAWS}. Add --token-file, or run trust-lab keys and add --issuer and --audience."
        )),
        Source::RealToken => open.push(format!("Tokens that only the issuer can sign, and so {FLAWS}. Test keys cover those.")),
        Source::TestKeys => open.extend_from_slice(&observed.kit_notes),
    }
    if observed.source == Source::Nowhere {
        open.push("Whether signatures are verified: the forgeries guess at the issuer and audience, and may be refused for that alone.".into());
    }
    for visit in observed.reported_visits().into_iter().filter(|visit| visit.is_welcoming()) {
        let shut = visit.doors.iter().filter(|tried| {
            !tried.door.is_alias && tried.valid.as_ref().is_some_and(Answer::is_refusal)
        });
        let doors: Vec<Door> = shut.map(|tried| tried.door).collect();
        open.extend(doors_in_words(visit, &doors).map(|place| {
            format!(
                "Forgeries where the valid token is refused too, as for a scope it lacks. {place}."
            )
        }));
    }
    if observed.source != Source::TestKeys {
        open.push(
            "Trust in jku: the forged token's names a reserved host, which nobody serves.".into(),
        );
    }
    if matches!(observed.isolation, Isolation::NotAsked | Isolation::NoTask(None)) {
        open.push(
            "Whether one caller can read another's task. --message TEXT starts a real task to see."
                .into(),
        );
    }
    open
}
