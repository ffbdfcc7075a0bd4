//! Sending one request to one door.

use super::{Halt, Walk};
use crate::probe::answer::{Answer, Refusal, Unclear};
use crate::probe::credentials::Credential;
use crate::probe::door::{Door, Interface, Subject, Version};
use crate::probe::observed::Stop;
use crate::probe::transport::{Failure, Request, Response, Transport};
use chacha20::rand_core::Rng;

/// After this many requests without a response, the rest would only take long to fail too.
const MOST_FAILURES: usize = 3;

impl<T: Transport> Walk<'_, T> {
    pub(super) async fn knock_as_valid(
        &mut self,
        interface: &Interface,
        door: Door,
    ) -> Result<Option<Answer>, Halt> {
        match self.wallet.valid(self.transport.now())? {
            Some(valid) => self.knock(interface, door, &valid).await.map(Some),
            None => Ok(None),
        }
    }

    /// Asks about a task that does not exist.
    pub(super) async fn knock(
        &mut self,
        interface: &Interface,
        door: Door,
        credential: &Credential,
    ) -> Result<Answer, Halt> {
        let id = self.random_id();
        let is_hollow = door.operation.is_message() && self.may_make_any_task(interface);
        let subject = if is_hollow { Subject::Hollow(&id) } else { Subject::Task(&id) };
        let answer = match self.ask(interface, door, subject, credential).await? {
            answer if is_hollow && answer.is_invalid_request() => Answer::Entered(None),
            answer => answer,
        };
        self.observed.started_work |=
            door.operation.is_message() && matches!(answer, Answer::Entered(Some(_)));
        Ok(answer)
    }

    /// Whether the agent speaks only 0.3, and so may start work for a message to an unknown task.
    /// One that refuses within the protocol may validate a message first, and needs a whole one.
    pub(super) fn may_make_any_task(&self, interface: &Interface) -> bool {
        let speaks_current = |one: &Interface| one.version == Version::Current && one.is_declared;
        interface.version == Version::Older
            && !self.refuses_in_protocol
            && !self.observed.plan.interfaces.iter().any(speaks_current)
            && !self
                .observed
                .visits
                .iter()
                .any(|visit| visit.interface.version == Version::Current && visit.is_live())
    }

    pub(super) async fn ask(
        &mut self,
        interface: &Interface,
        door: Door,
        subject: Subject<'_>,
        credential: &Credential,
    ) -> Result<Answer, Halt> {
        let outcome = self.send(credential.attach(interface.request(door, subject))).await;
        self.failures += usize::from(outcome.is_err());
        let answer = Answer::read(outcome, interface.binding);
        self.refuses_in_protocol |=
            matches!(answer, Answer::Refused(Refusal { is_http: false, .. }));
        match (answer, credential) {
            (Answer::Unclear(why @ Unclear::RateLimited), _) => {
                Err(Halt::Stopped(Stop::Trouble(why)))
            }
            (Answer::Unclear(why), _) if self.failures >= MOST_FAILURES => {
                Err(Halt::Stopped(Stop::Trouble(why)))
            }
            (Answer::Refused(refusal), Credential::Bearer(token)) => Ok(Answer::Refused(Refusal {
                challenge: refusal.challenge.without(token),
                ..refusal
            })),
            (answer, _) => Ok(answer),
        }
    }

    pub(super) async fn send(&mut self, request: Request) -> Result<Response, Failure> {
        self.observed.requests += 1;
        let response = self.transport.send(&request).await?;
        if let Some(date) = response.date {
            self.observed.skew = date - self.transport.now();
        }
        Ok(response)
    }

    /// A version 4 UUID, as some agents take no other id.
    pub(super) fn random_id(&mut self) -> String {
        let mut bytes = [0; 16];
        self.random.fill_bytes(&mut bytes);
        let hex = base16ct::lower::encode_string(&bytes);
        format!("{}-{}-4{}-8{}-{}", &hex[..8], &hex[8..12], &hex[13..16], &hex[17..20], &hex[20..])
    }
}
