//! The check's report, as text and as JSON.

use super::answer::Answer;
use super::findings::{Finding, Severity, findings, not_tested, notes};
use super::observed::{CardSeen, Intruder, Isolation, Observed, Source, State, Tried, Visit};
use super::operation::Operation;
use crate::evidence::Outcome;
use crate::export::MintedCase;
use crate::json::Json;

/// How many interfaces stand side by side within 80 columns.
const COLUMNS: usize = 4;
const COLUMN_WIDTH: usize = 11;
const LABEL_WIDTH: usize = 34;

/// What a check found.
#[derive(Clone, Debug)]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// The most important thing, in one sentence.
    pub summary: String,
    /// Each cause with its fix, the gravest first.
    pub findings: Vec<Finding>,
    /// What a pass does not cover.
    pub not_tested: Vec<String>,
    notes: Vec<String>,
    observed: Observed,
}

impl Report {
    pub(super) fn of(observed: Observed) -> Self {
        let findings = findings(&observed);
        let (outcome, summary) =
            match findings.first().map(|first| (first.severity, &first.message)) {
                Some((Severity::Failure, message)) => (Outcome::Failed, message.clone()),
                Some((Severity::Undecided, message)) => {
                    (Outcome::Undecided, format!("Could not tell. {message}"))
                }
                _ => (Outcome::Passed, passed(&observed)),
            };
        Self {
            outcome,
            summary,
            findings,
            not_tested: not_tested(&observed),
            notes: notes(&observed),
            observed,
        }
    }

    /// The report for a terminal. It may quote the agent, so control characters need escaping.
    pub fn text(&self) -> String {
        let mut parts = vec![self.summary.clone()];
        let visits = self.observed.reported_visits();
        parts.extend(visits.chunks(COLUMNS).map(table));
        parts.extend(legend(&visits));
        parts.extend(self.findings.iter().map(paragraph));
        if !self.notes.is_empty() {
            parts.push(self.notes.join("\n"));
        }
        if !self.not_tested.is_empty() {
            parts.push(format!("Not tested:\n- {}", self.not_tested.join("\n- ")));
        }
        parts.join("\n\n")
    }

    /// The report for a program.
    pub fn to_json(&self) -> Json {
        let card = match &self.observed.card {
            CardSeen::Read { path, .. } => Some(format!("{}{path}", self.observed.origin)),
            _ => None,
        };
        let finding = |finding: &Finding| {
            let severity = match finding.severity {
                Severity::Failure => "failure",
                Severity::Undecided => "undecided",
                Severity::Warning => "warning",
            };
            Json::object(vec![
                ("code", finding.cause.code().into()),
                ("severity", severity.into()),
                ("message", finding.message.as_str().into()),
                ("places", strings(&finding.places)),
                ("fix", finding.fix.as_str().into()),
            ])
        };
        Json::object(vec![
            ("outcome", self.outcome.name().into()),
            ("summary", self.summary.as_str().into()),
            ("card", card.into()),
            ("interfaces", self.observed.reported_visits().into_iter().map(visit_json).collect()),
            ("findings", self.findings.iter().map(finding).collect()),
            ("notes", strings(&self.notes)),
            ("notTested", strings(&self.not_tested)),
            ("requests", self.observed.requests.into()),
        ])
    }
}

fn strings(texts: &[String]) -> Json {
    texts.iter().map(|text| text.as_str().into()).collect()
}

fn passed(observed: &Observed) -> String {
    let visits = observed.reported_visits();
    let closed = |visit: &&Visit| {
        Operation::ALL
            .into_iter()
            .filter(|one| state_of(visit, *one) == Some(State::Closed))
            .count()
    };
    let doors: usize = visits.iter().map(closed).sum();
    let rest = match (observed.source, &observed.isolation) {
        (Source::Nowhere, _) => "; no valid token was tried",
        (_, Isolation::Tried(_)) => {
            ", every test token was decided rightly, and a second caller cannot see the first's task"
        }
        (Source::RealToken, _) => ", and the real token gets in",
        (Source::TestKeys, _) => ", and every test token was decided rightly",
    };
    let subject = if doors == 1 {
        "The one door refuses".into()
    } else {
        format!("All {doors} doors refuse")
    };
    format!("{subject} a missing, malformed or forged token{rest}.")
}

