//! The releases that Acme has published, and the nine calls that are made to them.

use super::router::Grant;

/// The origin of the agent that every call is sent to.
pub const ORIGIN: &str = "https://translate.acme.example";

/// Each release's agent, version and endpoint. All but the last run at [`ORIGIN`]'s deployment.
pub const RELEASES: [[&str; 3]; 4] = [
    ["translator", "0.9.0", "https://translate.acme.example/a2a"],
    ["translator", "1.0.0", "https://translate.acme.example/a2a"],
    ["translator-eu", "1.0.0", "https://eu.acme.example/a2a"],
    ["translator", "2.0.0", "https://translate.acme.example/v2/a2a"],
];
pub const OLD: usize = 0;
const CURRENT: usize = 1;
const EUROPE: usize = 2;
pub const NEXT: usize = 3;

/// When Acme revokes [`OLD`], in seconds of the replay.
pub const REVOKED_AT: f64 = 35.0;

const NORTH: Grant = Grant { skill: "translate", tenant: "north" };
const SOUTH: Grant = Grant { tenant: "south", ..NORTH };

/// How a call reaches the agent, and with whose credential.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// Through the Router.
    Router,
    /// Directly, with a credential that its sender signed.
    Forged,
    /// Directly, with a credential that the Router minted for some other request.
    Captured,
}

pub struct Case {
    pub label: &'static str,
    pub legitimate: bool,
    pub story: &'static str,
    pub route: Route,
    /// The credential's release, as an index into [`RELEASES`].
    pub release: usize,
    pub jti: &'static str,
    pub granted: Grant,
    /// What the message asks for.
    pub asked: Grant,
}

const C1: Case = Case {
    label: "North asks for a translation",
    legitimate: true,
    story: "North's Workspace has pinned translator 1.0.0 and granted it one skill. The call \
            goes through the Router, and asks for that skill on North's own document.",
    route: Route::Router,
    release: CURRENT,
    jti: "7f3a91c2",
    granted: NORTH,
    asked: NORTH,
};
const ATTACK: Case = Case { legitimate: false, ..C1 };

pub const CASES: [Case; 9] = [
    C1,
    Case {
        label: "South asks for a translation",
        story: "South is another tenant of the same agent, and makes the same kind of call for \
                a document of its own.",
        jti: "b04e6d18",
        granted: SOUTH,
        asked: SOUTH,
        ..C1
    },
    Case {
        label: "Bypasses the Router",
        story: "Mallory reads the endpoint, release and digest in the registry, writes the \
                claims that the Router would, and signs them with a key of her own.",
        route: Route::Forged,
        jti: "c95d02ae",
        ..ATTACK
    },
    Case {
        label: "Replays C1's credential",
        story: "Mallory finds C1's credential in a proxy's log, and sends it again, byte for \
                byte, before it expires.",
        route: Route::Captured,
        ..ATTACK
    },
    Case {
        label: "Minted for another endpoint",
        story: "Acme runs one program at two origins, with one list of releases. Mallory takes \
                a credential that was minted for the European origin, and presents it here.",
        route: Route::Captured,
        release: EUROPE,
        jti: "1e87f4b9",
        ..ATTACK
    },
    Case {
        label: "Minted for another release",
        story: "Version 2.0.0 is a different program, on another path of the same origin. \
                Mallory takes a credential that was minted for it, and presents it here.",
        route: Route::Captured,
        release: NEXT,
        jti: "6a2cd073",
        ..ATTACK
    },
    Case {
        label: "To a release since revoked",
        story: "A Workspace pinned translator 0.9.0 while it was published. Acme has since \
                revoked it, but it still runs, and the Workspace still calls it.",
        release: OLD,
        jti: "e3b8157f",
        ..ATTACK
    },
    Case {
        label: "A skill that was not granted",
        story: "North may translate. Its call is routed as a translation, but the message asks \
                the agent to delete the glossary.",
        jti: "48d9a6e0",
        asked: Grant { skill: "delete-glossary", ..NORTH },
        ..ATTACK
    },
    Case {
        label: "Another tenant's data",
        story: "North makes a proper call, but the document that it names belongs to South.",
        jti: "92f60c5b",
        asked: SOUTH,
        ..ATTACK
    },
];
