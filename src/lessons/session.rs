//! One reader's way through a lesson: the policy, its run, and what they have achieved.

use super::tokens::Case;
use super::{Block, Entry, Outline, Row, Run, Setting, Settings};

/// Everything that the views of a lesson show, apart from the replay's clock.
pub struct Session {
    /// The lesson.
    pub entry: Entry,
    /// The current policy.
    pub policy: Settings,
    /// Its results.
    pub run: Run,
    /// For each row, whether the latest change let it in or shut it out.
    pub changed: Vec<bool>,
    /// For each goal, whether any run so far has met it.
    pub achieved: Vec<bool>,
    /// What was wrong with the link that set the policy.
    pub problems: Vec<String>,
    /// The reader's own request and its row. It counts in no metric and leaves in no event.
    pub forged: Option<(Case, Row)>,
    /// The control that moved last. Its marks add up, or a dragged slider would wipe them at once.
    last_moved: &'static str,
}

impl Session {
    /// Opens a lesson at the policy that `query` gives.
    pub fn new(entry: Entry, query: &str) -> Self {
        let outline = entry.lesson.outline();
        let (policy, problems) = Settings::from_query(&outline.controls, query);
        let run = entry.lesson.run(&policy);
        Self {
            changed: vec![false; run.rows.len()],
            achieved: outline.goals.iter().map(|goal| (goal.met)(&run)).collect(),
            entry,
            policy,
            run,
            problems,
            forged: None,
            last_moved: "",
        }
    }

    /// What does not depend on the policy.
    pub fn outline(&self) -> &Outline {
        self.entry.lesson.outline()
    }

    /// Moves one control. Returns whether the policy changed.
    pub fn set(&mut self, key: &'static str, setting: Setting) -> bool {
        let dragging = self.last_moved == key && matches!(setting, Setting::Seconds(_));
        let mut policy = self.policy.clone();
        policy.set(key, setting);
        self.problems.clear();
        self.last_moved = key;
        self.adopt(policy, dragging)
    }

    /// Follows a link. Returns whether the policy changed.
    pub fn follow(&mut self, query: &str) -> bool {
        let (policy, problems) = Settings::from_query(&self.outline().controls, query);
        self.problems = problems;
        self.last_moved = "";
        self.adopt(policy, false)
    }

    /// Whether the policy last came from a link, not from a control.
    pub fn followed_link(&self) -> bool {
        self.last_moved.is_empty()
    }

    fn adopt(&mut self, policy: Settings, keep_marks: bool) -> bool {
        if policy == self.policy {
            return false;
        }
        let run = self.entry.lesson.run(&policy);
        for ((mark, before), after) in self.changed.iter_mut().zip(&self.run.rows).zip(&run.rows) {
            *mark = *mark && keep_marks || before.accepted() != after.accepted();
        }
        for (achieved, goal) in self.achieved.iter_mut().zip(self.entry.lesson.outline().goals) {
            *achieved |= (goal.met)(&run);
        }
        (self.policy, self.run) = (policy, run);
        let forged = self.forged.take();
        self.send(forged.map(|(case, _)| case));
        true
    }

    /// Sends the reader's own request, or withdraws it.
    pub fn send(&mut self, forged: Option<Case>) {
        self.forged = forged.zip(self.entry.tokens.as_ref()).map(|(case, tokens)| {
            let row = tokens.forged_row(&case, &self.policy);
            (case, row)
        });
    }

    /// The run's rows and then the forged one, each with whether it is marked as changed.
    pub fn rows(&self) -> Vec<(&Row, bool)> {
        let forged = self.forged.iter().map(|(_, row)| (row, false));
        self.run.rows.iter().zip(self.changed.iter().copied()).chain(forged).collect()
    }

    /// What the row at `index` of [`rows`](Self::rows) opens into.
    pub fn detail(&self, index: usize) -> Vec<Block> {
        let (row, mut blocks) = match (self.run.rows.get(index), &self.forged) {
            (Some(row), _) => (row, self.entry.lesson.detail(&self.policy, index)),
            (None, Some((case, row))) => (row, case.detail()),
            (None, None) => return Vec::new(),
        };
        blocks.insert(0, Block::Checks(row.checks.clone()));
        blocks
    }
}
