//! The client: the checker's own verification, under the reader's policy.

use super::outline::Policy;
use crate::card::{AgentCard, Path, Signature, Signatures, Unproved};
use crate::jose::{KeySet, Suite};
use crate::json::Json;
use crate::lessons::shared::gauntlet::{Finding, Gauntlet, judged};
use crate::urls::UrlParser;
use crate::words::{listed, quoted};

/// A Card, and what is true of it whatever the policy.
pub struct Received {
    pub card: AgentCard,
    pub by_pinned: Signatures,
    /// The `jku` of its signature, and what the keys there make of it.
    pub by_jku: Option<(String, Signatures)>,
    https: Finding,
}

impl Received {
    /// `web` is the one URL that serves keys, and those keys.
    pub fn new(card: AgentCard, pinned: &KeySet, web: (&str, &KeySet), parser: UrlParser) -> Self {
        let by_pinned = Signatures::verify(&card, Suite::ED25519, &|_| pinned);
        let is_served = |header: &Json| header.text("jku") == Some(web.0);
        let by_jku =
            by_pinned.each.iter().any(|signature| is_served(&signature.header)).then(|| {
                let keys_for = |header: &Json| if is_served(header) { web.1 } else { pinned };
                (web.0.into(), Signatures::verify(&card, Suite::ED25519, &keys_for))
            });
        Self { https: check_https(&card, parser), card, by_pinned, by_jku }
    }

    /// The `jku` that the client takes its keys from, if it does.
    pub fn followed_jku(&self, policy: Policy) -> Option<&(String, Signatures)> {
        self.by_jku.as_ref().filter(|_| policy.verifies && policy.follows_jku)
    }

    pub fn examine(&self, policy: Policy) -> Gauntlet {
        let mut gates = Gauntlet::default();
        let jku = self.followed_jku(policy);
        let signatures = jku.map_or(&self.by_pinned, |(_, signatures)| signatures);
        let signed = match signatures.each.first() {
            Some(_) => Ok("The Card has a signature.".into()),
            None => Err("The Card has no signature, so anyone could have written it.".into()),
        };
        gates.pass(judged("presence", policy.requires_signature, signed), "unsigned");
        match signatures.each.first() {
            Some(signature) => {
                let source = jku.map_or("pinned".into(), |(url, _)| format!("served at {url}"));
                gates.pass(
                    judged("key", policy.verifies, check_key(signature, &source)),
                    "key_not_found",
                );
                let proved = signatures.best(policy.forms);
                let finding = match proved {
                    Some((form, _)) => Ok(format!("It verifies over the Card {}.", form.manner())),
                    None => Err(mismatch(signature)),
                };
                gates.pass(judged("signature", policy.verifies, finding), "bad_signature");
                match proved {
                    Some((_, gaps)) => {
                        let is_made = policy.verifies && policy.coverage;
                        gates.pass(
                            judged("coverage", is_made, check_coverage(gaps)),
                            "unsigned_member",
                        );
                    }
                    None => gates.skip("coverage", "No signature was verified."),
                }
            }
            None => {
                for name in ["key", "signature", "coverage"] {
                    gates.skip(name, "There is no signature to examine.");
                }
            }
        }
        gates.pass(judged("https", policy.https, self.https.clone()), "plain_http");
        gates.pass(judged("credential", policy.credential, self.check_credential()), "no_security");
        gates
    }

    fn check_credential(&self) -> Finding {
        let requirements = self.card.requirements();
        match requirements.is_empty() || requirements.iter().any(|one| one.schemes.is_empty()) {
            true => {
                Err("The Card asks for no credential, and this agent is known to need one.".into())
            }
            false => Ok("The Card requires a credential, as the client expects.".into()),
        }
    }

    /// Where a client that believes the Card may send its calls.
    pub fn endpoints(&self) -> String {
        listed(&self.card.interfaces().iter().map(|one| one.url).collect::<Vec<_>>(), "or")
    }
}

fn check_key(signature: &Signature, source: &str) -> Finding {
    match &signature.proof {
        Ok((key, _)) | Err(Unproved::Mismatch(key)) => {
            Ok(format!("It names the {key}, which is {source}."))
        }
        Err(why) => Err(why.to_string()),
    }
}

fn mismatch(signature: &Signature) -> String {
    match (&signature.proof, signature.forms().first()) {
        (Err(why), _) => why.to_string(),
        (_, form) => format!(
            "The Card was signed {}, and this client reads it as other bytes.",
            form.map(|form| form.manner()).unwrap_or_default()
        ),
    }
}

fn check_coverage(gaps: &[Path]) -> Finding {
    let paths: Vec<String> = gaps.iter().map(Path::to_string).collect();
    match paths.is_empty() {
        true => Ok("All that matters in the Card is in the signed bytes.".into()),
        false => Err(format!("The signature does not cover {}.", listed(&paths, "or"))),
    }
}

fn check_https(card: &AgentCard, parser: UrlParser) -> Finding {
    let is_secure = |url: &str| parser(url, None).is_some_and(|url| url.scheme == "https");
    match card.interfaces().iter().find(|one| !is_secure(one.url)) {
        Some(one) => Err(format!("The endpoint {} is not https.", quoted(one.url))),
        None => Ok("Every endpoint is https.".into()),
    }
}
