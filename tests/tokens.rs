//! The token lesson: its cast, its results, its map and the forge.
#![allow(clippy::unwrap_used)]

mod articles;

use agent_trust_lab::lessons::tokens::{Forge, MAX_LEEWAY, SCENARIO, Seal, Tokens};
use agent_trust_lab::lessons::{Block, Lesson, NOW, Run, Settings, replay};
use articles::{assert_goals, assert_links, settings};
use std::sync::Arc;

fn run(query: &str) -> Run {
    let lesson = Tokens::built_in().unwrap();
    lesson.run(&settings(&lesson, query))
}

fn mistakes(query: &str) -> [String; 2] {
    let run = run(query);
    [true, false].map(|accepted| {
        let wrong = run.rows.iter().filter(|row| !row.correct() && row.accepted() == accepted);
        wrong.map(|row| row.id.as_str()).collect::<Vec<_>>().join(" ")
    })
}

macro_rules! results {
    ($($name:ident: $policy:literal => $accepted:literal, $rejected:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_eq!(mistakes($policy), [$accepted, $rejected]);
        }
    )*};
}

results! {
    opening: "" => "Q2 Q3", "";
    audience: "audience=true" => "Q2", "";
    audience_and_30_seconds: "audience=true&leeway=30" => "", "";
    audience_and_no_leeway: "audience=true&leeway=0" => "", "Q6";
    audience_and_19_seconds: "audience=true&leeway=19" => "", "Q6";
    audience_and_20_seconds: "audience=true&leeway=20" => "", "";
    audience_and_89_seconds: "audience=true&leeway=89" => "", "";
    audience_and_90_seconds: "audience=true&leeway=90" => "Q2", "";
    header_algorithm: "algorithms=header" => "Q2 Q3 Q7", "";
    jku: "keys=jku" => "Q2 Q3 Q4", "";
    decode_only: "signature=decode" => "Q2 Q3 Q4 Q5 Q7", "";
    decode_still_checks_claims: "signature=decode&audience=true&leeway=30" => "Q4 Q5 Q7", "";
    header_and_jku: "audience=true&leeway=30&algorithms=header&keys=jku" => "Q4 Q7", "";
}

/// Run with `UPDATE_MINTED=1` after changing the scenario.
#[test]
fn the_stored_tokens_are_the_scenario_minted() {
    let minted = Tokens::from_scenario(SCENARIO).unwrap().minted();
    if std::env::var_os("UPDATE_MINTED").is_some() {
        std::fs::write("src/lessons/tokens/minted.json", minted.pretty() + "\n").unwrap();
    }
    assert_eq!(Tokens::built_in().unwrap().minted(), minted);
}

#[test]
fn each_bad_token_fails_for_its_one_flaw() {
    let run = run("audience=true&leeway=30");
    let reasons: Vec<_> = run.rows.iter().map(|row| row.reason.unwrap_or("-")).collect();
    let expected = "- expired wrong_audience key_not_found bad_signature - algorithm_not_allowed -";
    assert_eq!(reasons.join(" "), expected);
    for row in &run.rows {
        let failures = row.checks.iter().filter(|check| check.status.name() == "failed").count();
        assert_eq!(failures, usize::from(!row.legitimate), "{}", row.id);
    }
    assert_eq!((run.metrics().accepted, run.metrics().rejected), (3, 5));
}

#[test]
fn the_exact_boundary_is_pointed_out() {
    assert!(run("leeway=90").rows[1].message.contains("many libraries already refuse"));
    assert!(run("leeway=20").rows[5].message.contains("many libraries already refuse"));
    assert!(!run("leeway=91").rows[1].message.contains("many libraries"));
}

#[test]
fn requests_arrive_in_pairs_and_the_replay_steps_between_them() {
    let events = run("").events;
    let times: Vec<f64> = events.iter().map(|event| event.at).collect();
    assert_eq!(times, [12.0, 12.0, 24.0, 24.0, 36.0, 36.0, 48.0, 48.0, 60.0]);
    assert_eq!(
        [0.0, 12.0, 50.0, 60.0].map(|at| replay::next_event(&events, at)),
        [12.0, 24.0, 60.0, 60.0]
    );
    assert_eq!(
        [0.0, 12.0, 13.0, 60.0].map(|at| replay::previous_event(&events, at)),
        [0.0, 0.0, 12.0, 48.0]
    );
}

#[test]
fn the_map_agrees_with_a_run_of_every_policy() {
    let lesson = Tokens::built_in().unwrap();
    let (mut policies, mut right) = (0, Vec::new());
    for row in lesson.map() {
        assert_eq!(row.stretches.last().unwrap().to, MAX_LEEWAY);
        for stretch in &row.stretches {
            for leeway in stretch.from..=stretch.to {
                let metrics = lesson.run(&lesson.with_leeway(&row.settings, leeway)).metrics();
                assert_eq!(metrics.wrongly_accepted, stretch.wrongly_accepted);
                assert_eq!(metrics.wrongly_rejected, stretch.wrongly_rejected);
                policies += 1;
                right.extend(metrics.holds().then_some(leeway));
            }
        }
    }
    assert_eq!(policies, 4816);
    assert_eq!(right, (20..=89).collect::<Vec<_>>());
}

