//! The replay's controls, and its clock in the browser.

use super::Lab;
use crate::lessons::Event;
use crate::lessons::replay::{DURATION, SPEEDS, next_event, previous_event};
use crate::ui::form::{Radios, Slider, labels};
use crate::ui::widgets::Button;
use js_sys::Date;
use leptos::prelude::*;

#[component]
pub(super) fn ReplayControls(lab: Lab, is_in_sight: ReadSignal<bool>) -> impl IntoView {
    let replay = lab.replay;
    // Each frame changes the replay, and so asks for the next. Paused or unseen, it uses no CPU.
    Effect::new(move |_| {
        if replay.read().is_playing && is_in_sight.get() {
            let since = Date::now();
            let frame = request_animation_frame_with_handle(move || {
                replay.try_update(|replay| replay.advance((Date::now() - since) / 1000.0));
            });
            on_cleanup(move || frame.into_iter().for_each(|frame| frame.cancel()));
        }
    });
    let step = move |to: fn(&[Event], f64) -> f64| {
        let session = lab.session.read_untracked();
        let at = to(&session.run.events, replay.read_untracked().now);
        replay.write().stop_at(at);
        let happening = session.run.events.iter().filter(|event| event.at == at);
        lab.shell
            .announce(happening.map(|event| event.text.as_str()).collect::<Vec<_>>().join(" "));
    };
    let verb =
        Memo::new(move |_| String::from(if replay.read().is_playing { "Pause" } else { "Play" }));
    let speed = Memo::new(move |_| Some(replay.read().speed));
    // An event at 19.2 s splits that second in two, and each half needs its own label.
    let exact = Memo::new(move |_| replay.read().now.floor().max(lab.latest_event.get()));
    view! {
        <fieldset class="whole replay" disabled=!lab.shell.is_live()>
            <legend>"Replay"</legend>
            <div class="actions">
                <Button class="primary play" label=verb on_press=move || replay.write().toggle() />
                <Button label="Previous event" on_press=move || step(previous_event) />
                <Button label="Next event" on_press=move || step(next_event) />
                <Button label="Restart" on_press=move || replay.write().stop_at(0.0) />
            </div>
            <Radios
                legend="Speed"
                name="speed"
                options=labels(&SPEEDS.map(|(_, label)| label))
                chosen=speed
                on_choose=move |index| replay.write().speed = index
            />
            <Slider
                name="time"
                label="Inspection time"
                most=DURATION as u32
                seconds=Memo::new(move |_| replay.read().now as u32)
                exact
                on_slide=move |seconds: u32| replay.write().now = seconds.into()
            />
        </fieldset>
    }
}
