//! Fetching the Card, and taking from it what to try.

use super::{Halt, Walk};
use crate::card::{AgentCard, CardError, Scheme};
use crate::probe::answer::Unclear;
use crate::probe::credentials::Credential;
use crate::probe::discover::{Plan, card_paths, names_a_card};
use crate::probe::observed::{CardSeen, Stop};
use crate::probe::transport::{Request, Response, Transport};
use crate::receiver::MAX_NAMES;

/// The most API keys and passwords that are made up for each door.
const MOST_MADE_UP: usize = 4;

impl<T: Transport> Walk<'_, T> {
    pub(super) async fn find_card(&mut self) -> Result<(), Halt> {
        let url = &self.settings.url;
        let mut cards = Vec::new();
        if names_a_card(url) {
            self.observed.card = CardSeen::NotAtNamedUrl;
        }
        for path in card_paths(url) {
            match self.fetch_cards(&path).await? {
                Ok((served, needs_token)) => {
                    let requirements = served[0].requirements();
                    self.observed.card = CardSeen::Read { path, requirements, needs_token };
                    cards = served;
                    break;
                }
                Err(CardError::Other) => {}
                // A Card further up may be another agent's.
                Err(broken) => {
                    self.observed.card = CardSeen::Broken(broken);
                    break;
                }
            }
        }
        let mut card_path = None;
        if let CardSeen::Read { path, requirements, .. } = &self.observed.card {
            card_path = Some(path.clone());
            // Each alternative is enough, so only scopes that all of them share are required.
            let bearers: Vec<_> =
                requirements.iter().filter(|one| one.schemes.contains(&Scheme::Bearer)).collect();
            let mut shared = bearers.first().map(|first| first.scopes.clone()).unwrap_or_default();
            // Past the limit they are ignored anyway, and comparing them all would take long.
            shared.truncate(MAX_NAMES + 1);
            shared.retain(|scope| bearers.iter().all(|other| other.scopes.contains(scope)));
            self.add_scopes(&shared.join(" "))?;
        }
        let schemes = cards.first().map(AgentCard::schemes).unwrap_or_default();
        self.made_up = schemes.iter().filter_map(Credential::made_up).take(MOST_MADE_UP).collect();
        self.observed.plan = Plan::new(self.settings, &cards, card_path.as_deref());
        Ok(())
    }

    /// The Card for a 1.0 client and, as SDKs can serve another, the one for a 0.3 client. Also
    /// says whether it took a token to get them.
    async fn fetch_cards(
        &mut self,
        path: &str,
    ) -> Result<Result<(Vec<AgentCard>, bool), CardError>, Halt> {
        let mut credential = Credential::Nothing;
        let current = Request::get(path).with_header("a2a-version", "1.0");
        let mut response = self.fetch(current.clone()).await?;
        if matches!(response.status, 401 | 403)
            && let Some(valid) = self.wallet.valid(self.transport.now())?
        {
            credential = valid;
            response = self.fetch(credential.attach(current)).await?;
        }
        let first = card_in(&response);
        // A server that speaks only 0.3 may refuse the header of 1.0.
        if first.is_err() && response.status != 400 {
            return Ok(first.map(|card| (vec![card], false)));
        }
        let older = card_in(&self.fetch(credential.attach(Request::get(path))).await?);
        let cards: Vec<_> = first.into_iter().chain(older).collect();
        let needs_token = credential != Credential::Nothing;
        Ok(if cards.is_empty() { Err(CardError::Other) } else { Ok((cards, needs_token)) })
    }

    pub(super) async fn fetch(&mut self, request: Request) -> Result<Response, Halt> {
        match self.send(request.with_header("accept", "application/json")).await {
            Ok(response) if response.status != 429 => Ok(response),
            Ok(_) => Err(Halt::Stopped(Stop::Trouble(Unclear::RateLimited))),
            Err(failure) => Err(Halt::Stopped(Stop::Trouble(Unclear::Failure(failure)))),
        }
    }
}

fn card_in(response: &Response) -> Result<AgentCard, CardError> {
    if response.status == 200 { AgentCard::read(&response.body) } else { Err(CardError::Other) }
}
