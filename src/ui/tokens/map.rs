//! The policy map: a row for each setting of the switches, with leeway from left to right.

use super::axis::placed;
use crate::lessons::tokens::{MAX_LEEWAY, MapRow, Stretch, Tokens};
use crate::ui::lesson::Lab;
use crate::ui::widgets::Section;
use leptos::prelude::*;
use std::sync::Arc;

const LEEWAYS: f64 = MAX_LEEWAY as f64 + 1.0;

#[component]
pub(super) fn PolicyMap(lab: Lab, tokens: Arc<Tokens>) -> impl IntoView {
    let rows = tokens.map();
    let stretches = rows.iter().flat_map(|row| &row.stretches);
    let right: u32 = stretches.filter(|stretch| stretch.is_right()).map(Stretch::width).sum();
    let hint = format!(
        "All 4,816 policies: sixteen settings of the switches, by every clock leeway. Click one to try it. \
         {right} of them decide every one of these tokens correctly. That does not make them safe: \
         any leeway admits a token that expired more recently."
    );
    let tokens = StoredValue::new(tokens);
    let leeway = Memo::new(move |_| {
        tokens.read_value().scenario().policy(&lab.session.read().policy).leeway
    });
    let tick = |at: u32| placed("", format!("{at} s"), f64::from(at) / LEEWAYS);
    let marked = move || {
        format!(
            "Marked: the current policy, at {} s. {}",
            leeway.get(),
            lab.session.read().run.summary()
        )
    };
    view! {
        <Section class="part" title="Policy map">
            <p class="hint">{hint}</p>
            <div class="map-key">
                <span class="right">"✓ every decision right"</span>
                <span class="leaks">"1, 2, …: bad tokens accepted"</span>
                <span class="refuses">"a legitimate token rejected"</span>
            </div>
            <div class="map">
                {rows.into_iter().map(|row| view! { <MapLine lab tokens row leeway /> }).collect_view()}
                <div class="scale">{(0..=MAX_LEEWAY).step_by(60).map(tick).collect_view()}</div>
            </div>
            <p class="hint">{marked}</p>
        </Section>
    }
}

#[component]
fn MapLine(
    lab: Lab,
    tokens: StoredValue<Arc<Tokens>>,
    row: MapRow,
    leeway: Memo<u32>,
) -> impl IntoView {
    let MapRow { settings, switches, stretches } = row;
    let settings = StoredValue::new(settings);
    let policy_at = move |leeway| tokens.read_value().with_leeway(&settings.read_value(), leeway);
    let pick = move |click| {
        lab.open_link(&policy_at(clicked_leeway(&click).unwrap_or(leeway.get())).to_query())
    };
    let marker = move || {
        let is_current = policy_at(leeway.get()) == lab.session.read().policy;
        is_current.then(|| placed("here", String::new(), (f64::from(leeway.get()) + 0.5) / LEEWAYS))
    };
    let switch = |(name, is_weak): (String, bool)| view! { <span class=if is_weak { "weak" } else { "" }>{name + " "}</span> };
    view! {
        <button type="button" on:click=pick>
            <div class="switches">{switches.into_iter().map(switch).collect_view()}</div>
            <div class="band" aria-hidden="true">{stretches.iter().map(band).collect_view()} {marker}</div>
            <span class="unseen">{stretches.iter().map(in_words).collect::<String>()}</span>
        </button>
    }
}

fn band(stretch: &Stretch) -> impl IntoView + use<> {
    let (class, text) = match (stretch.wrongly_accepted, stretch.wrongly_rejected) {
        (0, 0) => ("right", format!("✓ {} to {} s", stretch.from, stretch.to)),
        (0, _) => ("refuses", String::new()),
        (bad, 0) => ("leaks", bad.to_string()),
        (bad, _) => ("leaks refuses", bad.to_string()),
    };
    placed(class, text, f64::from(stretch.width()) / LEEWAYS)
}

fn in_words(stretch: &Stretch) -> String {
    let Stretch { from, to, wrongly_accepted, wrongly_rejected } = stretch;
    format!(
        "{from} to {to} s: {wrongly_accepted} wrongly accepted, {wrongly_rejected} wrongly rejected. "
    )
}

/// None for a key press or a click on the row's name, which keep the current leeway.
fn clicked_leeway(click: &web_sys::MouseEvent) -> Option<u32> {
    let band =
        event_target::<web_sys::Element>(click).closest(".band").ok()??.get_bounding_client_rect();
    let share = (f64::from(click.client_x()) - band.left()) / band.width();
    Some(((share * LEEWAYS) as u32).min(MAX_LEEWAY))
}
