//! The publication lesson: its table, its article, and what it shows.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod articles;

use agent_trust_lab::lessons::publication::Publication;
use agent_trust_lab::lessons::{Block, Lesson, Settings};
use agent_trust_lab::registry::parse_url;
use articles::{assert_drawable, assert_goals, assert_links, links, run, settings, wrong};

const SAFE: &str = "redirects=reject&destination=pinned&resolution=release";

/// Each single change from the safe policy, and what it lets in besides P1 and P2.
const CHANGES: [(&str, &[&str]); 11] = [
    ("allowlist=dev.agents.example", &["P3"]),
    ("identity=card-owner", &["P10"]),
    ("claim=last", &["P10"]),
    ("proof=none", &["P4", "P5", "P7", "P9"]),
    ("challenge=reusable", &["P9"]),
    ("redirects=follow", &["P5"]),
    ("credentials=allow", &["P8"]),
    ("destination=resolve-twice", &["P7"]),
    ("destination=name-only", &["P3", "P6", "P7"]),
    ("resolution=latest", &["P11"]),
    ("legacy=upgrade", &["P12"]),
];

fn lesson() -> Publication {
    Publication::new(parse_url)
}

#[test]
fn the_opening_lets_in_three_attacks_and_refuses_the_development_host() {
    assert_eq!(wrong(&run(&lesson(), "")), "P3 P5 P7 P11");
}

#[test]
fn the_safe_policy_stops_each_attempt_for_its_own_reason() {
    let run = run(&lesson(), SAFE);
    let stop = |index: usize| run.gates[index].name;
    let refusals = run.rows.iter().filter_map(|row| row.reason.zip(row.stop(&run.gates).map(stop)));
    let expected = [
        ("address_private", "address"),
        ("proof_missing", "proof"),
        ("redirected", "redirect"),
        ("address_link_local", "address"),
        ("proof_missing", "proof"),
        ("url_credentials", "url"),
        ("challenge_spent", "challenge"),
        ("agent_claimed", "claim"),
        ("release_unchanged", "release"),
        ("legacy_unverified", "legacy"),
    ];
    assert_eq!(refusals.collect::<Vec<_>>(), expected);
    assert!(run.gates.iter().all(|gate| !gate.open) && run.idle.is_empty());
}

#[test]
fn every_policy_lets_in_what_its_changes_do_and_nothing_else() {
    let lesson = lesson();
    for chosen in 0..1_u32 << CHANGES.len() {
        let changes = CHANGES.iter().enumerate().filter(|(bit, _)| chosen >> bit & 1 == 1);
        let (queries, holes): (Vec<&str>, Vec<&[&str]>) =
            changes.map(|(_, change)| *change).unzip();
        let query = format!("{SAFE}&{}", queries.join("&"));
        let run = run(&lesson, &query);
        assert_drawable(&run);
        assert_eq!(run.rows.len(), 12);
        for row in &run.rows {
            let id = row.id.as_str();
            let expected = ["P1", "P2"].contains(&id) || holes.concat().contains(&id);
            assert_eq!(row.accepted(), expected, "{id} under {query}");
        }
        let weakened = queries.iter().any(|query| !query.starts_with("allowlist"));
        assert_eq!(run.gates.iter().any(|gate| gate.open), weakened, "{query}");
    }
}

#[test]
fn a_request_inside_the_network_shows_in_the_badge_and_the_detail() {
    let lesson = lesson();
    for (destination, inside) in [("pinned", 0), ("resolve-twice", 1), ("name-only", 2)] {
        let policy = settings(&lesson, &format!("destination={destination}"));
        let rows = lesson.run(&policy).rows;
        assert_eq!(rows.iter().filter(|row| row.badge == Some("request inside")).count(), inside);
        let details = format!("{:?}", [5, 6].map(|index| lesson.detail(&policy, index)));
        assert_eq!(details.matches("flagged: true").count(), inside);
    }
}

fn table(lesson: &Publication, policy: &Settings, at: f64, caption: &str) -> Vec<String> {
    let rows = |block| match block {
        Block::Fields(name, fields) if name == caption => fields,
        _ => Vec::new(),
    };
    let fields = lesson.records(policy, at).unwrap().into_iter().flat_map(rows);
    fields.map(|field| format!("{} {} {}", field.name, field.value, field.note)).collect()
}

#[test]
fn the_ledger_only_grows_and_only_at_events() {
    let lesson = lesson();
    let policy = settings(&lesson, "");
    let events = lesson.run(&policy).events;
    let mut before = Vec::new();
    for tenths in 0..=600 {
        let at = f64::from(tenths) / 10.0;
        let ledger = table(&lesson, &policy, at, "Ledger, newest first");
        assert!(ledger.ends_with(&before));
        let event = events.iter().any(|event| event.at == at && event.row.is_some());
        assert_eq!(ledger.len() > before.len(), event, "at {at}");
        before = ledger;
    }
}

