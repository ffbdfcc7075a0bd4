//! What a lesson is: an outline, and one function from a policy to a run.

use super::{Block, Control, Exchange, Row, Run, Settings};

/// What a lesson is, whatever the policy.
#[derive(Clone)]
pub struct Outline {
    /// The value of `lesson` in the API, the attribute and links.
    pub id: &'static str,
    /// The heading.
    pub title: String,
    /// The line above the heading.
    pub topic: &'static str,
    /// The article as HTML, or nothing. What precedes its `<hr />` is shown above the experiment.
    pub article: &'static str,
    /// What one case is called, in the singular: `token`.
    pub noun: &'static str,
    /// The policy panel, with the opening values.
    pub controls: Vec<Control>,
    /// Things for the reader to achieve.
    pub goals: &'static [Goal],
}

impl Outline {
    /// The policy that the lesson opens with.
    pub fn opening(&self) -> Settings {
        Settings::opening(&self.controls)
    }
}

/// Something to achieve, which ticks itself off.
#[derive(Clone, Copy)]
pub struct Goal {
    /// The task, in the imperative.
    pub text: &'static str,
    /// Whether this run achieves it.
    pub met: fn(&Run) -> bool,
}

/// A lesson that the shared views can draw.
pub trait Lesson: Send + Sync {
    /// What does not depend on the policy.
    fn outline(&self) -> &Outline;

    /// Decides every case under `policy`.
    fn run(&self, policy: &Settings) -> Run;

    /// What the row at `index` opens into, after its checks.
    fn detail(&self, policy: &Settings, index: usize) -> Vec<Block>;

    /// Who says what to whom in `row`, which is the one at `index` of the run of `policy`.
    fn exchange(&self, policy: &Settings, index: usize, row: &Row) -> Exchange;

    /// What the lesson's world has on record at `at` seconds of the replay, if it keeps records.
    fn records(&self, _policy: &Settings, _at: f64) -> Option<Vec<Block>> {
        None
    }
}

/// A request that the reader made up, which runs beside a lesson's own cases.
pub trait Guest: Send + Sync {
    /// What becomes of it under `policy`.
    fn row(&self, policy: &Settings) -> Row;

    /// What its row opens into, after its checks.
    fn detail(&self) -> Vec<Block>;

    /// Who says what to whom in `row`, which is its row under `policy`.
    fn exchange(&self, policy: &Settings, row: &Row) -> Exchange;
}
