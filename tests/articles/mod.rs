//! What the tests of the lessons share.
#![allow(dead_code, reason = "each test binary uses its own part")]

use agent_trust_lab::evidence::Status;
use agent_trust_lab::lessons::{ControlKind, Lesson, Run, Settings};

pub fn settings(lesson: &dyn Lesson, query: &str) -> Settings {
    let (settings, problems) = Settings::from_query(&lesson.outline().controls, query);
    assert_eq!(problems, [""; 0], "{query}");
    settings
}

pub fn run(lesson: &dyn Lesson, query: &str) -> Run {
    lesson.run(&settings(lesson, query))
}

/// The query of every policy of a lesson whose controls are all choices and flags.
pub fn every_policy(lesson: &dyn Lesson) -> Vec<String> {
    lesson.outline().controls.iter().fold(vec![String::new()], |queries, control| {
        let values = match &control.kind {
            ControlKind::Choice(choices) => choices.iter().map(|(value, _)| *value).collect(),
            _ => vec!["true", "false"],
        };
        let longer =
            |query| values.iter().map(move |value| format!("{query}&{}={value}", control.key));
        queries.iter().flat_map(longer).collect()
    })
}

/// The ids of the rows that are decided wrongly, with spaces between them.
pub fn wrong(run: &Run) -> String {
    let wrong = run.rows.iter().filter(|row| !row.correct());
    wrong.map(|row| row.id.as_str()).collect::<Vec<_>>().join(" ")
}

/// The article's own policy links in reading order: each one's text, and the run that it gives.
pub fn links(lesson: &dyn Lesson) -> Vec<(String, Run)> {
    let article = lesson.outline().article.replace("&amp;", "&").replace("<code>", "");
    let opening = format!("href=\"#lesson={}", lesson.outline().id);
    let read = |link: &str| {
        let (query, rest) = link.split_once("\">").unwrap();
        (rest.split('<').next().unwrap().into(), run(lesson, query))
    };
    article.split(&opening).skip(1).map(read).collect()
}

/// Asserts that the article's own policy links are exactly `claims`: each link's text, and the
/// rows that its policy decides wrongly.
pub fn assert_links(lesson: &dyn Lesson, claims: &[(&str, &str)]) {
    let found: Vec<_> = links(lesson).into_iter().map(|(text, run)| (text, wrong(&run))).collect();
    let found: Vec<_> = found.iter().map(|(text, wrong)| (text.as_str(), wrong.as_str())).collect();
    assert_eq!(found, claims);
}

/// Asserts that no goal is met at the opening, and that each is met by its policy.
pub fn assert_goals(lesson: &dyn Lesson, solutions: &[&str]) {
    assert_eq!(lesson.outline().goals.len(), solutions.len());
    for (goal, solution) in lesson.outline().goals.iter().zip(solutions) {
        assert!(!(goal.met)(&run(lesson, "")), "{}", goal.text);
        assert!((goal.met)(&run(lesson, solution)), "{}", goal.text);
    }
}

/// Asserts what the shared views rely on.
pub fn assert_drawable(run: &Run) {
    let gates: Vec<_> = run.gates.iter().map(|gate| gate.name).collect();
    assert!(gates.len() <= 8);
    for row in &run.rows {
        assert_eq!(row.checks.iter().map(|check| check.name).collect::<Vec<_>>(), gates);
        assert_eq!(row.stop(&run.gates).is_none(), row.accepted(), "{}", row.id);
        // A lane stops at its one failed check, and a lane that gets in has none.
        let failed = row.checks.iter().enumerate().filter(|(_, it)| it.status == Status::Failed);
        let failed: Vec<usize> = failed.map(|(gate, _)| gate).collect();
        assert_eq!(failed, row.stop(&run.gates).as_slice(), "{}", row.id);
        assert!(row.label.len() <= 34 && row.badge.unwrap_or_default().len() <= 16);
    }
    assert!(run.events.is_sorted_by(|a, b| a.at <= b.at));
}
