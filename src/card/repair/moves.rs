//! The first step of a repair: each member goes where 1.0 has it.

use super::Notes;
use crate::card::forms::is_blank;
use crate::card::path::At;
use crate::card::schema::{current, spells};
use crate::card::upgrade::{EXTENDED, upgraded};
use crate::card::validate::has_other_type;
use crate::card::{AgentCard, Shape};
use crate::json::Json;

pub(super) fn to_current_places(card: &AgentCard, notes: &mut Notes) -> Json {
    let mut json = card.0.clone();
    json.remove("signatures");
    if card.shape() == Shape::Older {
        notes.changed(
            &At::Top.member("url"),
            "moved to supportedInterfaces, with its binding and version",
        );
    }
    for name in ["supportedInterfaces", "securitySchemes"] {
        rename(&mut json, &|key| spells(key, name), name, &At::Top, notes);
    }
    rename_requirements(&mut json, &At::Top, notes);
    if let Some(Json::Array(skills)) = json.get_mut("skills") {
        for (index, skill) in skills.iter_mut().enumerate() {
            rename_requirements(skill, &At::Top.member("skills").item(index), notes);
        }
    }
    if let Some(Json::Object(schemes)) = json.get_mut("securitySchemes") {
        for (name, scheme) in schemes.iter_mut().filter(|(_, scheme)| scheme.get("type").is_some())
        {
            choose_form(scheme, &At::Top.member("securitySchemes").member(name), notes);
        }
    }
    match json.get(EXTENDED) {
        Some(Json::Bool(true)) => notes.changed(&At::Top.member(EXTENDED), "moved to capabilities"),
        Some(other) if !is_blank(other) => {
            notes.ask(&At::Top.member(EXTENDED), "It was neither true nor false. Set capabilities.extendedAgentCard if there is one.");
            json.remove(EXTENDED);
        }
        _ => {}
    }
    upgraded(&json)
}

fn rename(object: &mut Json, is_old: &dyn Fn(&str) -> bool, new: &str, at: &At, notes: &mut Notes) {
    if let (false, Json::Object(members)) = (object.get(new).is_some(), object)
        && let Some((key, _)) = members.iter_mut().find(|(key, _)| is_old(key))
    {
        notes.changed(&at.member(key), &format!("renamed to {new}"));
        *key = new.into();
    }
}

/// The entries may be in either version's form, which tidying sorts out.
fn rename_requirements(holder: &mut Json, at: &At, notes: &mut Notes) {
    const NAME: &str = "securityRequirements";
    rename(holder, &|key| key == "security" || spells(key, NAME), NAME, at, notes);
}

/// Of a scheme that is written in both versions' forms, 1.0's is kept.
fn choose_form(scheme: &mut Json, at: &At, notes: &mut Notes) {
    if scheme.members().iter().all(|(key, _)| current::SCHEME.field(key).is_none()) {
        return notes.changed(at, "written in 1.0's form");
    }
    if has_other_type(scheme) {
        notes.ask(
            at,
            "Its type said something else than its 1.0 form, which is kept. Which is meant?",
        );
    }
    scheme.remove("type");
    notes.changed(&at.member("type"), "removed, as the scheme is also in 1.0's form");
}
