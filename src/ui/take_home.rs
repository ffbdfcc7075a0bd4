//! Take it home: the reader's policy as a guard or as library code, and a test kit for their own agent.

use super::Shell;
use super::blocks::code;
use crate::api::{random_seed, unix_now};
use crate::export::{Advice, KeyFile, KitMaker, KitSettings, Offer, Review, SafePolicy, Target};
use crate::jose::Algorithm;
use crate::ui::browser::{after, download};
use crate::ui::element::{Node, live, nothing};
use crate::ui::form::{Entry, segments};
use crate::ui::state::{State, blank};
use crate::ui::widgets::{button, group, paragraph, problem, scroller, section, span};
use crate::words::quoted;
use std::sync::Arc;

static JWKS: Entry = Entry::line("jwks", "Where the pinned JWKS is", "An https URL or a file path");
const KIT: &str = "The test kit proves that the policy is in force: the lesson's eight tokens and many more, made for \
    this policy with fresh keys, each with the decision to expect. Use the download in unit tests with a fixed \
    clock. For a running agent, the npm package's command trust-lab check sends the same cases to it.";

/// `review` judges the reader's policy for a place of the JWKS. `fields` are shown beside that place.
/// `advise` knows the reader's own token and keys, if there are any.
pub(super) fn take_home(
    shell: Shell,
    mut fields: Vec<Node>,
    review: Box<dyn Fn(&str) -> Review + Send>,
    advise: Arc<dyn Fn(&Offer) -> Advice + Send + Sync>,
) -> Node {
    let jwks = State::new(String::from("jwks.json"));
    let target = State::new(Target::default());
    let progress = blank();
    fields.push(JWKS.tied_to(jwks));
    let offer = live(move || {
        let Review { holes, closed } = review(&jwks.get());
        let Some(policy) = closed else {
            return group("", vec![self::holes("Only a safe policy is exported. First:", &holes)]);
        };
        let lead = format!("This policy has holes, so it is offered closed: {}", in_words(&policy));
        let chosen = *target.get();
        let offer = Offer::new(chosen.library(), &policy);
        let listings = chosen.listings(&offer.policy);
        let kit = kit_button(shell, offer.policy.clone(), progress);
        let advise = advise.clone();
        let mut parts = vec![self::holes(&lead, &holes)];
        parts.extend(Target::rows().map(|(legend, row)| choices(legend, row, target)));
        parts.push(paragraph("hint", chosen.summary()));
        // Drawn apart, so that pasting a token does not write the code again.
        parts.push(live(move || advice(shell, advise(&offer))));
        match listings {
            Ok(files) => parts.extend(
                files
                    .into_iter()
                    .map(|file| scroller("source", &file.caption, code(&file.caption, file.code))),
            ),
            Err(fault) => parts.push(problem(&fault)),
        }
        parts.extend([paragraph("hint", KIT), kit]);
        group("", parts)
    });
    section("part take-home", "Take it home", vec![group("pair", fields), offer])
}

fn choices(legend: &'static str, row: Vec<Target>, target: State<Target>) -> Node {
    let labels: Vec<_> = row.iter().map(|one| one.label()).collect();
    let chosen = row.iter().position(|one| *one == *target.get());
    let name = if matches!(row[0], Target::Guard(_)) { "sdk" } else { "library" };
    segments(legend, name, &labels, chosen, Box::new(move |index| target.set(row[index])))
}

fn in_words(policy: &SafePolicy) -> String {
    let algorithms = Algorithm::list(policy.algorithms(), "and");
    format!(
        "signatures verified with pinned keys, only {algorithms}, the audience required, {} s of leeway.",
        policy.leeway()
    )
}

fn holes(lead: &str, holes: &[String]) -> Node {
    let mut parts = vec![paragraph("caption", lead)];
    parts.extend(holes.iter().map(|hole| paragraph("hole", hole)));
    if holes.is_empty() { nothing() } else { group("notice", parts) }
}

fn advice(shell: Shell, Advice { notes, key_file }: Advice) -> Node {
    let mut parts: Vec<Node> = notes.iter().map(|note| paragraph("notice", note)).collect();
    parts.extend(key_file.map(|file| {
        let caption = span("hint", &file.caption());
        let save = move || {
            shell.announce(match download(KeyFile::NAME, &file.text()) {
                Ok(()) => format!("Saved {}.", KeyFile::NAME),
                Err(_) => REFUSED.into(),
            });
        };
        group("actions", vec![button("", &format!("Download {}", KeyFile::NAME), save), caption])
    }));
    group("advice", parts)
}

const REFUSED: &str = "The browser refused the download.";
const WORKING: &str = "Making fresh keys…";

fn kit_button(shell: Shell, policy: SafePolicy, progress: State<String>) -> Node {
    let start = move || {
        if *progress.peek() == WORKING {
            return;
        }
        let settings = KitSettings::testing(policy.rules());
        progress.set(WORKING.into());
        match KitMaker::new(settings, unix_now() as i64, random_seed()) {
            Ok(maker) => make_kit(shell, maker, progress),
            Err(fault) => progress.set(fault),
        }
    };
    group(
        "actions",
        vec![button("primary", "Download the test kit", start), span("hint", &progress.get())],
    )
}

/// One step a task, so that the search for RSA primes never freezes the page.
fn make_kit(shell: Shell, mut maker: KitMaker, progress: State<String>) {
    if !progress.is_alive() {
        return;
    }
    let outcome = match maker.step() {
        Ok(None) => return after(0, Box::new(move |_| make_kit(shell, maker, progress))),
        Ok(Some(kit)) => match download("trust-lab-kit.json", &kit.pretty()) {
            Ok(()) => format!(
                "Saved trust-lab-kit.json for the audience {}. Its private keys are gone.",
                quoted(kit.text("audience").unwrap_or_default())
            ),
            Err(_) => REFUSED.into(),
        },
        Err(fault) => fault,
    };
    shell.announce(outcome.clone());
    progress.set(outcome);
}
