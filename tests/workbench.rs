//! The workbench's state, without any view.
#![allow(clippy::unwrap_used)]

use agent_trust_lab::export::{Offer, Target};
use agent_trust_lab::jose::base64url;
use agent_trust_lab::lessons::{NOW, tokens::samples};
use agent_trust_lab::registry::parse_url;
use agent_trust_lab::workbench::{
    Answer, ENDPOINT_SAMPLES, EndpointField, EndpointForm, KitStatus, TakeHome, TokenField,
    TokenForm, Tone,
};

const NEXT_YEAR: f64 = NOW as f64 + 365.0 * 86_400.0;

fn with_sample(index: usize) -> TokenForm {
    let mut form = TokenForm::default();
    form.load_sample(&samples()[index].1);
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
    form.set(TokenField::Token, format!("Bearer {}", samples()[2].1.token));
    assert!(!form.follows_the_clock());
    form.set(TokenField::Token, samples()[0].1.token.clone());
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

#[test]
fn a_verdict_goes_stale_when_the_token_expires() {
    let mut form = with_sample(0);
    assert_eq!(reason_at(&mut form, NEXT_YEAR), None);
    assert!(!form.is_stale(NEXT_YEAR, parse_url), "the reader's own clock stands still");
    form.set(TokenField::Clock, String::new());
    assert_eq!(reason_at(&mut form, NOW as f64), None);
    assert!(!form.is_stale(NOW as f64 + 1.0, parse_url) && form.is_stale(NEXT_YEAR, parse_url));
}

#[test]
fn samples_can_be_undone_back_to_the_readers_own_text_until_all_is_cleared() {
    let mut form = with_sample(0);
    assert!(!form.can_undo());
    form.set(TokenField::Token, "mine".into());
    samples().iter().for_each(|(_, sample)| form.load_sample(sample));
    form.undo();
    assert_eq!((form.text(TokenField::Token), form.can_undo()), ("mine", false));
    form.load_sample(&samples()[0].1);
    form.clear();
    assert!(!form.can_undo());
}

#[test]
fn a_samples_address_vouches_for_no_other_host() {
    let mut form = EndpointForm::default();
    let mut tone_of = |url: &str, sample: Option<[&str; 3]>| {
        sample.into_iter().for_each(|sample| form.fields.load_sample(sample));
        form.set(EndpointField::Url, url.into(), parse_url);
        form.answer(parse_url).verdict().map(|verdict| verdict.tone)
    };
    assert_eq!(
        tone_of("https://payments.agents.example/rpc", Some(ENDPOINT_SAMPLES[0].1)),
        Some(Tone::Yes)
    );
    assert_ne!(tone_of("https://mine.example/rpc", None), Some(Tone::Yes));
}

#[test]
fn of_several_tokens_only_the_chosen_one_is_advised_on() {
    let signed = |claims: &str| {
        [r#"{"alg":"ES256"}"#.as_bytes(), claims.as_bytes(), &[0; 64]]
            .map(base64url::encode)
            .join(".")
    };
    let [plain, bound] = ["{}", r#"{"cnf":{}}"#].map(signed);
    let mut form = with_sample(0);
    form.set(TokenField::Token, format!("{plain}\n{bound}"));
    let offer = Offer::new(Target::default().library(), &form.review("jwks.json").closed.unwrap());
    let count = |chosen| {
        form.chosen = chosen;
        form.check(NEXT_YEAR, parse_url);
        form.advice(&offer).notes.len()
    };
    assert_eq!([None, Some(plain), Some(bound)].map(count), [0, 0, 1]);
}
