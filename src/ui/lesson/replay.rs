//! The replay's clock in the browser, and its controls.

use super::Lab;
use crate::lessons::Event;
use crate::lessons::replay::{DURATION, next_event, previous_event};
use crate::ui::browser::next_frame;
use crate::ui::element::{Element, Node, live};
use crate::ui::form::{self, segments, slider};
use crate::ui::state::State;
use crate::ui::widgets::{button, group};
use std::{cell::Cell, sync::Arc};
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry};

const SPEEDS: [(&str, f64); 4] = [("0.5×", 0.5), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0)];
/// A hidden tab gets no frames; on its return the replay goes on from where it was.
const LONGEST_FRAME_MS: f64 = 250.0;

/// Inspection time. Only the stage follows it frame by frame; the rest follows its coarser forms.
pub(super) struct Replay {
    pub now: State<f64>,
    /// The time of the latest event so far.
    pub latest_event: State<f64>,
    whole_seconds: State<f64>,
    playing: State<bool>,
    speed: State<usize>,
    in_sight: Cell<bool>,
    frame_requested: Cell<bool>,
}

impl Replay {
    pub fn new() -> Self {
        Self {
            now: State::new(0.0),
            latest_event: State::new(0.0),
            whole_seconds: State::new(0.0),
            playing: State::new(false),
            speed: State::new(1),
            in_sight: Cell::new(true),
            frame_requested: Cell::new(false),
        }
    }
}

fn seek(lab: Lab, now: f64) {
    let replay = lab.replay();
    replay.now.change_to(now);
    replay.whole_seconds.change_to(now.floor());
    replay
        .latest_event
        .change_to(lab.peek(|session| previous_event(&session.run.events, now.next_up())));
}

pub(super) fn stop_at(lab: Lab, now: f64) {
    lab.replay().playing.change_to(false);
    seek(lab, now);
}

fn toggle(lab: Lab) {
    let replay = lab.replay();
    let playing = !*replay.playing.peek();
    if playing && *replay.now.peek() >= DURATION {
        seek(lab, 0.0);
    }
    replay.playing.set(playing);
    request_frame(lab);
}

/// Paused or out of sight, no frame is requested, so no CPU is used.
fn request_frame(lab: Lab) {
    let replay = lab.replay();
    if *replay.playing.peek() && replay.in_sight.get() && !replay.frame_requested.replace(true) {
        let since = js_sys::Date::now();
        next_frame(Box::new(move |_| advance(lab, since)));
    }
}

fn advance(lab: Lab, since: f64) {
    if !lab.0.is_alive() {
        return;
    }
    let replay = lab.replay();
    replay.frame_requested.set(false);
    let elapsed = (js_sys::Date::now() - since).clamp(0.0, LONGEST_FRAME_MS) / 1000.0;
    match *replay.now.peek() + elapsed * SPEEDS[*replay.speed.peek()].1 {
        _ if !*replay.playing.peek() => {}
        DURATION.. => stop_at(lab, DURATION),
        now => seek(lab, now),
    }
    request_frame(lab);
}

fn step(lab: Lab, to: fn(&[Event], f64) -> f64) {
    lab.peek(|session| {
        let at = to(&session.run.events, *lab.replay().now.peek());
        stop_at(lab, at);
        let happening = session.run.events.iter().filter(|event| event.at == at);
        lab.shell()
            .announce(happening.map(|event| event.text.as_str()).collect::<Vec<_>>().join(" "));
    });
}

/// Makes the clock wait while `element` is off screen.
pub(super) fn playing_only_in_sight(lab: Lab, element: Element) -> Element {
    element.keeping(Arc::new(move |element| Box::new(Watch::start(lab, element))))
}

/// An observer that disconnects when it is dropped.
struct Watch {
    observer: IntersectionObserver,
    _callback: Closure<dyn Fn(js_sys::Array)>,
}

impl Watch {
    fn start(lab: Lab, element: &web_sys::Element) -> Option<Self> {
        let callback = Closure::<dyn Fn(js_sys::Array)>::new(move |entries: js_sys::Array| {
            if lab.0.is_alive() {
                let latest: IntersectionObserverEntry = entries.pop().unchecked_into();
                lab.replay().in_sight.set(latest.is_intersecting());
                request_frame(lab);
            }
        });
        let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        // Records already queued would still be delivered, to a callback that is gone.
        self.observer.take_records();
        self.observer.disconnect();
    }
}

pub(super) fn controls(lab: Lab) -> Node {
    let Replay { playing, speed, whole_seconds, .. } = *lab.replay();
    let buttons = vec![
        live(move || {
            button("primary play", if *playing.get() { "Pause" } else { "Play" }, move || {
                toggle(lab)
            })
        }),
        button("", "Previous event", move || step(lab, previous_event)),
        button("", "Next event", move || step(lab, next_event)),
        button("", "Restart", move || stop_at(lab, 0.0)),
    ];
    let speeds = live(move || {
        let labels = SPEEDS.map(|speed| speed.0);
        segments(
            "Speed",
            "speed",
            &labels,
            Some(*speed.get()),
            Box::new(move |index| speed.set(index)),
        )
    });
    let time = live(move || {
        let slide = Box::new(move |seconds: u32| seek(lab, seconds.into()));
        slider("time", "Inspection time", *whole_seconds.get() as u32, DURATION as u32, slide)
    });
    form::controls(
        "whole replay",
        "Replay",
        lab.shell().is_live(),
        vec![group("actions", buttons), speeds, time],
    )
}