#[test]
fn the_edited_token_shows_what_changed() {
    let lesson = Tokens::built_in().unwrap();
    let edited =
        lesson.detail(&lesson.outline().opening(), 4).into_iter().find_map(|block| match block {
            Block::Fields(caption, fields) if caption.contains("Edited") => Some(fields),
            _ => None,
        });
    let [field] = &edited.unwrap()[..] else { unreachable!("one claim is edited") };
    assert_eq!((&*field.name, &*field.value), ("scope", "\"payments:write\""));
    assert!(field.note.contains("payments:read"));
}

#[test]
fn a_bad_link_value_is_reported_and_leaves_the_opening_value() {
    let lesson = Tokens::built_in().unwrap();
    let controls = &lesson.outline().controls;
    for bad in
        ["leeway=301", "leeway=-1", "leeway=1.5", "leeway=", "audience=yes", "keys=JKU", "lee=3"]
    {
        let (read, problems) = Settings::from_query(controls, &format!("{bad}&algorithms=header"));
        assert_eq!(read, settings(&lesson, "algorithms=header"), "{bad}");
        assert!(problems[0].contains(bad.split('=').next().unwrap()), "{problems:?}");
    }
    let chosen = settings(&lesson, "keys=jku&leeway=7");
    assert_eq!(settings(&lesson, &chosen.to_query()), chosen);
    assert_eq!(Settings::from_json(controls, &chosen.to_json()), Ok(chosen));
}

#[test]
fn the_article_does_what_it_says() {
    assert_links(
        &Tokens::built_in().unwrap(),
        &[
            ("The opening policy", "Q2 Q3"),
            ("require the audience", "Q2"),
            ("forgive nothing", "Q6"),
            ("At 30 seconds", ""),
            ("At 90", "Q2"),
            ("20", ""),
            ("89", ""),
            ("take the algorithm from the header", "Q7"),
            ("fetch the keys from the token’s jku", "Q4"),
            ("Do both", "Q4 Q7"),
            ("only decode the token", "Q4 Q5 Q7"),
            ("Restore that policy", ""),
        ],
    );
}

#[test]
fn every_goal_can_be_met() {
    let solutions = ["audience=true", "audience=true&leeway=30", "leeway=19", "keys=jku"];
    assert_goals(&Tokens::built_in().unwrap(), &solutions);
    let last = Tokens::built_in().unwrap().outline().goals[3].met;
    assert!(!last(&run("signature=decode")), "a forgery that was only decoded meets no goal");
}

#[test]
fn a_forgery_gets_in_only_through_its_own_hole() {
    let lesson = Arc::new(Tokens::built_in().unwrap());
    for (seal, refusal, hole) in [
        (Seal::Keep, "bad_signature", "signature=decode"),
        (Seal::Strip, "algorithm_not_allowed", "algorithms=header"),
        (Seal::OwnKey, "key_not_found", "keys=jku"),
    ] {
        let mut forge = Forge::new(Arc::clone(&lesson), 0);
        forge.claims = forge.claims.replace("checkout-agent", "admin");
        forge.reseal(seal);
        let forged = forge.finish().unwrap();
        assert_eq!(forged.row(&settings(&*lesson, "")).reason, Some(refusal));
        let row = forged.row(&settings(&*lesson, hole));
        assert_eq!((row.id.as_str(), row.verdict()), ("Q9", "wrongly accepted"));
    }
}

#[test]
fn an_unedited_forgery_is_the_original_token() {
    let lesson = Arc::new(Tokens::built_in().unwrap());
    let mut forge = Forge::new(Arc::clone(&lesson), 0);
    forge.reseal(Seal::OwnKey);
    forge.reseal(Seal::Keep);
    let row = forge.finish().unwrap().row(&settings(&*lesson, ""));
    assert!(row.accepted() && row.label.contains("exact copy"));
    forge.claims.push(',');
    assert!(forge.finish().is_none() && forge.problem.contains("not valid JSON"));
}

/// The built-in cast is checked with fewer algorithms than a scenario is.
#[test]
fn the_built_in_cast_needs_only_the_common_algorithms() {
    let (built_in, whole) = (Tokens::built_in().unwrap(), Tokens::from_scenario(SCENARIO).unwrap());
    for row in whole.map() {
        let checks = |lesson: &Tokens| -> Vec<_> {
            lesson.run(&row.settings).rows.into_iter().map(|row| row.checks).collect()
        };
        assert_eq!(checks(&built_in), checks(&whole));
    }
}

#[test]
fn the_article_gives_the_clock_that_the_lesson_runs_at() {
    assert!(Tokens::built_in().unwrap().outline().article.contains(&format!("<code>{NOW}</code>")));
}