/// The worst state among an operation's routes. An alias counts only where it is open.
fn state_of(visit: &Visit, operation: Operation) -> Option<State<'_>> {
    let routes =
        || visit.doors.iter().filter(|tried| tried.door.operation == operation).map(Tried::state);
    routes().find(|state| matches!(state, State::Open(_))).or_else(|| routes().next())
}

/// A state's word in the table, its name in JSON, and its meaning if the word needs one.
fn words(state: Option<&State<'_>>) -> (&'static str, &'static str, Option<&'static str>) {
    match state {
        Some(State::Open(Intruder::Anonymous)) => ("OPEN", "open", Some("needs no token")),
        Some(State::Open(_)) => ("WEAK", "weak", Some("takes a made-up or forged one")),
        Some(State::Closed) => ("closed", "closed", None),
        Some(State::NotServed) => ("-", "not_served", Some("not served")),
        Some(State::Unclear(_)) | None => ("?", "unknown", Some("unknown")),
    }
}

fn is_right((case, answer): &(MintedCase, Answer)) -> bool {
    if case.is_sound() { answer.is_entry() } else { answer.is_refusal() }
}

fn table(visits: &[&Visit]) -> String {
    let row = |label: &str, cell: &dyn Fn(&Visit) -> String| {
        let cells: String =
            visits.iter().map(|visit| format!("{:COLUMN_WIDTH$}", cell(visit) + " ")).collect();
        format!("{label:LABEL_WIDTH$}{cells}").trim_end().to_owned()
    };
    let mut rows = vec![
        row("", &|visit| visit.interface.binding.name().into()),
        row("", &|visit| {
            let mark = if visit.interface.is_declared { "" } else { "*" };
            format!("{}{mark}", visit.interface.version.name())
        }),
    ];
    let shares_a_name = |visit: &&Visit| {
        visits
            .iter()
            .filter(|other| other.interface.to_string() == visit.interface.to_string())
            .count()
            > 1
    };
    if visits.iter().any(shares_a_name) {
        rows.push(row("", &|visit| visit.interface.path.clone()));
    }
    for operation in Operation::ALL {
        rows.push(row(operation.names().current, &|visit| {
            words(state_of(visit, operation).as_ref()).0.into()
        }));
    }
    rows.push(row("Test tokens decided rightly", &|visit| match visit.cases.len() {
        0 => "-".into(),
        all => format!("{} of {all}", visit.cases.iter().filter(|case| is_right(case)).count()),
    }));
    rows.join("\n")
}

fn legend(visits: &[&Visit]) -> Option<String> {
    let mut entries: Vec<String> = Vec::new();
    for visit in visits {
        for operation in Operation::ALL {
            let (word, _, meaning) = words(state_of(visit, operation).as_ref());
            let entry = meaning.map(|meaning| format!("{word} {meaning}"));
            entries.extend(entry.filter(|entry| !entries.contains(entry)));
        }
    }
    if visits.iter().any(|visit| !visit.interface.is_declared) {
        entries.push("* not in the Card".into());
    }
    (!entries.is_empty()).then(|| entries.join("    "))
}

fn paragraph(finding: &Finding) -> String {
    let label = match finding.severity {
        Severity::Failure => "FAIL",
        Severity::Undecided => "UNKNOWN",
        Severity::Warning => "WARNING",
    };
    let places: String = finding.places.iter().map(|place| format!("\n  {place}")).collect();
    format!("{label} {}{places}\n  Fix: {}", finding.message, finding.fix)
}

fn visit_json(visit: &Visit) -> Json {
    let interface = &visit.interface;
    let door = |tried: &Tried| {
        Json::object(vec![
            ("operation", tried.door.operation.names().current.into()),
            ("request", interface.spell(tried.door).into()),
            ("state", words(Some(&tried.state())).1.into()),
        ])
    };
    let case = |(case, answer): &(MintedCase, Answer)| {
        Json::object(vec![
            ("id", case.id.as_str().into()),
            ("expect", if case.is_sound() { "accept" } else { "reject" }.into()),
            ("decision", answer.name().into()),
        ])
    };
    Json::object(vec![
        ("binding", interface.binding.name().into()),
        ("version", interface.version.name().into()),
        ("path", interface.path.as_str().into()),
        ("tenant", Some(interface.tenant.as_str()).filter(|tenant| !tenant.is_empty()).into()),
        ("declared", interface.is_declared.into()),
        ("doors", visit.doors.iter().map(door).collect()),
        ("cases", visit.cases.iter().map(case).collect()),
    ])
}
