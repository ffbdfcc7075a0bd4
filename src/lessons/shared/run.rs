//! What every lesson produces from a policy.

use super::{Settings, replay::DURATION};
use crate::evidence::{Check, Status};
use crate::json::Json;
use crate::words::listed;

/// A check as the stage draws it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// One short word.
    pub name: &'static str,
    /// Whether the policy has switched it off or weakened it.
    pub open: bool,
}

/// One case and what became of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// `Q1`.
    pub id: String,
    /// What the case is, in a few words.
    pub label: String,
    /// Whether it ought to get in. No check sees this.
    pub legitimate: bool,
    /// When it arrives in the replay, in seconds.
    pub at: f64,
    /// The stable code of the refusal; none when it got in.
    pub reason: Option<&'static str>,
    /// Why, in a sentence.
    pub message: String,
    /// Each check in order: any that have no gate, and then one for each gate.
    pub checks: Vec<Check>,
    /// A word or two that the stage adds to the verdict, such as `401 agent`.
    pub badge: Option<&'static str>,
    /// The HTTP status that the caller was answered, in a lesson that has them.
    pub status: Option<u32>,
    /// Further members of the row in the API.
    pub extra: Vec<(&'static str, Json)>,
}

impl Row {
    /// Whether it got in.
    pub fn accepted(&self) -> bool {
        self.reason.is_none()
    }

    /// Whether the decision matches what the case really is.
    pub fn correct(&self) -> bool {
        self.accepted() == self.legitimate
    }

    /// The verdict in words.
    pub fn verdict(&self) -> &'static str {
        match (self.accepted(), self.correct()) {
            (true, true) => "accepted",
            (false, true) => "rejected",
            (true, false) => "wrongly accepted",
            (false, false) => "wrongly rejected",
        }
    }

    /// Its status as HTTP words it.
    pub fn status_line(&self) -> &'static str {
        match self.status {
            Some(200) => "200 OK",
            Some(401) => "401 Unauthorized",
            Some(403) => "403 Forbidden",
            _ => "No answer",
        }
    }

    /// The check that refuses it, if it is refused.
    pub fn failure(&self) -> Option<&Check> {
        self.reason?;
        self.checks.iter().find(|check| check.status == Status::Failed)
    }

    /// Which of `gates` stops it, if it is refused. A check without a gate stops it at the first.
    pub fn stop(&self, gates: &[Gate]) -> Option<usize> {
        self.reason?;
        let failed = self.checks.iter().position(|check| check.status == Status::Failed)?;
        Some((failed + gates.len()).saturating_sub(self.checks.len()))
    }

    /// Its arrival and verdict as an event of the trace.
    pub fn event(&self) -> Event {
        let text = format!("{} {}. {}", self.id, self.verdict(), self.message);
        Event { at: self.at, row: Some(self.id.clone()), text }
    }

    fn to_json(&self) -> Json {
        let mut members = vec![
            ("id", self.id.as_str().into()),
            ("label", self.label.as_str().into()),
            ("legitimate", self.legitimate.into()),
            ("accepted", self.accepted().into()),
            ("correct", self.correct().into()),
            ("reason", self.reason.into()),
            ("message", self.message.as_str().into()),
            ("checks", self.checks.iter().map(Check::to_json).collect()),
        ];
        members.extend(self.status.map(|status| ("status", status.into())));
        members.extend_from_slice(&self.extra);
        Json::object(members)
    }
}

/// Something that happens in the replay.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// When, in seconds from 0 to 60.
    pub at: f64,
    /// The id of the row that it concerns.
    pub row: Option<String>,
    /// What happened.
    pub text: String,
}

impl Event {
    /// The trace of a run in which nothing happens but the verdicts.
    pub fn of_rows(rows: &[Row]) -> Vec<Self> {
        rows.iter().map(Row::event).chain([Self::outcome(rows)]).collect()
    }

