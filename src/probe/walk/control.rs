//! A refusal proves something only while the agent is not refusing everyone. So a control request
//! is repeated after each 403 and each interface, and refusals count only once it has held.

use super::{Halt, Walk};
use crate::probe::answer::{Answer, Refusal, Unclear};
use crate::probe::credentials::Credential;
use crate::probe::door::{Binding, Door, Interface};
use crate::probe::observed::{CardSeen, Stop, Visit};
use crate::probe::transport::{Request, Transport};

/// A request whose answer must stay as it first was.
#[derive(Clone)]
pub(super) struct Control {
    pub interface: Interface,
    pub door: Door,
    /// Where no valid token gets in: the status with which an anonymous caller was first refused.
    pub refused_with: Option<u16>,
}

impl<T: Transport> Walk<'_, T> {
    /// Rate limiters and firewalls answer 403.
    pub(super) fn is_doubtful(&self, answer: &Answer) -> bool {
        let usual = self.control.as_ref().and_then(|control| control.refused_with);
        matches!(answer, Answer::Refused(Refusal { status: 403, .. })) && usual != Some(403)
    }

    /// Repeats the control request.
    pub(super) async fn confirm(&mut self) -> Result<(), Halt> {
        let Some(Control { interface, door, refused_with }) = self.control.clone() else {
            return Ok(());
        };
        let mut answer = match refused_with {
            Some(_) => Some(self.knock(&interface, door, &Credential::Nothing).await?),
            None => self.knock_as_valid(&interface, door).await?,
        };
        if refused_with.is_none()
            && answer.as_ref().is_some_and(Answer::is_refusal)
            && self.wallet.stop_reusing()
        {
            answer = self.knock_as_valid(&interface, door).await?;
        }
        match (answer, refused_with) {
            (Some(Answer::Entered(_)), None) | (None, _) => {}
            (Some(Answer::Refused(refusal)), Some(status)) if refusal.status == status => {}
            (Some(other), _) => return Err(Halt::Stopped(Stop::Lockout(other))),
        }
        if let Some(visit) = self.observed.visits.last() {
            self.confirmed = (visit.doors.len(), visit.cases.len());
        }
        Ok(())
    }

    /// With no valid token, the public Card is the one thing that a lockout would take away.
    pub(super) async fn confirm_card_is_served(&mut self) -> Result<(), Halt> {
        let has_entered = self.observed.visits.iter().any(Visit::is_welcoming);
        if let CardSeen::Read { path, needs_token: false, .. } = &self.observed.card
            && !has_entered
        {
            let response = self.fetch(Request::get(path)).await?;
            if let refused @ Answer::Refused(_) = Answer::read(Ok(response), Binding::Rest) {
                return Err(Halt::Stopped(Stop::Lockout(refused)));
            }
        }
        Ok(())
    }

    pub(super) fn doubt_unconfirmed(&mut self) {
        let (doors, cases) = self.confirmed;
        self.record(|visit| {
            let at_doors =
                visit.doors.iter_mut().skip(doors).flat_map(|tried| &mut tried.intruders);
            let of_cases = visit.cases.iter_mut().skip(cases).map(|(_, answer)| answer);
            for answer in at_doors.map(|(_, answer)| answer).chain(of_cases) {
                if answer.is_refusal() {
                    *answer = Answer::Unclear(Unclear::Unconfirmed);
                }
            }
        });
    }
}
