//! A whole kit as JSON, made in steps short enough for a page to stay responsive between them.

use super::token::MARGIN;
use super::{KeyMaker, Kit, KitSettings, MintedCase, notes};
use crate::json::Json;

/// Makes the JSON of a kit a little at a time.
pub struct KitMaker {
    stage: Stage,
    now: i64,
    minted: Vec<MintedCase>,
    /// Whether the private keys end with this maker, so that nobody can mint the cases again.
    drops_keys: bool,
}

enum Stage {
    MakingKeys(Box<KeyMaker>, KitSettings),
    Minting(Box<Kit>),
}

impl KitMaker {
    /// A kit for the instant `now`, with keys of its own. `seed` must be fresh and random.
    pub fn new(settings: KitSettings, now: i64, seed: [u8; 32]) -> Result<Self, String> {
        settings.check()?;
        let keys = Box::new(KeyMaker::new(&settings.algorithms, seed)?);
        let stage = Stage::MakingKeys(keys, settings);
        Ok(Self { stage, now, minted: Vec::new(), drops_keys: true })
    }

    /// The cases of `kit` at the instant `now`.
    pub fn of(kit: Kit, now: i64) -> Self {
        Self { stage: Stage::Minting(Box::new(kit)), now, minted: Vec::new(), drops_keys: false }
    }

    /// Tests one prime, makes one key or signs one token. Gives the kit once it is complete.
    pub fn step(&mut self) -> Result<Option<Json>, String> {
        if let Stage::MakingKeys(maker, settings) = &mut self.stage {
            if let Some(keys) = maker.step() {
                self.stage = Stage::Minting(Box::new(Kit::new(settings.clone(), keys)?));
            }
        } else if let Stage::Minting(kit) = &self.stage {
            match kit.cases().get(self.minted.len()) {
                Some(case) => self.minted.push(kit.mint(case, self.now)?),
                None => return Ok(Some(self.json(kit))),
            }
        }
        Ok(None)
    }

    /// Takes every remaining step at once.
    pub fn finish(mut self) -> Result<Json, String> {
        loop {
            if let Some(kit) = self.step()? {
                return Ok(kit);
            }
        }
    }

    fn json(&self, kit: &Kit) -> Json {
        let (settings, keys) = (kit.settings(), kit.keys());
        let mut notes = kit.notes();
        if self.drops_keys {
            notes.extend(notes::fixing_the_clock(self.now));
        }
        Json::object(vec![
            ("issuer", one_or_list(&settings.issuers)),
            ("audience", one_or_list(&settings.audiences)),
            ("audienceClaim", settings.audience_claim.name().into()),
            ("kind", settings.kind.name().into()),
            ("scopes", list(&settings.scopes)),
            ("algorithms", keys.algorithms().iter().map(|one| one.name().into()).collect()),
            ("leeway", settings.leeway.into()),
            ("now", self.now.into()),
            ("margin", MARGIN.into()),
            ("jwks", keys.jwks()),
            ("cases", self.minted.iter().map(case_json).collect()),
            ("notes", list(&notes)),
        ])
    }
}

fn case_json(case: &MintedCase) -> Json {
    Json::object(vec![
        ("id", case.id.as_str().into()),
        ("token", case.token.as_str().into()),
        ("expect", if case.is_sound() { "accept" } else { "reject" }.into()),
        ("why", case.why.as_str().into()),
        ("fix", case.fix.as_str().into()),
    ])
}

fn one_or_list(names: &[String]) -> Json {
    match names {
        [name] => name.as_str().into(),
        _ => list(names),
    }
}

fn list(texts: &[String]) -> Json {
    texts.iter().map(|text| text.as_str().into()).collect()
}
