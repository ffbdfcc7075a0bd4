//! What the check saw, before any conclusion is drawn from it.

use super::answer::{Answer, Unclear};
use super::discover::Plan;
use super::door::{Door, Interface};
use crate::card::{CardError, Requirement};
use crate::export::MintedCase;

#[derive(Clone, Debug, Default)]
pub(super) struct Observed {
    pub origin: String,
    pub source: Source,
    pub card: CardSeen,
    pub plan: Plan,
    pub visits: Vec<Visit>,
    pub isolation: Isolation,
    /// Why the check ended early, if it did.
    pub stop: Option<Stop>,
    /// Scopes that the Card or a challenge asked for, which the minted tokens then had.
    pub added_scopes: Vec<String>,
    /// Whether a message to an unknown task was answered as if it were a real one.
    pub started_work: bool,
    /// Seconds by which the agent's clock is ahead of ours.
    pub skew: i64,
    pub requests: usize,
    /// What the minted tokens leave untested.
    pub kit_notes: Vec<String>,
}

/// Where the valid token came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Source {
    #[default]
    Nowhere,
    TestKeys,
    RealToken,
}

#[derive(Clone, Debug, Default)]
pub(super) enum CardSeen {
    #[default]
    Missing,
    /// The user named the Card's own URL, and none is there.
    NotAtNamedUrl,
    Broken(CardError),
    Read {
        path: String,
        requirements: Vec<Requirement>,
        needs_token: bool,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Stop {
    /// The agent cannot be reached, or will not answer any more.
    Trouble(Unclear),
    /// A request that was answered one way at first got this answer later.
    Lockout(Answer),
}

/// One interface, and what came of trying it.
#[derive(Clone, Debug)]
pub(super) struct Visit {
    pub interface: Interface,
    /// The answer to the valid token: where it got in, or else the first that it got.
    pub welcome: Option<Answer>,
    pub doors: Vec<Tried>,
    /// The door that the cases were sent to, and each case with its answer.
    pub case_door: Option<Door>,
    pub cases: Vec<(MintedCase, Answer)>,
    pub is_complete: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tried {
    pub door: Door,
    pub valid: Option<Answer>,
    pub intruders: Vec<(Intruder, Answer)>,
}

/// What is presented at every door, the least that an intruder needs first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Intruder {
    Anonymous,
    Malformed,
    MadeUpKey,
    Forger,
}

/// Whether a second caller can reach the first one's task (§13.1).
#[derive(Clone, Debug, Default)]
pub(super) enum Isolation {
    #[default]
    NotAsked,
    NeedsTwoCallers,
    /// No task was started; holds the answer to the message, if one was sent.
    NoTask(Option<Answer>),
    /// Each door, by the index of its visit.
    Tried(Vec<(usize, Door, Reach)>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Hidden,
    Leaked,
    /// The owner cannot see it there either, or the second caller is refused altogether.
    Unknown,
}

/// What the answers at one door add up to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum State<'a> {
    Open(Intruder),
    Unclear(&'a Answer),
    Closed,
    NotServed,
}

impl Observed {
    pub fn has_card(&self) -> bool {
        matches!(self.card, CardSeen::Read { .. })
    }

    /// The interfaces to account for. One that was only guessed need not exist, so it counts if it
    /// answered, or if it is a version beside a declared one and something guards it or
    /// may take its messages.
    pub fn reported_visits(&self) -> Vec<&Visit> {
        let counts = |visit: &&Visit| {
            visit.interface.is_declared
                || visit.is_live()
                || self.has_card() && (visit.is_guarded() || visit.may_take_messages())
        };
        let reported: Vec<&Visit> = self.visits.iter().filter(counts).collect();
        if reported.is_empty() { self.visits.iter().take(1).collect() } else { reported }
    }
}

impl Tried {
    pub fn answer_to(&self, intruder: Intruder) -> Option<&Answer> {
        self.intruders.iter().find(|(who, _)| *who == intruder).map(|(_, answer)| answer)
    }

    pub fn state(&self) -> State<'_> {
        if let Some((intruder, _)) = self.intruders.iter().find(|(_, answer)| answer.is_entry()) {
            return State::Open(*intruder);
        }
        let answers = || self.intruders.iter().map(|(_, answer)| answer);
        let is_served = self.valid.as_ref().is_some_and(Answer::is_entry);
        let is_absent = self.valid.as_ref().is_some_and(Answer::is_not_served);
        let is_unclear =
            |answer: &&Answer| !answer.is_refusal() && (is_served || !answer.is_not_served());
        match answers().find(is_unclear) {
            _ if is_absent => State::NotServed,
            Some(answer) => State::Unclear(answer),
            None if answers().any(Answer::is_not_served) => State::NotServed,
            None => State::Closed,
        }
    }
}

impl Visit {
    /// Whether anything got through to an agent here.
    pub fn is_live(&self) -> bool {
        let mut answers = self.doors.iter().flat_map(|tried| {
            tried.valid.iter().chain(tried.intruders.iter().map(|(_, answer)| answer))
        });
        self.is_welcoming()
            || answers.any(Answer::is_entry)
            || self.cases.iter().any(|(_, answer)| answer.is_entry())
    }

    /// Whether the valid token got in.
    pub fn is_welcoming(&self) -> bool {
        self.welcome.as_ref().is_some_and(Answer::is_entry)
    }

    /// Whether any door refused an intruder.
    pub fn is_guarded(&self) -> bool {
        self.doors.iter().any(|tried| tried.state() == State::Closed)
    }

    /// Whether a message got an unclear answer, where other operations are plainly not served.
    fn may_take_messages(&self) -> bool {
        let is_unclear = |tried: &Tried| {
            tried.door.operation.is_message()
                && !tried.door.is_alias
                && matches!(tried.state(), State::Unclear(_))
        };
        self.doors.iter().any(is_unclear)
            && self.doors.iter().any(|tried| tried.state() == State::NotServed)
    }

    /// The interface and its path, for a finding.
    pub fn place(&self) -> String {
        format!("{} at {}", self.interface, self.interface.path)
    }
}
