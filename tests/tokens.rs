//! The token lesson: its cast, its results, its map and the forge.
#![allow(clippy::unwrap_used)]

use agent_trust_lab::json::Json;
use agent_trust_lab::lessons::tokens::{MAX_LEEWAY, SCENARIO, Seal, Tokens};
use agent_trust_lab::lessons::{Block, Lesson, Run, Setting, Settings, replay};

fn settings(lesson: &Tokens, query: &str) -> Settings {
    let (settings, problems) = Settings::from_query(&lesson.outline().controls, query);
    assert_eq!(problems, Vec::<String>::new());
    settings
}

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
                let mut settings = row.settings.clone();
                settings.set("leeway", Setting::Seconds(leeway));
                let metrics = lesson.run(&settings).metrics();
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
fn every_link_in_the_article_is_a_valid_policy() {
    let lesson = Tokens::built_in().unwrap();
    let article = lesson.outline().article.replace("&amp;", "&");
    let links: Vec<_> = article.split("href=\"#lesson=tokens").skip(1).collect();
    assert!(links.len() >= 10);
    for link in links {
        settings(&lesson, link.split('"').next().unwrap());
    }
    let card = article.split("language-json\">").nth(1).unwrap().split("</code>").next().unwrap();
    assert!(Json::parse(&card.replace("&quot;", "\"")).unwrap().get("securitySchemes").is_some());
}

#[test]
fn a_forgery_gets_in_only_through_its_own_hole() {
    let lesson = Tokens::built_in().unwrap();
    for (seal, refusal, hole) in [
        (Seal::Keep, "bad_signature", "signature=decode"),
        (Seal::Strip, "algorithm_not_allowed", "algorithms=header"),
        (Seal::OwnKey, "key_not_found", "keys=jku"),
    ] {
        let mut forgery = lesson.draft(0);
        forgery.claims = forgery.claims.replace("checkout-agent", "admin");
        lesson.reseal(&mut forgery, seal);
        let case = lesson.forge(&forgery).unwrap();
        assert_eq!(lesson.forged_row(&case, &settings(&lesson, "")).reason, Some(refusal));
        let row = lesson.forged_row(&case, &settings(&lesson, hole));
        assert_eq!((row.id.as_str(), row.verdict()), ("Q9", "wrongly accepted"));
    }
}

#[test]
fn an_unedited_forgery_is_the_original_token() {
    let lesson = Tokens::built_in().unwrap();
    let mut forgery = lesson.draft(0);
    lesson.reseal(&mut forgery, Seal::OwnKey);
    lesson.reseal(&mut forgery, Seal::Keep);
    let row = lesson.forged_row(&lesson.forge(&forgery).unwrap(), &settings(&lesson, ""));
    assert!(row.accepted() && row.label.contains("exact copy"));
    forgery.claims.push(',');
    assert!(lesson.forge(&forgery).unwrap_err().contains("not valid JSON"));
}
