//! A lesson's controls, each tied to the field that it sets.
//!
//! A key is spelled once, here, for links and the API. Logic reads the fields of the lesson's own
//! policy type `P`, so a mistyped name does not compile.

use super::{Control, ControlKind, Setting, Settings};

/// An alternative's value in a link, its label, and what it does to the policy.
pub type Alternative<P> = (&'static str, &'static str, fn(&mut P));

#[derive(Clone)]
pub struct Panel<P> {
    controls: Vec<Control>,
    effects: Vec<Effect<P>>,
    /// For each control, whether a policy leaves it without effect.
    idle: Vec<fn(&P) -> bool>,
    group: &'static str,
}

#[derive(Clone)]
enum Effect<P> {
    Choice(Vec<Alternative<P>>),
    Flag(fn(&mut P, bool)),
    Seconds(fn(&mut P, u32)),
    Hosts(fn(&mut P, &[String])),
}

impl<P> Panel<P> {
    pub fn new() -> Self {
        Self { controls: Vec::new(), effects: Vec::new(), idle: Vec::new(), group: "" }
    }

    /// Puts the controls that follow under a heading.
    pub fn group(self, group: &'static str) -> Self {
        Self { group, ..self }
    }

    /// One of `alternatives`, which opens at the one with the index `opening`.
    pub fn choice(
        self,
        key: &'static str,
        label: &str,
        opening: usize,
        alternatives: &[Alternative<P>],
    ) -> Self {
        let choices = alternatives.iter().map(|(value, label, _)| (*value, *label)).collect();
        let opening = Setting::Choice(alternatives[opening].0);
        self.with(
            key,
            label,
            ControlKind::Choice(choices),
            opening,
            Effect::Choice(alternatives.to_vec()),
        )
    }

    pub fn flag(
        self,
        key: &'static str,
        label: &str,
        opening: bool,
        set: fn(&mut P, bool),
    ) -> Self {
        self.with(key, label, ControlKind::Flag, Setting::Flag(opening), Effect::Flag(set))
    }

    pub fn seconds(
        self,
        key: &'static str,
        label: &str,
        opening: u32,
        most: u32,
        set: fn(&mut P, u32),
    ) -> Self {
        self.with(
            key,
            label,
            ControlKind::Seconds(most),
            Setting::Seconds(opening),
            Effect::Seconds(set),
        )
    }

    /// A list that opens empty. `canonical` puts its names in canonical form, or refuses them.
    pub fn hosts(
        self,
        key: &'static str,
        label: &str,
        canonical: fn(&[&str]) -> Result<Vec<String>, String>,
        set: fn(&mut P, &[String]),
    ) -> Self {
        self.with(
            key,
            label,
            ControlKind::Hosts(canonical),
            Setting::Hosts(Vec::new()),
            Effect::Hosts(set),
        )
    }

    /// Says when the control that was added last has no effect.
    pub fn idle_when(mut self, is_idle: fn(&P) -> bool) -> Self {
        self.idle.pop();
        self.idle.push(is_idle);
        self
    }

    fn with(
        mut self,
        key: &'static str,
        label: &str,
        kind: ControlKind,
        opening: Setting,
        effect: Effect<P>,
    ) -> Self {
        self.controls.push(Control { key, label: label.into(), group: self.group, kind, opening });
        self.effects.push(effect);
        self.idle.push(|_| false);
        self
    }

    /// Makes the controls open at `settings`.
    pub fn opening_at(mut self, settings: &Settings) -> Self {
        for control in &mut self.controls {
            control.opening = settings.of(control).clone();
        }
        self
    }

    pub fn controls(&self) -> &[Control] {
        &self.controls
    }

    /// `policy`, with what each control holds put into it.
    pub fn apply(&self, settings: &Settings, mut policy: P) -> P {
        for (control, effect) in self.controls.iter().zip(&self.effects) {
            match (effect, settings.of(control)) {
                (Effect::Choice(alternatives), Setting::Choice(value)) => {
                    let chosen = alternatives.iter().filter(|alternative| alternative.0 == *value);
                    chosen.for_each(|(.., set)| set(&mut policy));
                }
                (Effect::Flag(set), Setting::Flag(on)) => set(&mut policy, *on),
                (Effect::Seconds(set), Setting::Seconds(seconds)) => set(&mut policy, *seconds),
                (Effect::Hosts(set), Setting::Hosts(hosts)) => set(&mut policy, hosts),
                _ => {}
            }
        }
        policy
    }

    /// The keys of the controls that have no effect under `policy`.
    pub fn idle(&self, policy: &P) -> Vec<&'static str> {
        let controls = self.controls.iter().zip(&self.idle);
        controls.filter(|(_, is_idle)| is_idle(policy)).map(|(control, _)| control.key).collect()
    }
}