    /// The last event of every run: whether the boundary held.
    pub fn outcome(rows: &[Row]) -> Self {
        Self { at: DURATION, row: None, text: summary(rows) }
    }

    fn to_json(&self) -> Json {
        let at = Json::Number(crate::words::decimal(self.at));
        let row = self.row.as_deref().into();
        Json::object(vec![("at", at), ("row", row), ("text", self.text.as_str().into())])
    }
}

/// The totals of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Metrics {
    /// Cases that got in.
    pub accepted: usize,
    /// Cases that were refused.
    pub rejected: usize,
    /// Cases that got in and should not have.
    pub wrongly_accepted: usize,
    /// Legitimate cases that were refused.
    pub wrongly_rejected: usize,
}

impl Metrics {
    /// Whether every case was decided correctly.
    pub fn holds(self) -> bool {
        self.wrongly_accepted + self.wrongly_rejected == 0
    }
}

/// Every case of a lesson, decided under one policy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Run {
    /// The checks, in the order that a request meets them.
    pub gates: Vec<Gate>,
    /// The cases.
    pub rows: Vec<Row>,
    /// The trace in order of time, ending with [`Event::outcome`].
    pub events: Vec<Event>,
    /// The keys of the controls that have no effect under this policy.
    pub idle: Vec<&'static str>,
    /// Further members of the run in the API.
    pub extra: Vec<(&'static str, Json)>,
}

impl Run {
    /// Counts the verdicts.
    pub fn metrics(&self) -> Metrics {
        let mut metrics = Metrics::default();
        for row in &self.rows {
            let (total, wrong) = match row.accepted() {
                true => (&mut metrics.accepted, &mut metrics.wrongly_accepted),
                false => (&mut metrics.rejected, &mut metrics.wrongly_rejected),
            };
            *total += 1;
            *wrong += usize::from(!row.correct());
        }
        metrics
    }

    /// Whether the case called `id` got in.
    pub fn accepts(&self, id: &str) -> bool {
        self.rows.iter().any(|row| row.id == id && row.accepted())
    }

    /// Whether the boundary holds, and which cases break it, in words.
    pub fn summary(&self) -> String {
        summary(&self.rows)
    }

    /// The run of `policy`, as the API returns it.
    pub fn to_json(&self, policy: &Settings) -> Json {
        let metrics = self.metrics();
        let totals = vec![
            ("accepted", metrics.accepted.into()),
            ("rejected", metrics.rejected.into()),
            ("wronglyAccepted", metrics.wrongly_accepted.into()),
            ("wronglyRejected", metrics.wrongly_rejected.into()),
        ];
        let mut members = vec![
            ("rows", self.rows.iter().map(Row::to_json).collect()),
            ("events", self.events.iter().map(Event::to_json).collect()),
            ("metrics", Json::object(totals)),
            ("policy", policy.to_json()),
        ];
        members.extend_from_slice(&self.extra);
        Json::object(members)
    }
}

fn summary(rows: &[Row]) -> String {
    const MOST_NAMED: usize = 12;
    let wrong = |accepted: bool, verb: &str| {
        let wrong = rows.iter().filter(|row| !row.correct() && row.accepted() == accepted);
        let ids: Vec<&str> = wrong.map(|row| row.id.as_str()).collect();
        match ids.len() {
            0 => None,
            1..=MOST_NAMED => Some(format!("{} wrongly {verb}", listed(&ids, "and"))),
            many => Some(format!("{many} wrongly {verb}")),
        }
    };
    match (wrong(true, "accepted"), wrong(false, "rejected")) {
        (None, None) => "The boundary holds: every decision is correct.".into(),
        (Some(let_in), None) => format!("The boundary is broken: {let_in}."),
        (None, Some(shut_out)) => format!("The boundary is too tight: {shut_out}."),
        (Some(let_in), Some(shut_out)) => format!("The boundary is broken: {let_in}; {shut_out}."),
    }
}
