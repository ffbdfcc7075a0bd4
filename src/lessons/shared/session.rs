//! One reader's way through a lesson: the policy, its run, and what they have achieved.

use super::{Block, Control, Exchange, Guest, Lesson, Outline, Row, Run, Setting, Settings};
use std::sync::Arc;

/// Everything that the views of a lesson show, apart from the replay's clock.
pub struct Session {
    lesson: Arc<dyn Lesson>,
    /// The current policy.
    pub policy: Settings,
    /// Its results.
    pub run: Run,
    /// For each goal, whether any run so far has met it.
    pub achieved: Vec<bool>,
    /// For each row, whether the latest change let it in or shut it out.
    changed: Vec<bool>,
    /// What was wrong with the link that set the policy.
    link_problems: Vec<String>,
    /// The reader's own request and its row. It counts in no metric and leaves in no event.
    guest: Option<(Arc<dyn Guest>, Row)>,
    /// The slider that moved last. Its marks add up, or dragging it would wipe them at once.
    dragged: Option<&'static str>,
    /// The reader's own spelling of a list of hosts, or their mistake, until a link replaces it.
    typed_hosts: Option<String>,
    open_rows: Vec<usize>,
    /// The row whose diagram the stage shows.
    selected: Option<usize>,
    /// Whether the lesson's records are unfolded.
    pub shows_records: bool,
}

/// What the field for a list of hosts shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HostsField {
    /// The text in the field.
    pub text: String,
    /// What is wrong with it, or nothing.
    pub problem: String,
    /// That it is sound but not yet in force, or nothing.
    pub pending: String,
}

impl Session {
    /// Opens a lesson at the policy that `query` gives.
    pub fn new(lesson: Arc<dyn Lesson>, query: &str) -> Self {
        let outline = lesson.outline();
        let (policy, link_problems) = Settings::from_query(&outline.controls, query);
        let run = lesson.run(&policy);
        Self {
            changed: vec![false; run.rows.len()],
            achieved: outline.goals.iter().map(|goal| (goal.met)(&run)).collect(),
            lesson,
            policy,
            run,
            link_problems,
            guest: None,
            dragged: None,
            typed_hosts: None,
            open_rows: Vec::new(),
            selected: None,
            shows_records: false,
        }
    }

    /// What does not depend on the policy.
    pub fn outline(&self) -> &Outline {
        self.lesson.outline()
    }

    /// Moves one control.
    pub fn set(&mut self, control: &Control, setting: Setting) {
        let slider = matches!(setting, Setting::Seconds(_)).then_some(control.key);
        let is_dragging = slider.is_some() && self.dragged == slider;
        self.dragged = slider;
        let mut policy = self.policy.clone();
        policy.set(control, setting);
        self.link_problems.clear();
        self.adopt(policy, is_dragging);
    }

    /// Takes what the reader has typed into a list of hosts. It applies at once if it was pasted,
    /// or if it cannot be the start of something else, such as `https://` or `secret@host`.
    pub fn type_hosts(&mut self, control: &Control, text: String) {
        let before = self.hosts_field(control).text;
        let is_pasted = text.chars().count() > before.chars().count() + 1;
        if let Ok(setting) = control.read_text(&text)
            && (is_pasted || self.is_finished(control, &setting))
        {
            self.set(control, setting);
        }
        self.typed_hosts = Some(text);
    }

    /// Applies the typed list, now that the reader is done with it. A mistake changes nothing.
    pub fn confirm_hosts(&mut self, control: &Control) {
        if let Ok(setting) = control.read_text(&self.hosts_field(control).text) {
            self.set(control, setting);
        }
    }

    /// Whether `typed` adds no name to the list in force, or only one that the lesson's world has.
    fn is_finished(&self, control: &Control, typed: &Setting) -> bool {
        let (Setting::Hosts(typed), Setting::Hosts(in_force)) = (typed, self.policy.of(control))
        else {
            return false;
        };
        let kept: Vec<String> =
            typed.iter().filter(|host| in_force.contains(host)).cloned().collect();
        let reasons = |hosts: Vec<String>| {
            let mut policy = self.policy.clone();
            policy.set(control, Setting::Hosts(hosts));
            self.lesson.run(&policy).rows.iter().map(|row| row.reason).collect::<Vec<_>>()
        };
        match typed.len() - kept.len() {
            0 => true,
            1 => reasons(typed.clone()) != reasons(kept),
            _ => false,
        }
    }

