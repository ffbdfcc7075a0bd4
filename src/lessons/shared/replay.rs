//! The replay clock. It decides what the reader is shown, never a verdict.

use super::Event;

/// The length of every replay, in seconds.
pub const DURATION: f64 = 60.0;
const FIRST_ARRIVAL: f64 = 12.0;
const LAST_ARRIVAL: f64 = 48.0;

/// When the case at `index` of `count` arrives: in pairs, evenly from 12 to 48 s.
pub fn arrival(index: usize, count: usize) -> f64 {
    let gaps = count.div_ceil(2).saturating_sub(1).max(1);
    let at = FIRST_ARRIVAL + (LAST_ARRIVAL - FIRST_ARRIVAL) * (index / 2) as f64 / gaps as f64;
    (at * 10.0).round() / 10.0
}

/// The time of the first event after `now`, or the end.
pub fn next_event(events: &[Event], now: f64) -> f64 {
    events.iter().map(|event| event.at).find(|at| *at > now).unwrap_or(DURATION)
}

/// The time of the last event before `now`, or the start.
pub fn previous_event(events: &[Event], now: f64) -> f64 {
    events.iter().map(|event| event.at).rfind(|at| *at < now).unwrap_or(0.0)
}

/// The speeds to choose from, each with its label.
pub const SPEEDS: [(f64, &str); 4] = [(0.5, "0.5×"), (1.0, "1×"), (2.0, "2×"), (4.0, "4×")];

/// Where a replay stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Replay {
    /// The inspection time, in seconds.
    pub now: f64,
    /// Whether that time moves on.
    pub is_playing: bool,
    /// An index into [`SPEEDS`].
    pub speed: usize,
}

impl Default for Replay {
    fn default() -> Self {
        Self { now: 0.0, is_playing: false, speed: 1 }
    }
}

impl Replay {
    /// Pauses at `now`.
    pub fn stop_at(&mut self, now: f64) {
        (self.now, self.is_playing) = (now, false);
    }

    /// Plays or pauses. At the end, playing starts again.
    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.now >= DURATION {
            self.now = 0.0;
        }
    }

    /// Moves on by a frame that took `seconds`.
    pub fn advance(&mut self, seconds: f64) {
        /// A hidden tab gets no frames; on its return the replay goes on from where it was.
        const LONGEST_FRAME: f64 = 0.25;
        self.now += seconds.clamp(0.0, LONGEST_FRAME) * SPEEDS[self.speed].0;
        if self.now >= DURATION {
            self.stop_at(DURATION);
        }
    }

    /// The time of the latest event so far.
    pub fn latest_event(&self, events: &[Event]) -> f64 {
        previous_event(events, self.now.next_up())
    }
}
