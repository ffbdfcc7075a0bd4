//! The lesson `delegation`: every policy, and what its article claims.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod articles;

use agent_trust_lab::lessons::{self, Block, Lesson, Specimen};
use agent_trust_lab::urls::parse_url;
use agent_trust_lab::workbench::TokenForm;
use articles::*;
use std::sync::Arc;

const SAFE: &str = "kind=true&scope=true&actor=true&proof=if-bound&replay=true";

fn lesson() -> Arc<dyn Lesson> {
    lessons::open("delegation", parse_url).unwrap()
}

#[test]
fn with_the_rest_safe_each_other_value_has_its_own_mistakes() {
    let lesson = lesson();
    assert_eq!(wrong(&run(&*lesson, "")), "D5 D6 D7 D8 D11");
    for (change, expected) in [
        ("kind=false", ""),
        ("kind=false&scope=false", "D5 D6"),
        ("audience=false", "D4"),
        ("scope=false", "D6"),
        ("actor=false", "D7"),
        ("proof=if-sent", "D8"),
        ("proof=ignore", "D8 D9 D10 D11"),
        ("proof=always", "D3"),
        ("request=false", "D10"),
        ("replay=false", "D11"),
    ] {
        assert_eq!(wrong(&run(&*lesson, &format!("{SAFE}&{change}"))), expected, "{change}");
    }
}

#[test]
fn every_policy_refuses_each_call_for_the_first_rule_that_it_breaks() {
    let lesson = lesson();
    let policies = every_policy(&*lesson);
    assert_eq!(policies.len(), 256);
    for query in policies {
        let has = |pair: &str| query.contains(pair);
        let when = |key: &str, reason| has(&format!("{key}=true")).then_some(reason);
        let unbound = has("proof=always").then_some("proof_required");
        let if_read = |reason: Option<&'static str>| reason.filter(|_| !has("proof=ignore"));
        let expected = [
            None,
            None,
            unbound,
            when("audience", "wrong_audience").or(unbound),
            when("kind", "wrong_kind").or(unbound).or(when("scope", "insufficient_scope")),
            when("scope", "insufficient_scope"),
            when("actor", "actor_not_allowed"),
            if_read((!has("proof=if-sent")).then_some("proof_required")),
            if_read(Some("bad_proof")),
            if_read(when("request", "bad_proof")),
            if_read(when("replay", "replayed")),
        ];
        let run = run(&*lesson, &query);
        assert_eq!(run.rows.iter().map(|row| row.reason).collect::<Vec<_>>(), expected, "{query}");
        assert_eq!(run.idle, ["request", "replay"][..if has("proof=ignore") { 2 } else { 0 }]);
        assert_drawable(&run);
    }
}

#[test]
fn the_workbench_agrees_but_for_the_actor_and_the_replay() {
    let lesson = lesson();
    let policy = settings(&*lesson, &format!("{SAFE}&actor=false&replay=false"));
    for (index, row) in lesson.run(&policy).rows.iter().enumerate() {
        let mut form = TokenForm::default();
        for block in lesson.detail(&policy, index) {
            if let Block::Sample(Specimen::Token(sample)) = block {
                form.load_sample(&sample);
            }
        }
        form.check(0.0, parse_url);
        assert_eq!(form.answer().verdict().unwrap().reason, row.reason, "{}", row.id);
    }
}

#[test]
fn a_row_marks_what_each_exchange_changes_and_a_key_that_misses_cnf() {
    let lesson = lesson();
    let flagged = |index| {
        let of_block = |block| match block {
            Block::Fields(_, fields) => {
                fields.into_iter().filter(|field| field.flagged).map(|field| field.name).collect()
            }
            _ => Vec::new(),
        };
        lesson
            .detail(&settings(&*lesson, ""), index)
            .into_iter()
            .flat_map(of_block)
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        [0, 1, 2, 8].map(flagged),
        ["aud scope act", "aud act aud scope act", "", "aud scope act proof"]
    );
}

#[test]
fn the_articles_links_do_what_it_says() {
    assert_links(
        &*lesson(),
        &[
            ("The opening policy", "D5 D6 D7 D8 D11"),
            ("switches off the audience check", "D4 D5 D6 D7 D8 D11"),
            ("Require the scope", "D7 D8 D11"),
            ("Take only access tokens", "D7 D8 D11"),
            ("Drop the scope check again", "D6 D7 D8 D11"),
            ("Let only listed agents act", "D8 D11"),
            ("demand one whenever the token is bound", "D11"),
            ("demanding one always", "D3 D11"),
            ("Stop comparing those", "D10 D11"),
            ("Refuse a proof that you have seen before", ""),
            ("Ignore proofs", "D8 D9 D10 D11"),
            ("the safe policy", ""),
        ],
    );
}

#[test]
fn each_goal_can_be_met() {
    assert_goals(&*lesson(), &["proof=if-bound&replay=true", SAFE, "proof=always", "scope=true"]);
}