    /// The field of `control`, which is a list of hosts.
    pub fn hosts_field(&self, control: &Control) -> HostsField {
        let in_force = self.policy.of(control);
        let text = self.typed_hosts.clone().unwrap_or_else(|| in_force.text());
        let named =
            Some(in_force.text()).filter(|names| !names.is_empty()).unwrap_or("no hosts".into());
        let (problem, pending) = match control.read_text(&text) {
            Err(fault) => {
                (format!("{fault} The last valid list still applies: {named}."), String::new())
            }
            Ok(typed) if typed == *in_force => Default::default(),
            Ok(_) => (String::new(), format!("Press Enter to apply it. In force: {named}.")),
        };
        HostsField { text, problem, pending }
    }

    /// Takes the policy of a link. A key that it leaves out goes back to its opening value.
    pub fn open_link(&mut self, query: &str) {
        let (policy, problems) = Settings::from_query(&self.outline().controls, query);
        (self.link_problems, self.dragged, self.typed_hosts) = (problems, None, None);
        self.adopt(policy, false);
    }

    /// What was wrong with that link, or nothing.
    pub fn link_problem(&self) -> String {
        match self.link_problems.is_empty() {
            true => String::new(),
            false => format!("{} The opening value is used instead.", self.link_problems.join(" ")),
        }
    }

    fn adopt(&mut self, policy: Settings, keep_marks: bool) {
        if policy == self.policy {
            return;
        }
        let run = self.lesson.run(&policy);
        for ((mark, before), after) in self.changed.iter_mut().zip(&self.run.rows).zip(&run.rows) {
            *mark = *mark && keep_marks || before.accepted() != after.accepted();
        }
        for (achieved, goal) in self.achieved.iter_mut().zip(self.lesson.outline().goals) {
            *achieved |= (goal.met)(&run);
        }
        (self.policy, self.run) = (policy, run);
        let guest = self.guest.take();
        self.send(guest.map(|(guest, _)| guest));
    }

    /// Sends the reader's own request, or withdraws it.
    pub fn send(&mut self, guest: Option<Arc<dyn Guest>>) {
        self.guest = guest.map(|guest| (Arc::clone(&guest), guest.row(&self.policy)));
    }

    /// What became of the reader's own request.
    pub fn guest_row(&self) -> Option<&Row> {
        self.guest.as_ref().map(|(_, row)| row)
    }

    /// How many rows there are: the run's, and then the guest's.
    pub fn row_count(&self) -> usize {
        self.run.rows.len() + usize::from(self.guest.is_some())
    }

    /// One of those rows.
    pub fn row(&self, index: usize) -> Option<&Row> {
        self.run.rows.get(index).or(self.guest_row().filter(|_| index == self.run.rows.len()))
    }

    /// Whether the latest change let that row in or shut it out.
    pub fn has_changed(&self, index: usize) -> bool {
        self.changed.get(index) == Some(&true)
    }

    /// Unfolds a row, or folds it.
    pub fn set_open(&mut self, index: usize, is_open: bool) {
        self.open_rows.retain(|other| *other != index);
        self.open_rows.extend(is_open.then_some(index));
    }

    /// Whether a row is unfolded.
    pub fn is_open(&self, index: usize) -> bool {
        self.open_rows.contains(&index)
    }

    /// Selects a row on the stage, or lets go of it if it is the selected one.
    pub fn toggle_selection(&mut self, index: usize) {
        self.selected = (!self.is_selected(index)).then_some(index);
    }

    /// Whether the stage shows that row's diagram.
    pub fn is_selected(&self, index: usize) -> bool {
        self.selected == Some(index)
    }

    /// Who says what to whom in a row.
    pub fn exchange(&self, index: usize) -> Exchange {
        let Some(row) = self.row(index) else { return Exchange::default() };
        match &self.guest {
            Some((guest, _)) if index == self.run.rows.len() => guest.exchange(&self.policy, row),
            _ => self.lesson.exchange(&self.policy, index, row),
        }
    }

    /// What a row opens into.
    pub fn detail(&self, index: usize) -> Vec<Block> {
        let Some(row) = self.row(index) else { return Vec::new() };
        let mut blocks = match &self.guest {
            Some((guest, _)) if index == self.run.rows.len() => guest.detail(),
            _ => self.lesson.detail(&self.policy, index),
        };
        blocks.insert(0, Block::Checks(row.checks.clone()));
        blocks
    }

    /// What the lesson's world has on record at `at` seconds of the replay, if it keeps records.
    pub fn records(&self, at: f64) -> Option<Vec<Block>> {
        self.lesson.records(&self.policy, at)
    }
}
