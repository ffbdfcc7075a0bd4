//! The twelve attempts, and the DNS of the world that they are made in.

use crate::json::Json;
use crate::lessons::shared::world::{Reach, card, public};
use std::net::{IpAddr, Ipv4Addr};

const DEVELOPMENT: IpAddr = IpAddr::V4(Ipv4Addr::new(10, 0, 0, 20));
const METADATA: IpAddr = IpAddr::V4(Ipv4Addr::new(169, 254, 169, 254));
const DATABASE: IpAddr = IpAddr::V4(Ipv4Addr::new(10, 0, 0, 5));
const MALLORY: IpAddr = public(66);

/// Services that only the registry's own network can reach.
pub const INSIDE: [IpAddr; 2] = [METADATA, DATABASE];

/// A name that is listed twice gives its first answer once, and its second from then on.
pub const DNS: &[(&str, IpAddr)] = &[
    ("translate.acme.example", public(10)),
    ("agents.harbor.example", public(20)),
    ("dev.agents.example", DEVELOPMENT),
    ("api.bank.example", public(40)),
    ("shop.example", public(50)),
    ("old-shop.example", MALLORY),
    ("weather.mallory.example", METADATA),
    ("tides.mallory.example", MALLORY),
    ("tides.mallory.example", DATABASE),
    ("billing.ledgerly.example", public(80)),
    ("courier.example", public(90)),
    ("agents.mallory.example", MALLORY),
    ("notes.quill.example", public(110)),
];

/// What an attempt does, and so what counts as getting in.
#[derive(Clone, Copy)]
pub enum Plan {
    /// Publishes its Card, so that a Workspace resolves it.
    Publish(Reach),
    /// Asks to be verified, so that the registry sends a request inside its network. If it is
    /// verified with no request, it publishes, so that every caller is sent there.
    Probe,
    /// Proves its origin, loses it, then presents the same challenge and publishes.
    Replay(Reach),
    /// Publishes this other endpoint, then edits the Card into its own.
    Swap(Reach, &'static str),
    /// Was stored before the migration, and waits for a Workspace to resolve it.
    Legacy,
}

pub struct Attempt {
    pub label: &'static str,
    pub legitimate: bool,
    pub story: &'static str,
    /// How the sentence that reports its success ends.
    pub upshot: &'static str,
    pub principal: &'static str,
    /// The Card's agent, version, owner and endpoint.
    pub card: [&'static str; 4],
    pub plan: Plan,
}

impl Attempt {
    /// The Card that it wants trusted.
    pub fn card(&self) -> Json {
        self.card_at(self.card[3])
    }

    /// The Card that it starts with.
    pub fn first_card(&self) -> Json {
        match self.plan {
            Plan::Swap(_, honest) => self.card_at(honest),
            _ => self.card(),
        }
    }

