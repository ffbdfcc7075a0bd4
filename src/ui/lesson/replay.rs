//! The replay's clock in the browser, and its controls.

use super::Lab;
use crate::lessons::replay::{DURATION, next_event, previous_event};
use crate::lessons::{Event, Session};
use crate::ui::form::{fieldset, segments, slider};
use crate::ui::widgets::{button, group, live};
use leptos::{html::Div, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::{IntersectionObserver, IntersectionObserverEntry};

const SPEEDS: [(&str, f64); 4] = [("0.5×", 0.5), ("1×", 1.0), ("2×", 2.0), ("4×", 4.0)];
/// A hidden tab gets no frames; on its return the replay goes on from where it was.
const LONGEST_FRAME_MS: f64 = 250.0;

#[derive(Clone, Copy)]
struct Motor {
    playing: bool,
    speed: usize,
    in_sight: bool,
    frame_requested: bool,
}

/// Inspection time. Only the stage follows it frame by frame; the rest follows its coarser forms.
#[derive(Clone, Copy)]
pub(super) struct Replay {
    pub now: RwSignal<f64>,
    /// The time of the latest event so far.
    pub latest_event: Memo<f64>,
    whole_seconds: Memo<f64>,
    motor: RwSignal<Motor>,
}

impl Replay {
    pub fn new(session: RwSignal<Session, LocalStorage>) -> Self {
        let now = RwSignal::new(0.0_f64);
        let memo = |of: Box<dyn Fn(f64) -> f64 + Send + Sync>| Memo::new(move |_| of(now.get()));
        let latest = move |now: f64| previous_event(&session.read().run.events, now.next_up());
        Self {
            now,
            latest_event: memo(Box::new(latest)),
            whole_seconds: memo(Box::new(f64::floor)),
            motor: RwSignal::new(Motor {
                playing: false,
                speed: 1,
                in_sight: true,
                frame_requested: false,
            }),
        }
    }

    pub fn rewind(self) {
        self.stop_at(0.0);
    }

    fn stop_at(self, at: f64) {
        if self.motor.get_untracked().playing {
            self.motor.write().playing = false;
        }
        if self.now.get_untracked() != at {
            self.now.set(at);
        }
    }

    fn toggle(self) {
        let playing = !self.motor.get_untracked().playing;
        if playing && self.now.get_untracked() >= DURATION {
            self.now.set(0.0);
        }
        self.motor.write().playing = playing;
        self.request_frame();
    }

    /// Paused or out of sight, no frame is requested, so no CPU is used.
    fn request_frame(self) {
        let mut motor = self.motor.write_untracked();
        if motor.playing && motor.in_sight && !motor.frame_requested {
            motor.frame_requested = true;
            let since = js_sys::Date::now();
            request_animation_frame(move || self.advance(since));
        }
    }

    fn advance(self, since: f64) {
        let Some(motor) = self.motor.try_get_untracked() else { return };
        self.motor.write_untracked().frame_requested = false;
        let elapsed = (js_sys::Date::now() - since).clamp(0.0, LONGEST_FRAME_MS) / 1000.0;
        let now = self.now.get_untracked() + elapsed * SPEEDS[motor.speed].1;
        match motor.playing {
            true if now >= DURATION => self.stop_at(DURATION),
            true => self.now.set(now),
            false => {}
        }
        self.request_frame();
    }

    /// Wraps the views that follow the clock, which waits while they are off screen.
    pub fn playing_only_in_sight(self, children: Vec<AnyView>) -> AnyView {
        let node = NodeRef::<Div>::new();
        node.on_load(move |element| {
            StoredValue::new_local(Watch::start(self, &element));
        });
        view! { <div class="experiment" node_ref=node>{children}</div> }.into_any()
    }
}

/// An observer that disconnects when its view is disposed.
struct Watch {
    observer: IntersectionObserver,
    _callback: Closure<dyn Fn(js_sys::Array)>,
}

impl Watch {
    fn start(replay: Replay, element: &web_sys::Element) -> Option<Self> {
        let callback = Closure::<dyn Fn(js_sys::Array)>::new(move |entries: js_sys::Array| {
            let latest: IntersectionObserverEntry = entries.pop().unchecked_into();
            replay.motor.write_untracked().in_sight = latest.is_intersecting();
            replay.request_frame();
        });
        let observer = IntersectionObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self { observer, _callback: callback })
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

pub(super) fn controls(lab: Lab) -> AnyView {
    let replay = lab.replay;
    let step = move |to: fn(&[Event], f64) -> f64| {
        let session = lab.session.read_untracked();
        let at = to(&session.run.events, replay.now.get_untracked());
        replay.stop_at(at);
        let happening = session.run.events.iter().filter(|event| event.at == at);
        lab.shell
            .announce(happening.map(|event| event.text.as_str()).collect::<Vec<_>>().join(" "));
    };
    let play = live(move || {
        let label = if replay.motor.get().playing { "Pause" } else { "Play" };
        button("primary play", label, move || replay.toggle())
    });
    let buttons = vec![
        play,
        button("", "Previous event", move || step(previous_event)),
        button("", "Next event", move || step(next_event)),
        button("", "Restart", move || replay.rewind()),
    ];
    let speed = live(move || {
        let choose = move |speed| replay.motor.write().speed = speed;
        segments(
            "Speed",
            "speed",
            &SPEEDS.map(|speed| speed.0),
            Some(replay.motor.get().speed),
            choose,
        )
    });
    let time = live(move || {
        let range = (replay.whole_seconds.get() as u32, DURATION as u32);
        slider("time", "Inspection time", range, move |seconds| replay.now.set(seconds.into()))
    });
    fieldset(
        "whole replay",
        "Replay",
        !lab.shell.is_live(),
        vec![group("actions", buttons), speed, time],
    )
}
