//! The policy map: how every policy of the token lesson decides the whole cast.

use super::{MAX_LEEWAY, NOW, Tokens};
use crate::lessons::{Setting, Settings};
use crate::receiver::Policy;

/// One setting of the four switches, across every leeway.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapRow {
    /// The switches. Its leeway is the opening one.
    pub settings: Settings,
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
        let row = |switches: u8| {
            let mut settings = self.outline.opening();
            let pick = |bit: u8, safe, weak| {
                Setting::Choice(if switches & bit == 0 { safe } else { weak })
            };
            settings.set("signature", pick(8, "verify", "decode"));
            settings.set("algorithms", pick(4, "allow-list", "header"));
            settings.set("keys", pick(2, "pinned", "jku"));
            settings.set("audience", Setting::Flag(switches & 1 == 0));
            MapRow { stretches: self.stretches(&settings, &needed), settings }
        };
        (0..16).map(row).collect()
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
