//! payments-agent: the workbench's checks one by one, then a memory of proofs and a list of actors.

use super::cast::{PAY, PAYMENTS, REQUEST, TRAVEL};
use super::mint::ISSUER;
use super::outline::{Checks, Demand};
use crate::evidence::{Check, Status};
use crate::jose::{KeySet, Suite};
use crate::json::Json;
use crate::lessons::NOW;
use crate::lessons::shared::gauntlet::{Finding, Gauntlet, judged};
use crate::receiver::{Binding, Facts, Policy, Proof, Step};
use crate::urls::UrlParser;
use crate::words::quoted;

/// The agents that may act for a person.
const ACTORS: [&str; 1] = [TRAVEL.id];

/// A call, and what is true of it whatever the policy.
pub struct Call {
    pub token: String,
    pub facts: Facts,
    pub proof: Option<SentProof>,
}

pub struct SentProof {
    pub text: String,
    pub proof: Proof,
    /// Whether it was made for this request and this token.
    fits: Finding,
}

impl Call {
    pub fn new(
        token: String,
        proof: Option<String>,
        keys: &KeySet,
        parser: UrlParser,
    ) -> Result<Self, String> {
        let read = |text: String| {
            let proof = Proof::read_in(Suite::ED25519, &text).map_err(|error| error.to_string())?;
            let (method, url) = REQUEST;
            let fits = match proof
                .check_token(&token)
                .and_then(|()| proof.check_request(method, url, parser))
            {
                Ok(()) => {
                    Ok(format!("The proof was made for {method} {url}, with this very token."))
                }
                Err(error) => Err(error.to_string()),
            };
            Ok::<_, String>(SentProof { text, proof, fits })
        };
        let proof = proof.map(read).transpose()?;
        Ok(Self { facts: Facts::gather_in(Suite::ED25519, &token, Ok(keys)), token, proof })
    }

    /// The thumbprint in its token's `cnf`.
    pub fn bound_key(&self) -> Option<&str> {
        Binding::of(self.facts.unverified_claims()?)?.key
    }
}

pub struct Agent {
    made: Checks,
    /// Every check of the workbench. The lesson's policy says which of them count.
    strict: Policy,
    /// The `jti` of each proof so far. None goes stale within a lesson, so none is dropped.
    seen: Vec<String>,
}

impl Agent {
    pub fn new(made: Checks) -> Self {
        let strict = Policy { scopes: vec![PAY.into()], ..Policy::new(ISSUER, PAYMENTS.id) };
        Self { made, strict, seen: Vec::new() }
    }

    pub fn receive(&mut self, call: &Call) -> Gauntlet {
        let (made, mut gates) = (self.made, Gauntlet::default());
        let decision = call.facts.decide(&self.strict, NOW as f64);
        let own = |step: Step, is_made| {
            let check = decision.check(step);
            let finding = if check.status == Status::Failed {
                Err(check.evidence)
            } else {
                Ok(check.evidence)
            };
            Check { fix: check.fix.filter(|_| is_made), ..judged(step.name(), is_made, finding) }
        };
        gates.pass(own(Step::Kind, made.kind), "wrong_kind");
        let origin = [Step::Format, Step::Algorithm, Step::Key, Step::Issuer, Step::Time];
        let unsound = origin.into_iter().find(|step| decision.status(*step) == Status::Failed);
        let signature =
            Check { name: Step::Signature.name(), ..own(unsound.unwrap_or(Step::Signature), true) };
        gates.pass(signature, decision.reason().unwrap_or_default());
        gates.pass(own(Step::Audience, made.audience), "wrong_audience");
        let scope = own(Step::Scope, made.scope);
        let unproved = decision.check(Step::Possession).evidence;
        match &call.proof {
            Some(sent) => self.check_proof(call, sent, &mut gates),
            None => check_no_proof(made.proof, call, unproved, &mut gates),
        }
        gates.pass(scope, "insufficient_scope");
        gates.pass(
            judged("actor", made.actor, check_actor(call.facts.unverified_claims())),
            "actor_not_allowed",
        );
        gates
    }

    /// RFC 9449 §4.3 and §11.1.
    fn check_proof(&mut self, call: &Call, sent: &SentProof, gates: &mut Gauntlet) {
        let (made, proof) = (self.made, &sent.proof);
        let key = proof
            .check_key(call.bound_key().unwrap_or_default())
            .map_err(|error| error.to_string());
        let fresh =
            proof.check_fresh(self.strict.leeway, NOW as f64).map_err(|stale| stale.to_string());
        let holds = key
            .and(fresh)
            .map(|()| "The proof is fresh, and signed by the key in the token's cnf.".into());
        gates.pass(judged("proof", made.reads_proofs(), holds), "bad_proof");
        gates.pass(
            judged("request", made.reads_proofs() && made.request, sent.fits.clone()),
            "bad_proof",
        );
        let is_new = match self.seen.contains(&proof.id) {
            true => {
                Err(format!("The proof's jti, {}, has been presented before.", quoted(&proof.id)))
            }
            false => {
                Ok(format!("The proof's jti, {}, is new, and is now spent.", quoted(&proof.id)))
            }
        };
        // A refused proof is not remembered, or a forgery could use up the jti of a real one.
        self.seen.extend((!gates.is_over()).then(|| proof.id.clone()));
        gates.pass(judged("replay", made.reads_proofs() && made.replay, is_new), "replayed");
    }
}

/// `unproved` is what the workbench says of a bound token that comes alone.
fn check_no_proof(demand: Demand, call: &Call, unproved: String, gates: &mut Gauntlet) {
    let is_made = matches!(demand, Demand::IfBound | Demand::Always);
    match (call.bound_key(), demand) {
        (Some(_), _) => gates.pass(judged("proof", is_made, Err(unproved)), "proof_required"),
        (None, Demand::Always) => {
            let refusal =
                "It is a plain bearer token, and this policy wants a proof with every call.";
            gates.pass(judged("proof", true, Err(refusal.into())), "proof_required");
        }
        (None, _) => {
            gates.skip("proof", "The token is bound to no key, so whoever bears it can use it.")
        }
    }
    for name in ["request", "replay"] {
        gates.skip(name, "No proof came with the call.");
    }
}

/// Only the outermost `act` is the actor. Those inside it are history (RFC 8693 §4.1).
fn check_actor(claims: Option<&Json>) -> Finding {
    let Some(act) = claims.and_then(|claims| claims.get("act")) else {
        return Ok("The token names no actor, so its subject seems to be calling.".into());
    };
    let actor = act.text("sub").unwrap_or_default();
    match ACTORS.contains(&actor) {
        true => Ok(format!("The actor is {}, which may act for a person here.", quoted(actor))),
        false => Err(format!(
            "The actor is {}, and only {} may act for a person here.",
            quoted(actor),
            ACTORS.join(", ")
        )),
    }
}
