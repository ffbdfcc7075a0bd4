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
