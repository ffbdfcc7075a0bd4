//! The workbench's state, without any view.
#![allow(clippy::unwrap_used)]

use agent_trust_lab::lessons::{NOW, tokens::samples};
use agent_trust_lab::registry::parse_url;
use agent_trust_lab::workbench::{Answer, KitStatus, TakeHome, TokenField, TokenForm};

const NEXT_YEAR: f64 = NOW as f64 + 365.0 * 86_400.0;

fn with_sample(index: usize) -> TokenForm {
    let mut form = TokenForm::default();
    form.load_sample(&samples()[index]);
    form
}

fn reason_at(form: &mut TokenForm, clock: f64) -> Option<&'static str> {
    form.check(clock, parse_url);
    form.answer().verdict().unwrap().reason
}

#[test]
fn each_sample_is_judged_at_the_lessons_clock() {
    let reasons: Vec<_> = (0..samples().len())
        .map(|index| reason_at(&mut with_sample(index), NEXT_YEAR).unwrap_or("-"))
        .collect();
    assert_eq!(reasons, ["-", "expired", "wrong_audience", "key_not_found", "bad_signature"]);
}

#[test]
fn a_samples_clock_does_not_judge_another_token() {
    let mut form = with_sample(2);
    form.set(TokenField::Token, format!("Bearer {}", samples()[2].token));
    assert!(!form.follows_the_clock());
    form.set(TokenField::Token, samples()[0].token.clone());
    assert_eq!(reason_at(&mut form, NEXT_YEAR), Some("expired"));
}

#[test]
fn a_setting_that_cannot_be_read_gives_no_verdict() {
    let mut form = with_sample(0);
    form.set(TokenField::Leeway, "a minute".into());
    form.check(NEXT_YEAR, parse_url);
    assert!(matches!(form.answer(), Answer::Mistake(why) if why.contains("leeway")));
    assert_eq!(form.text(TokenField::Leeway), "a minute");
}

#[test]
fn a_kits_status_belongs_to_its_policy() {
    let (mut form, mut take_home) = (with_sample(0), TakeHome::default());
    let policy = form.review("jwks.json").closed.unwrap();
    assert!(take_home.begin_kit(&policy) && !take_home.begin_kit(&policy));
    take_home.end_kit(KitStatus::Saved { holds_secret: false });
    assert!(take_home.kit_sentence(&policy).starts_with("Saved"));
    form.set(TokenField::Leeway, "5".into());
    assert_eq!(take_home.kit_sentence(&form.review("jwks.json").closed.unwrap()), "");
}
