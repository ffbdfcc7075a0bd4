//! The lesson `card`: every policy, and what its article claims.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod articles;

use agent_trust_lab::lessons::{self, Lesson};
use agent_trust_lab::urls::parse_url;
use articles::*;
use std::sync::Arc;

const SAFE: &str = "signature=required&readings=each&coverage=true&credential=true";

fn lesson() -> Arc<dyn Lesson> {
    lessons::open("card", parse_url).unwrap()
}

#[test]
fn with_the_rest_safe_each_other_value_has_its_own_mistakes() {
    let lesson = lesson();
    assert_eq!(wrong(&run(&*lesson, "")), "K3 K5 K7 K8 K10");
    for (change, expected) in [
        ("keys=pinned", ""),
        ("signature=if-present", "K5"),
        ("signature=ignore", "K4 K5 K6 K7 K8"),
        ("keys=jku", "K6"),
        ("readings=pruned", "K3"),
        ("readings=as-served", "K2"),
        ("coverage=false", "K7 K8"),
        ("https=false", "K9"),
        ("credential=false", "K10"),
    ] {
        assert_eq!(wrong(&run(&*lesson, &format!("{SAFE}&{change}"))), expected, "{change}");
    }
}

#[test]
fn every_policy_admits_what_its_rules_say() {
    let lesson = lesson();
    let policies = every_policy(&*lesson);
    assert_eq!(policies.len(), 144);
    for query in policies {
        let has = |pair| query.contains(pair);
        let ignores = has("signature=ignore");
        let prunes = ignores || !has("readings=as-served");
        let takes_additions = ignores || prunes && has("coverage=false");
        let expected = [
            true,
            prunes,
            ignores || !has("readings=pruned"),
            ignores,
            !has("signature=required"),
            ignores || has("keys=jku"),
            takes_additions,
            takes_additions,
            has("https=false"),
            has("credential=false"),
        ];
        let run = run(&*lesson, &query);
        assert_eq!(
            run.rows.iter().map(|row| row.accepted()).collect::<Vec<_>>(),
            expected,
            "{query}"
        );
        assert_eq!(run.idle.len(), if ignores { 3 } else { 0 });
        assert_drawable(&run);
    }
}

#[test]
fn the_articles_links_do_what_it_says() {
    assert_links(
        &*lesson(),
        &[
            ("The opening policy", "K3 K5 K7 K8 K10"),
            ("require its signature", "K3 K7 K8 K10"),
            ("Follow it", "K3 K6 K7 K8 K10"),
            ("Read the Card as served", "K2 K10"),
            ("try each reading", "K7 K8 K10"),
            ("refuse whatever matters and is not in them", "K10"),
            ("Drop the https check", "K9 K10"),
            ("expect the Card to ask for one", ""),
            ("Ignore the signatures", "K4 K5 K6 K7 K8"),
        ],
    );
}

#[test]
fn each_goal_can_be_met() {
    assert_goals(
        &*lesson(),
        &["signature=required", "readings=each", SAFE, &format!("{SAFE}&keys=jku")],
    );
}
