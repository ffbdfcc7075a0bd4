//! The policy map: how every policy of the token lesson decides the whole cast.

use super::{MAX_LEEWAY, Tokens};
use crate::lessons::{Control, ControlKind, NOW, Setting, Settings};
use crate::receiver::Policy;

/// One setting of the four switches, across every leeway.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapRow {
    /// The switches. Its leeway is the opening one.
    pub settings: Settings,
    /// Each switch in a word or two, and whether that is its weak side.
    pub switches: Vec<(String, bool)>,
    /// The leeways from 0 to the most, in order.
    pub stretches: Vec<Stretch>,
}

/// Neighbouring leeways that make the same number of mistakes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stretch {
    /// The first leeway, in seconds.
    pub from: u32,
    /// The last leeway, in seconds.
    pub to: u32,
    /// Bad tokens accepted.
    pub wrongly_accepted: usize,
    /// Legitimate tokens rejected.
    pub wrongly_rejected: usize,
}

impl Tokens {
    /// Every policy, strictest switches first.
    pub fn map(&self) -> Vec<MapRow> {
        let needed = self.least_leeways();
        let blank = MapRow {
            settings: self.outline.opening(),
            switches: Vec::new(),
            stretches: Vec::new(),
        };
        let mut rows = vec![blank];
        for control in &self.outline.controls {
            if let Some(sides) = sides(control) {
                let with = |row: &MapRow, index: usize| {
                    let (mut row, (setting, name)) = (row.clone(), sides[index].clone());
                    row.settings.set(control, setting);
                    row.switches.push((name, index > 0));
                    row
                };
                rows = rows
                    .iter()
                    .flat_map(|row| (0..sides.len()).map(|index| with(row, index)))
                    .collect();
            }
        }
        for row in &mut rows {
            row.stretches = self.stretches(&row.settings, &needed);
        }
        rows
    }

    /// `settings` with the slider at `leeway`.
    pub fn with_leeway(&self, settings: &Settings, leeway: u32) -> Settings {
        let mut settings = settings.clone();
        for slider in self.outline.controls.iter().filter(|control| sides(control).is_none()) {
            settings.set(slider, Setting::Seconds(leeway));
        }
        settings
    }

    /// More leeway never refuses more, and the time check ignores the switches. So one search a
    /// token, on the verifier itself, stands for all 4,816 policies.
    fn least_leeways(&self) -> Vec<u32> {
        let leeways: Vec<u32> = (0..=MAX_LEEWAY).collect();
        let least = |case: &super::Case| {
            leeways.partition_point(|&leeway| !case.facts.is_timely(leeway, NOW as f64)) as u32
        };
        self.cases.iter().map(least).collect()
    }

    fn stretches(&self, settings: &Settings, needed: &[u32]) -> Vec<Stretch> {
        let widest = Policy { leeway: MAX_LEEWAY, ..self.scenario.policy(settings) };
        // How many bad and how many legitimate tokens first get in at each leeway.
        let mut entering = vec![[0; 2]; MAX_LEEWAY as usize + 1];
        let (mut wrongly_accepted, mut wrongly_rejected) = (0, 0);
        for ((case, request), &least) in self.cases.iter().zip(&self.scenario.requests).zip(needed)
        {
            wrongly_rejected += usize::from(request.legitimate);
            if case.facts.decide(&widest, NOW as f64).accepted() {
                entering[least as usize][usize::from(request.legitimate)] += 1;
            }
        }
        let mut stretches: Vec<Stretch> = Vec::new();
        for (leeway, [bad, legitimate]) in (0..).zip(entering) {
            wrongly_accepted += bad;
            wrongly_rejected -= legitimate;
            match stretches.last_mut() {
                Some(last) if bad + legitimate == 0 => last.to = leeway,
                _ => stretches.push(Stretch {
                    from: leeway,
                    to: leeway,
                    wrongly_accepted,
                    wrongly_rejected,
                }),
            }
        }
        stretches
    }
}

/// The values of a switch with their names, the safe one first. The slider has none.
fn sides(control: &Control) -> Option<Vec<(Setting, String)>> {
    match &control.kind {
        ControlKind::Choice(choices) => {
            Some(choices.iter().map(|&(value, _)| (Setting::Choice(value), value.into())).collect())
        }
        ControlKind::Flag => Some(vec![
            (Setting::Flag(true), control.key.into()),
            (Setting::Flag(false), format!("no {}", control.key)),
        ]),
        ControlKind::Seconds(_) | ControlKind::Hosts(_) => None,
    }
}

impl Stretch {
    /// Whether every decision is right.
    pub fn is_right(&self) -> bool {
        self.wrongly_accepted + self.wrongly_rejected == 0
    }

    /// How many leeways it spans.
    pub fn width(&self) -> u32 {
        self.to - self.from + 1
    }
}