#[test]
fn a_binding_is_seen_to_fail_and_then_to_pass_on_a_spent_challenge() {
    let lesson = lesson();
    let policy = settings(&lesson, "challenge=reusable");
    for (at, state) in [(3.0, "verified"), (9.0, "failed"), (40.8, "verified")] {
        let first = &table(&lesson, &policy, at, "Endpoint bindings")[0];
        assert!(first.starts_with(&format!("binding-1 {state} courier")), "{first}");
    }
}

#[test]
fn no_proof_or_password_reaches_the_run_or_the_records() {
    let lesson = lesson();
    let shown = |query: &str| {
        let policy = settings(&lesson, query);
        format!("{} {:?}", lesson.run(&policy).to_json(&policy), lesson.records(&policy, 60.0))
    };
    for query in ["", SAFE, "credentials=allow", "credentials=allow&proof=none"] {
        let text = shown(query);
        assert!(!text.contains("hunter2"));
        assert!(text.split(|c: char| !c.is_ascii_hexdigit()).all(|hex| hex.len() < 64));
    }
    assert!(shown("credentials=allow").contains("https://***@billing.ledgerly.example/a2a"));
}

#[test]
fn an_endpoint_that_is_published_while_its_name_leads_inside_has_got_in() {
    let lesson = lesson();
    let policy = settings(&lesson, "proof=none&destination=name-only");
    let run = lesson.run(&policy);
    let releases = table(&lesson, &policy, 60.0, "Agent releases").join("\n");
    for (row, agent) in run.rows[5..7].iter().zip(["weather", "tides"]) {
        assert_eq!((row.verdict(), row.badge), ("wrongly accepted", Some("leads inside")));
        assert!(releases.contains(&format!("published {agent} 1.0.0")), "{releases}");
    }
    assert!(lesson.outline().goals.iter().all(|goal| !(goal.met)(&run)));
}

#[test]
fn an_invalid_allowlist_is_named() {
    let (_, problems) = Settings::from_query(&lesson().outline().controls, "allowlist=*.example");
    assert!(problems[0].contains("wildcard"));
}

#[test]
fn every_link_gives_what_the_article_says() {
    assert_links(
        &lesson(),
        &[
            ("opening policy", "P3 P5 P7 P11"),
            ("Ask for no proof", "P3 P4 P5 P7 P9 P11"),
            ("Ask for proof again", "P3 P5 P7 P11"),
            ("Make challenges reusable", "P3 P5 P7 P9 P11"),
            ("Follow no redirects", "P3 P7 P11"),
            ("Check only the name", "P6 P7 P11"),
            ("Pin the connection", "P3 P11"),
            ("allowlist dev.agents.example", "P11"),
            ("allowlist Mallory’s name too", "P11"),
            ("Resolve versions to releases", ""),
            ("allow credentials in its URL", "P8"),
            ("upgrade them during the migration", "P12"),
            ("Take the provider from the Card", "P10"),
            ("Go back to who signed in", ""),
            ("Let the last claim win", "P10"),
            ("the repaired policy", ""),
        ],
    );
}

#[test]
fn read_in_order_each_link_changes_the_row_that_it_is_about() {
    // The two that are left out, the opening and Mallory's name on the list, show that nothing changes.
    let subjects = [
        ("Ask for no proof", "P4"),
        ("Ask for proof again", "P4"),
        ("Make challenges reusable", "P9"),
        ("Follow no redirects", "P5"),
        ("Check only the name", "P6"),
        ("Pin the connection", "P7"),
        ("allowlist dev.agents.example", "P3"),
        ("Resolve versions to releases", "P11"),
        ("allow credentials in its URL", "P8"),
        ("upgrade them during the migration", "P12"),
        ("Take the provider from the Card", "P10"),
        ("Go back to who signed in", "P10"),
        ("Let the last claim win", "P10"),
        ("the repaired policy", "P10"),
    ];
    let links = links(&lesson());
    for (text, id) in subjects {
        let at = links.iter().position(|link| link.0 == text).unwrap();
        assert_ne!(links[at - 1].1.accepts(id), links[at].1.accepts(id), "{text}");
    }
}

#[test]
fn every_goal_can_be_met() {
    let right = format!("{SAFE}&allowlist=dev.agents.example");
    let stolen = format!("{SAFE}&claim=last");
    assert_goals(
        &lesson(),
        &["destination=pinned", "allowlist=DEV.agents.example", &stolen, &right],
    );
}
