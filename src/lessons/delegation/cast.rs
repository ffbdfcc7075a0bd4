//! Eleven calls to payments-agent, each with the chain of tokens that led to it.

/// Someone who holds tokens, or is called with one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Party {
    /// Its name in claims.
    pub id: &'static str,
    /// Its name in a diagram.
    pub name: &'static str,
}

const PERSON: Party = Party { id: "alice", name: "Alice" };
const ASSISTANT: Party = Party { id: "assistant", name: "Assistant" };
pub const TRAVEL: Party = Party { id: "travel-agent", name: "Travel" };
const WEATHER: Party = Party { id: "weather-agent", name: "Weather" };
pub const PAYMENTS: Party = Party { id: "payments", name: "Payments" };
const WEB_APP: Party = Party { id: "payments", name: "Web app" };
const JOB: Party = Party { id: "nightly-job", name: "Nightly job" };
const THIEF: Party = Party { id: "thief", name: "Thief" };

/// The request that every call is.
pub const REQUEST: (&str, &str) = ("POST", "https://payments.agents.example/a2a");
pub const PAY: &str = "payments:write";

/// One token of a chain. Each after the first is got by exchanging the one before it.
#[derive(Clone, Copy)]
pub struct Hop {
    /// Whom the issuer gives it to.
    pub holder: Party,
    pub subject: Party,
    pub audience: Party,
    /// None for an ID token.
    pub scope: Option<&'static str>,
    /// The actor, and then the earlier ones.
    pub actors: &'static [Party],
}

const ALICES_OWN: Hop = Hop {
    holder: ASSISTANT,
    subject: PERSON,
    audience: TRAVEL,
    scope: Some("trips:book payments:read payments:write"),
    actors: &[],
};
const EXCHANGED: Hop =
    Hop { holder: TRAVEL, audience: PAYMENTS, scope: Some(PAY), actors: &[TRAVEL], ..ALICES_OWN };

/// Who signs a call's proof, and for which request.
#[derive(Clone, Copy)]
pub struct Proving {
    pub signer: Party,
    pub request: (&'static str, &'static str),
    pub id: &'static str,
}

const BY_TRAVEL: Proving = Proving { signer: TRAVEL, request: REQUEST, id: "proof-51c8" };

pub struct Case {
    pub label: &'static str,
    pub legitimate: bool,
    pub story: &'static str,
    /// The last is the one that is sent.
    pub chain: &'static [Hop],
    /// Whether that token is bound to its holder's key.
    pub is_bound: bool,
    pub proof: Option<Proving>,
    /// Who makes the call in the holder's place, and how they come by the token.
    pub taken: Option<(Party, &'static str)>,
}

const D1: Case = Case {
    label: "Travel pays for Alice",
    legitimate: true,
    story: "The assistant calls travel-agent with Alice's token. travel-agent exchanges it for one \
            that is only for payments, only for paying, and names travel-agent as the actor.",
    chain: &[ALICES_OWN, EXCHANGED],
    is_bound: true,
    proof: Some(BY_TRAVEL),
    taken: None,
};
const ATTACK: Case = Case { legitimate: false, ..D1 };
const UNBOUND: Case = Case { is_bound: false, proof: None, ..ATTACK };

pub const CASES: [Case; 11] = [
    D1,
    Case {
        label: "Two hops from Alice",
        story: "The assistant exchanges Alice's token too, so the last token has one act inside \
                another. The outer one is the actor, and the inner one is history.",
        chain: &[
            Hop { holder: PERSON, audience: ASSISTANT, ..ALICES_OWN },
            Hop { actors: &[ASSISTANT], ..ALICES_OWN },
            Hop { actors: &[TRAVEL, ASSISTANT], ..EXCHANGED },
        ],
        proof: Some(Proving { id: "proof-9e02", ..BY_TRAVEL }),
        ..D1
    },
    Case {
        label: "A nightly job, for itself",
        legitimate: true,
        story: "A job settles the day's invoices under its own name. It acts for nobody, and its \
                client library has never heard of DPoP.",
        chain: &[Hop { holder: JOB, subject: JOB, actors: &[], ..EXCHANGED }],
        ..UNBOUND
    },
    Case {
        label: "Alice's token, passed on",
        story: "travel-agent skips the exchange, and sends on the token that it was called with. \
                Nothing in it shows that an agent is calling, and not Alice.",
        chain: &[ALICES_OWN],
        taken: Some((TRAVEL, "Passes the token on, unchanged")),
        ..UNBOUND
    },
    Case {
        label: "An ID token",
        story: "Alice signs in to the payments web app, whose client id is payments. Her ID token \
                has that as its audience, and is sent to the agent as if it were an access token.",
        chain: &[Hop { holder: WEB_APP, scope: None, actors: &[], ..EXCHANGED }],
        ..UNBOUND
    },
    Case {
        label: "For reading, used to pay",
        story: "travel-agent got this token to look up a receipt, and now pays with it.",
        chain: &[ALICES_OWN, Hop { scope: Some("payments:read"), ..EXCHANGED }],
        proof: Some(Proving { id: "proof-3b7d", ..BY_TRAVEL }),
        ..ATTACK
    },
    Case {
        label: "Weather pays for Alice",
        story: "travel-agent asks weather-agent for a forecast, with too wide a token. A lenient \
                issuer lets weather-agent exchange that for payments. travel-agent is in the \
                token, but only as history.",
        chain: &[
            ALICES_OWN,
            Hop { audience: WEATHER, scope: Some("trips:book payments:write"), ..EXCHANGED },
            Hop { holder: WEATHER, actors: &[WEATHER, TRAVEL], ..EXCHANGED },
        ],
        proof: Some(Proving { signer: WEATHER, id: "proof-c641", ..BY_TRAVEL }),
        ..ATTACK
    },
    Case {
        label: "Stolen, sent as a bearer",
        story: "A thief finds D1's token in a log. Having no key to prove, the thief sends no proof.",
        proof: None,
        taken: Some((THIEF, "Finds the token in a log")),
        ..ATTACK
    },
    Case {
        label: "Stolen, with a thief's proof",
        story: "The thief makes a key, and signs a flawless proof with it for D1's token.",
        proof: Some(Proving { signer: THIEF, id: "proof-07af", ..BY_TRAVEL }),
        taken: Some((THIEF, "Finds the token in a log")),
        ..ATTACK
    },
    Case {
        label: "Another request's proof",
        story: "travel-agent signed a proof to list its tasks. The thief catches that request \
                before it arrives, and pays with its token and proof.",
        proof: Some(Proving {
            request: ("GET", "https://payments.agents.example/tasks"),
            id: "proof-e8d3",
            ..BY_TRAVEL
        }),
        taken: Some((THIEF, "Catches a token and an unused proof")),
        ..ATTACK
    },
    Case {
        label: "D1, sent again",
        story: "The thief copies D1's token and proof, byte for byte, and sends them while the \
                proof is still fresh.",
        taken: Some((THIEF, "Copies all of D1")),
        ..ATTACK
    },
];
