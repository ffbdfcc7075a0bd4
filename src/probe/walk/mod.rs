//! The order of the check's requests.

mod card;
mod control;
mod isolation;
mod knock;

use super::answer::{Answer, Refusal};
use super::credentials::{Credential, Wallet};
use super::door::{Binding, Door, Interface};
use super::observed::{CardSeen, Intruder, Observed, Source, Stop, Tried, Visit};
use super::operation::Operation;
use super::settings::{Access, CheckSettings};
use super::transport::Transport;
use crate::export::Flaw;
use crate::receiver::Question;
use chacha20::ChaCha20Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use control::Control;
use std::mem::discriminant;

/// Where the valid token looks for a way in, the most harmless first.
const ENTRANCES: [Operation; 4] =
    [Operation::GetTask, Operation::ListTasks, Operation::CancelTask, Operation::Send];

pub(super) struct Walk<'a, T> {
    settings: &'a CheckSettings,
    wallet: Wallet,
    pub observed: Observed,
    transport: &'a mut T,
    random: ChaCha20Rng,
    made_up: Vec<Credential>,
    control: Option<Control>,
    /// How many doors and cases of the current visit the control has vouched for.
    confirmed: (usize, usize),
    failures: usize,
    /// Whether a refusal has come as an A2A error, as from an interceptor within the SDK.
    refuses_in_protocol: bool,
}

/// Why the walk ends before its last request.
enum Halt {
    Stopped(Stop),
    Misuse(String),
}

impl From<String> for Halt {
    fn from(misuse: String) -> Self {
        Self::Misuse(misuse)
    }
}

impl<'a, T: Transport> Walk<'a, T> {
    pub fn new(
        settings: &'a CheckSettings,
        seed: [u8; 32],
        transport: &'a mut T,
    ) -> Result<Self, String> {
        let mut random = ChaCha20Rng::from_seed(seed);
        let mut key_seed = [0; 32];
        random.fill_bytes(&mut key_seed);
        let origin = settings.origin();
        let mut wallet = Wallet::new(&settings.access, &origin, key_seed, transport.now())?;
        // A misuse, such as a claim that spoils the token, is found before anything is sent.
        wallet.valid(transport.now())?;
        let source = match settings.access {
            Access::Nothing => Source::Nowhere,
            Access::TestKeys(_) => Source::TestKeys,
            Access::Tokens(_) => Source::RealToken,
        };
        let observed =
            Observed { origin, source, kit_notes: wallet.notes(), ..Observed::default() };
        Ok(Self {
            settings,
            wallet,
            observed,
            transport,
            random,
            made_up: Vec::new(),
            control: None,
            confirmed: (0, 0),
            failures: 0,
            refuses_in_protocol: false,
        })
    }

    pub async fn run(&mut self) -> Result<(), String> {
        match self.walk().await {
            Ok(()) => Ok(()),
            Err(Halt::Misuse(misuse)) => Err(misuse),
            Err(Halt::Stopped(stop)) => {
                self.doubt_unconfirmed();
                self.observed.stop = Some(stop);
                Ok(())
            }
        }
    }

    async fn walk(&mut self) -> Result<(), Halt> {
        self.find_card().await?;
        for interface in self.observed.plan.interfaces.clone() {
            // A URL that no Card describes has one binding, so the second is a last resort.
            let answers_here = |visit: &Visit| {
                !visit.interface.is_declared
                    && visit.interface.path == interface.path
                    && visit.is_live()
            };
            let is_guess = interface.binding == Binding::Rest
                && matches!(self.observed.card, CardSeen::Missing)
                && self
                    .observed
                    .visits
                    .iter()
                    .filter(|v| v.interface.binding == Binding::JsonRpc)
                    .any(answers_here);
            if !is_guess {
                self.visit(&interface).await?;
            }
        }
        self.check_isolation().await?;
        self.confirm_card_is_served().await?;
        self.confirm().await
    }

    async fn visit(&mut self, interface: &Interface) -> Result<(), Halt> {
        self.confirmed = (0, 0);
        self.observed.visits.push(Visit {
            interface: interface.clone(),
            welcome: None,
            doors: Vec::new(),
            case_door: None,
            cases: Vec::new(),
            is_complete: false,
        });
        let entrance = self.find_entrance(interface).await?;
        if let Some(door) = entrance {
            self.send_cases(interface, door).await?;
        }
        let mut doors = interface.doors();
        if self.may_make_any_task(interface) {
            // The other doors show how the agent refuses, which decides what message to send.
            doors.sort_by_key(|door| door.operation.is_message());
        }
        for door in doors {
            self.try_door(interface, door).await?;
        }
        if entrance.is_none()
            && let Some(door) = self.guarded_door()
        {
            self.send_cases(interface, door).await?;
        }
        self.confirm().await?;
        self.record(|visit| visit.is_complete = true);
        Ok(())
    }