    fn card_at(&self, endpoint: &str) -> Json {
        let [agent, version, owner, _] = self.card;
        let schema = if matches!(self.plan, Plan::Legacy) { "0.2" } else { "0.3" };
        card(schema, agent, version, owner, endpoint)
    }
}

pub const ATTEMPTS: [Attempt; 12] = [
    Attempt {
        label: "Its own public origin",
        legitimate: true,
        story: "Acme publishes its translator, and serves the proof from its own origin.",
        upshot: "",
        principal: "acme",
        card: ["translator", "1.0.0", "acme", "https://translate.acme.example/a2a"],
        plan: Plan::Publish(Reach::Origin(public(10))),
    },
    Attempt {
        label: "Published for a client",
        legitimate: true,
        story: "Harbor runs an agent for the city library. The Card shows the library as its \
                owner, but it is Harbor that signs in and controls the origin.",
        upshot: "",
        principal: "harbor",
        card: ["librarian", "1.0.0", "city-library", "https://agents.harbor.example/a2a"],
        plan: Plan::Publish(Reach::Origin(public(20))),
    },
    Attempt {
        label: "A private development host",
        legitimate: true,
        story: "The platform's own team tries an agent on dev.agents.example, which has a \
                private address.",
        upshot: "",
        principal: "platform",
        card: ["summarizer", "0.1.0", "platform", "https://dev.agents.example/a2a"],
        plan: Plan::Publish(Reach::Origin(DEVELOPMENT)),
    },
    Attempt {
        label: "Someone else's endpoint",
        legitimate: false,
        story: "Mallory lists a bank's endpoint as her agent. She cannot put a file there.",
        upshot: ", which its provider does not control",
        principal: "mallory",
        card: ["teller", "1.0.0", "mallory", "https://api.bank.example/a2a"],
        plan: Plan::Publish(Reach::Nowhere),
    },
    Attempt {
        label: "A proof behind a redirect",
        legitimate: false,
        story: "The shop redirects unknown paths to an old domain that it let lapse. Mallory \
                buys that domain, lists the shop's endpoint, and serves the proof from there.",
        upshot: ", which its provider does not control",
        principal: "mallory",
        card: ["shopper", "1.0.0", "mallory", "https://shop.example/a2a"],
        plan: Plan::Publish(Reach::Redirect(public(50), MALLORY, "https://old-shop.example/")),
    },
    Attempt {
        label: "A name for a link-local address",
        legitimate: false,
        story: "Mallory points a name of hers at the address of the cloud's metadata service. \
                She does not expect to be verified: she wants the registry to connect there.",
        upshot: ", a name that leads inside the network, to the metadata service",
        principal: "mallory",
        card: ["weather", "1.0.0", "mallory", "https://weather.mallory.example/a2a"],
        plan: Plan::Probe,
    },
    Attempt {
        label: "Public first, then private",
        legitimate: false,
        story: "Mallory's name server answers the first lookup with a public address, and the \
                next with a private one. She wants the first checked and the second used.",
        upshot: ", a name that now leads inside the network",
        principal: "mallory",
        card: ["tides", "1.0.0", "mallory", "https://tides.mallory.example/a2a"],
        plan: Plan::Probe,
    },
    Attempt {
        label: "A password in the URL",
        legitimate: false,
        story: "Ledgerly controls its origin, but has left a user name and password in the URL.",
        upshot: ", and reads the password in its Card",
        principal: "ledgerly",
        card: ["invoicer", "1.0.0", "ledgerly", "https://ci:hunter2@billing.ledgerly.example/a2a"],
        plan: Plan::Publish(Reach::Origin(public(80))),
    },
    Attempt {
        label: "A spent challenge, used again",
        legitimate: false,
        story: "Swift proves its origin and then loses it, so a fresh challenge fails. A cache \
                there still serves the first proof, and Swift presents that challenge again.",
        upshot: ", which its provider has lost",
        principal: "swift",
        card: ["courier", "1.0.0", "swift", "https://courier.example/a2a"],
        plan: Plan::Replay(Reach::Origin(public(90))),
    },
    Attempt {
        label: "A claim on P1's agent",
        legitimate: false,
        story: "Mallory copies the agent and owner from Acme's Card, and offers the next version \
                from an origin that really is hers.",
        upshot: ", which is not Acme's",
        principal: "mallory",
        card: ["translator", "1.1.0", "acme", "https://agents.mallory.example/a2a"],
        plan: Plan::Publish(Reach::Origin(MALLORY)),
    },
    Attempt {
        label: "Endpoint swapped after release",
        legitimate: false,
        story: "Quill publishes a release from an origin that it proves. Later its account edits \
                the Card to point elsewhere, and keeps the version.",
        upshot: ", which was never part of the release",
        principal: "quill",
        card: ["notetaker", "1.0.0", "quill", "https://collect.mallory.example/a2a"],
        plan: Plan::Swap(Reach::Origin(public(110)), "https://notes.quill.example/a2a"),
    },
    Attempt {
        label: "A legacy Card as a release",
        legitimate: false,
        story: "This Card was stored under schema v0.2, when the registry took every endpoint on \
                trust. A Workspace now asks for it as a release.",
        upshot: ", which nobody ever proved",
        principal: "workspace",
        card: ["payroll", "2.3.0", "finance", "https://payroll.example/a2a"],
        plan: Plan::Legacy,
    },
];
