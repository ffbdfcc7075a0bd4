//! What a row shows of its chain: the messages, each hop's token, and the key that meets `cnf`.

use super::agent::Call;
use super::cast::{Case, Hop, PAYMENTS, Party};
use crate::json::Json;
use crate::lessons::{Block, Exchange, Field, Row};

const ISSUER: &str = "Issuer";

/// `missed` names the check that stops the call under the safe policy.
pub fn exchange(case: &Case, row: &Row, missed: Option<&str>) -> Exchange {
    let mut exchange = Exchange::default();
    let mut before: Option<Party> = None;
    for hop in case.chain {
        if let Some(caller) = before.replace(hop.holder) {
            exchange.say(caller.name, hop.holder.name, "A call, with that token");
            exchange.say(hop.holder.name, ISSUER, "Exchange this token");
        }
        let noun = if hop.scope.is_some() { "A token" } else { "An ID token" };
        exchange.say(ISSUER, hop.holder.name, &format!("{noun} for {}", hop.audience.id));
    }
    let Some(last) = case.chain.last() else { return exchange };
    let sender = case.taken.map_or(last.holder, |(taker, _)| taker).name;
    if let Some((taker, deed)) = case.taken {
        if taker == last.audience {
            exchange.say(last.holder.name, sender, "A call, with that token");
        }
        exchange.note(sender, deed);
    }
    if let Some(proving) = case.proof.filter(|proving| proving.signer.name == sender) {
        exchange.note(proving.signer.name, "Signs a proof with its own key");
    }
    let proof = if case.proof.is_some() { "and a proof" } else { "alone" };
    exchange.say(sender, PAYMENTS.name, &format!("Pay, with the token {proof}"));
    exchange.check(PAYMENTS.name, &row.checks, row, missed);
    exchange.say(PAYMENTS.name, sender, row.status_line());
    exchange.decide(row);
    exchange
}

/// Audience, scope and actor at each hop, marked where the exchange has changed them.
pub fn hops(chain: &[Hop]) -> impl Iterator<Item = Block> {
    chain.iter().enumerate().map(|(index, hop)| {
        let before = index.checked_sub(1).map(|earlier| chain[earlier].claims());
        let shown = |claims: &Json, name| claims.get(name).map_or("absent".into(), Json::to_string);
        let field = |name| {
            let value = shown(&hop.claims(), name);
            let earlier = before
                .as_ref()
                .map(|claims| shown(claims, name))
                .filter(|earlier| *earlier != value);
            let note =
                earlier.as_ref().map(|earlier| format!("It was {earlier}.")).unwrap_or_default();
            Field { flagged: earlier.is_some(), ..Field::new(name, &value, &note) }
        };
        let how = if index == 0 { "issued to" } else { "exchanged by" };
        let caption = format!("Token {} of {}, {how} {}", index + 1, chain.len(), hop.holder.id);
        Block::Fields(caption, ["sub", "aud", "scope", "act"].map(field).into())
    })
}

/// The thumbprint that the token demands, beside the one that the sender shows.
pub fn binding(call: &Call) -> Block {
    let (bound, shown) =
        (call.bound_key(), call.proof.as_ref().map(|sent| sent.proof.thumbprint.as_str()));
    let note = match (bound, shown) {
        (None, _) => "The token asks for none.",
        (_, None) => "Nothing shows that the sender holds that key.",
        _ if bound == shown => {
            "The thumbprint of the key that signed the proof. They are the same."
        }
        _ => "The thumbprint of the key that signed the proof. It is another key.",
    };
    let mut fields = vec![
        Field::new(
            "cnf.jkt",
            bound.unwrap_or("absent"),
            "The thumbprint of the key that the issuer bound the token to.",
        ),
        Field { flagged: bound != shown, ..Field::new("proof", shown.unwrap_or("absent"), note) },
    ];
    if let Some(sent) = &call.proof {
        let request = format!("{} {}", sent.proof.method, sent.proof.url);
        fields.push(Field::new("htm, htu", &request, "The one request that the proof is for."));
        fields.push(Field::new(
            "jti",
            &sent.proof.id,
            "The proof's own id, by which a replay is noticed.",
        ));
    }
    Block::Fields("The key, and the proof of holding it".into(), fields)
}
