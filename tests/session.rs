//! A lesson's state, without any view.
#![allow(clippy::unwrap_used)]

use agent_trust_lab::lessons::replay::{DURATION, Replay};
use agent_trust_lab::lessons::tokens::{Forge, Tokens};
use agent_trust_lab::lessons::{self, Control, LESSONS, Session, Setting};
use agent_trust_lab::registry::parse_url;
use std::sync::Arc;

fn open(id: &str, query: &str) -> Session {
    Session::new(lessons::open(id, parse_url).unwrap(), query)
}

fn control(session: &Session, key: &str) -> Control {
    session.outline().controls.iter().find(|control| control.key == key).unwrap().clone()
}

fn changed(session: &Session) -> Vec<&str> {
    let rows = session.run.rows.iter().enumerate();
    rows.filter(|(index, _)| session.has_changed(*index)).map(|(_, row)| row.id.as_str()).collect()
}

#[test]
fn every_listed_lesson_opens_under_its_own_id() {
    for listing in LESSONS {
        assert_eq!(open(listing.id, "").outline().id, listing.id);
    }
    assert!(lessons::open("token", parse_url).err().unwrap().contains("tokens"));
}

#[test]
fn a_control_marks_the_rows_that_it_moved() {
    let mut session = open("tokens", "");
    session.set(&control(&session, "audience"), Setting::Flag(true));
    assert_eq!(changed(&session), ["Q3"]);
    // The marks of one drag add up.
    for seconds in [60, 59, 0] {
        session.set(&control(&session, "leeway"), Setting::Seconds(seconds));
    }
    assert_eq!(changed(&session), ["Q2", "Q6"]);
}

#[test]
fn a_goal_stays_achieved() {
    let mut session = open("tokens", "audience=true&leeway=30");
    session.open_link("");
    assert_eq!(session.achieved, [true, true, false, false]);
}

#[test]
fn a_links_mistake_is_named_until_the_reader_moves_on() {
    let mut session = open("tokens", "leeway=soon");
    assert!(session.link_problem().contains("leeway"));
    session.set(&control(&session, "audience"), Setting::Flag(true));
    assert_eq!(session.link_problem(), "");
}

#[test]
fn the_readers_request_follows_the_policy_and_counts_in_no_metric() {
    let lesson = Arc::new(Tokens::built_in().unwrap());
    let mut session = Session::new(lesson.clone(), "");
    session.send(Forge::new(lesson, 2).finish());
    assert!(session.row(8).unwrap().accepted());
    assert_eq!((session.row_count(), session.run.metrics().wrongly_accepted), (9, 2));
    session.open_link("audience=true");
    assert_eq!(session.guest_row().unwrap().reason, Some("wrong_audience"));
    session.send(None);
    assert_eq!(session.row_count(), 8);
}

#[test]
fn the_replay_stops_at_its_end_and_plays_again_from_the_start() {
    let mut replay = Replay { now: DURATION - 0.1, ..Replay::default() };
    replay.toggle();
    replay.advance(0.2);
    assert_eq!((replay.now, replay.is_playing), (DURATION, false));
    replay.toggle();
    // A tab that was hidden for a minute.
    replay.advance(60.0);
    assert_eq!((replay.now, replay.is_playing), (0.25, true));
}

#[test]
fn no_half_typed_host_comes_into_force() {
    for text in ["https://dev.agents.example", "secret@host", "first.last:pw@host.example"] {
        let mut session = open("publication", "allowlist=dev.agents.example");
        let (hosts, before) = (control(&session, "allowlist"), session.policy.clone());
        for end in 1..=text.len() {
            session.type_hosts(&hosts, text[..end].into());
            assert_eq!(session.policy, before, "{}", &text[..end]);
        }
        session.confirm_hosts(&hosts);
        assert_eq!(session.policy, before);
        assert!(session.hosts_field(&hosts).problem.ends_with("applies: dev.agents.example."));
    }
}

#[test]
fn a_list_of_hosts_may_have_trailing_commas_or_one_a_line() {
    for text in ["a.example, b.example,", "a.example\r\nb.example\r\n", "a.example b.example"] {
        let mut session = open("publication", "");
        session.type_hosts(&control(&session, "allowlist"), text.into());
        assert!(session.policy.to_query().contains("allowlist=a.example,b.example&"), "{text}");
    }
}

#[test]
fn a_copy_of_a_bad_token_is_blamed_on_the_policy() {
    let lesson = Arc::new(Tokens::built_in().unwrap());
    let mut session = Session::new(lesson.clone(), "");
    for (original, cause) in
        [(0, "no check here can tell"), (1, "same hole as Q2"), (2, "same hole as Q3")]
    {
        session.send(Forge::new(lesson.clone(), original).finish());
        let row = session.guest_row().unwrap();
        assert!(row.message.contains(cause), "{}", row.message);
        assert_eq!(row.badge, Some("not counted"));
    }
}
