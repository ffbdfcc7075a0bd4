//! Fetching an agent's Card for `trust-lab card`.

use super::answer::Unclear;
use super::discover::card_paths;
use super::settings::CheckSettings;
use super::transport::{Request, Transport};
use crate::card::{AgentCard, CardError};

/// The text of the Card that `check` would find, broken or not. An error says why there is none.
pub async fn fetch_card(
    settings: &CheckSettings,
    transport: &mut impl Transport,
) -> Result<String, String> {
    let mut statuses = Vec::new();
    for path in card_paths(&settings.url) {
        let plain = Request::get(&path).with_header("accept", "application/json");
        // A server that speaks only 0.3 may refuse the header of 1.0.
        for request in [plain.clone().with_header("a2a-version", "1.0"), plain] {
            let response = transport.send(&request).await.map_err(|failure| {
                let why = Unclear::Failure(failure);
                format!("Asking for the Card met with {why}. {}", why.fix())
            })?;
            if response.status == 200 && AgentCard::read(&response.body) != Err(CardError::Other) {
                return Ok(response.body);
            }
            statuses.push(response.status);
            if response.status != 400 {
                break;
            }
        }
    }
    let hint = statuses.iter().find_map(|status| match status {
        300..=399 => Some(" A redirect was not followed: name the URL that it leads to."),
        401 | 403 => Some(" The server asks for a credential: save the Card, and check the file."),
        429 | 500.. => Some(" The server answered with an error: try again."),
        _ => None,
    });
    Err(format!("No Card was found at {}.{}", settings.origin(), hint.unwrap_or_default()))
}