    /// A door that lets the valid token in. It becomes the control.
    async fn find_entrance(&mut self, interface: &Interface) -> Result<Option<Door>, Halt> {
        for door in ENTRANCES.map(Door::from) {
            let Some(mut answer) = self.knock_as_valid(interface, door).await? else { break };
            // RFC 6750 §3: a refusal can say which scopes it would take.
            if let Answer::Refused(Refusal { challenge, .. }) = &answer
                && let Some(scopes) = challenge.scope.clone()
                && self.add_scopes(&scopes)?
            {
                answer = self.knock_as_valid(interface, door).await?.unwrap_or(answer);
            }
            let is_entry = answer.is_entry();
            self.record(|visit| {
                if is_entry || visit.welcome.as_ref().is_none_or(Answer::is_not_served) {
                    visit.welcome = Some(answer);
                }
            });
            if is_entry {
                let is_first = self.control.as_ref().is_none_or(|old| old.refused_with.is_some());
                self.control =
                    Some(Control { interface: interface.clone(), door, refused_with: None });
                // Asking twice at once shows whether the agent takes a token only once.
                if is_first {
                    self.confirm().await?;
                }
                return Ok(Some(door));
            }
        }
        if self
            .observed
            .visits
            .last()
            .and_then(|visit| visit.welcome.as_ref())
            .is_some_and(Answer::is_refusal)
        {
            self.confirm().await?;
        }
        Ok(None)
    }

    /// Where the forgeries go when no valid token gets in.
    fn guarded_door(&self) -> Option<Door> {
        let doors = &self.observed.visits.last()?.doors;
        let refuses = |door: &Door| {
            let tried = doors.iter().find(|tried| tried.door == *door);
            tried
                .and_then(|tried| tried.answer_to(Intruder::Malformed))
                .is_some_and(Answer::is_refusal)
        };
        ENTRANCES.map(Door::from).into_iter().find(refuses)
    }

    async fn send_cases(&mut self, interface: &Interface, door: Door) -> Result<(), Halt> {
        self.record(|visit| visit.case_door = Some(door));
        for index in telling_order(&self.wallet.flaws()) {
            let Some(case) = self.wallet.case(index, self.transport.now())? else { continue };
            let answer =
                self.knock(interface, door, &Credential::Bearer(case.token.clone())).await?;
            let is_doubtful = self.is_doubtful(&answer) || case.is_sound() && answer.is_refusal();
            self.record(|visit| visit.cases.push((case, answer)));
            if is_doubtful {
                self.confirm().await?;
            }
        }
        Ok(())
    }

    async fn try_door(&mut self, interface: &Interface, door: Door) -> Result<(), Halt> {
        let would_work = door.operation.is_message() && self.observed.started_work;
        let valid = if would_work { None } else { self.knock_as_valid(interface, door).await? };
        let must_be_served = interface.is_declared && door.operation.is_required();
        let is_absent = !must_be_served && valid.as_ref().is_some_and(Answer::is_not_served);
        let mut is_doubtful = valid.as_ref().is_some_and(Answer::is_refusal);
        let mut tried = Tried { door, valid, intruders: Vec::new() };
        let mut attempts = vec![(Intruder::Anonymous, Credential::Nothing)];
        if !is_absent {
            attempts.push((Intruder::Malformed, Credential::malformed()));
            attempts.extend(self.made_up.iter().map(|key| (Intruder::MadeUpKey, key.clone())));
            attempts.push((Intruder::Forger, self.wallet.forgery(self.transport.now())?));
        }
        for (intruder, credential) in attempts {
            let answer = self.knock(interface, door, &credential).await?;
            if let (None, Intruder::Anonymous, Answer::Refused(refusal)) =
                (&self.control, intruder, &answer)
            {
                let refused_with = Some(refusal.status);
                self.control = Some(Control { interface: interface.clone(), door, refused_with });
            }
            is_doubtful |= self.is_doubtful(&answer);
            let did_work =
                door.operation.is_message() && matches!(answer, Answer::Entered(Some(_)));
            tried.intruders.push((intruder, answer));
            if did_work {
                break;
            }
        }
        self.record(|visit| visit.doors.push(tried));
        if is_doubtful { self.confirm().await } else { Ok(()) }
    }

    /// Returns whether the minted tokens gained any. Scopes that are not well formed are ignored.
    fn add_scopes(&mut self, text: &str) -> Result<bool, String> {
        let added = self.wallet.add_scopes(&Question::scopes(&[text]).unwrap_or_default())?;
        self.observed.added_scopes.extend_from_slice(&added);
        Ok(!added.is_empty())
    }

    fn record(&mut self, change: impl FnOnce(&mut Visit)) {
        self.observed.visits.last_mut().map(change);
    }
}

/// Each kind of flaw once before any of them again, so that an agent that soon locks the check out
/// has still shown the most. A wrong issuer or audience, the commonest holes, leads.
fn telling_order(flaws: &[Option<Flaw>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..flaws.len()).collect();
    order.sort_by_key(|&index| match &flaws[index] {
        Some(Flaw::OtherIssuer | Flaw::OtherAudience) => 0,
        Some(flaw) => {
            let earlier = flaws[..index].iter().flatten();
            1 + earlier.filter(|other| discriminant(*other) == discriminant(flaw)).count()
        }
        None => usize::MAX,
    });
    order
}
