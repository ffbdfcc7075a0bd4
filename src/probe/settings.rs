//! What the user asks the check to do.

use crate::addresses::literal_address;
use crate::export::Kit;
use crate::jose::Paste;
use crate::json::Json;
use crate::urls::{UrlParser, UrlParts};

/// The agent to check, and what to check it with.
#[derive(Clone)]
pub struct CheckSettings {
    pub(super) url: UrlParts,
    pub(super) parser: UrlParser,
    pub(super) access: Access,
    /// The bindings that the user has agreed to leave out.
    pub(super) skip: Vec<String>,
    /// The text of a real message, which starts a real task.
    pub(super) message: Option<String>,
}

/// What the check has to get in with.
#[derive(Clone)]
pub(super) enum Access {
    Nothing,
    TestKeys(Box<Kit>),
    /// One real token for each caller.
    Tokens(Vec<String>),
}

impl CheckSettings {
    /// Reads `{ url, kit, tokens, skip, message }`, where `kit` has the arguments of `testKit`, and
    /// `tokens` is the text of each token file.
    pub fn from_json(arguments: &Json, parser: UrlParser) -> Result<Self, String> {
        let given = arguments.arguments(&["url", "kit", "tokens", "skip", "message"])?;
        let get = |wanted| given.iter().find(|(name, _)| *name == wanted).map(|(_, value)| *value);
        let texts = |name| get(name).into_iter().flat_map(Json::items).filter_map(Json::as_str);
        let url = agent_url(arguments.text("url").unwrap_or_default(), parser)?;
        let tokens: Vec<String> = texts("tokens").map(real_token).collect::<Result<_, _>>()?;
        if matches!(&tokens[..], [first, second, ..] if first == second) {
            return Err(
                "Both token files hold the same token. Give two different users' tokens.".into()
            );
        }
        let access = match (get("kit"), tokens.is_empty()) {
            (Some(_), false) => return Err("Give test keys or a real token, not both.".into()),
            (Some(kit), _) => Access::TestKeys(Box::new(Kit::from_json(kit)?)),
            (None, true) => Access::Nothing,
            (None, false) if url.scheme == "https" || is_loopback(&url.host) => {
                Access::Tokens(tokens)
            }
            (None, false) => {
                return Err(
                    "A real token is never sent by plain http beyond loopback. Use https.".into()
                );
            }
        };
        let skip = texts("skip").flat_map(|names| names.split(',')).map(binding_key).collect();
        let message = arguments.text("message").map(str::to_owned);
        if message.as_ref().is_some_and(|text| text.trim().is_empty()) {
            return Err("--message needs the text to send.".into());
        }
        Ok(Self { url, parser, access, skip, message })
    }

    /// The one origin that is contacted.
    pub fn origin(&self) -> String {
        self.url.origin()
    }
}

/// A binding's name without letter case and punctuation, since Cards and users spell it freely.
pub(super) fn binding_key(name: &str) -> String {
    let mut key = name.to_ascii_lowercase();
    key.retain(char::is_alphanumeric);
    if key == "rest" { "httpjson".into() } else { key }
}

fn agent_url(text: &str, parser: UrlParser) -> Result<UrlParts, String> {
    let url = parser(text.trim(), None).filter(|url| matches!(&*url.scheme, "https" | "http"));
    let url = url.ok_or("The agent's URL must start with https:// or http://.")?;
    if !url.username.is_empty() || !url.password.is_empty() {
        return Err("The agent's URL must not hold a user name or password.".into());
    }
    Ok(url)
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || literal_address(host).is_some_and(|address| address.is_loopback())
}

/// The token of a file. Of an OAuth response, that is its access token.
fn real_token(text: &str) -> Result<String, String> {
    let found = Paste::read(text).map_err(|error| error.to_string())?.tokens;
    let sent: Vec<_> = found.iter().filter(|one| one.is_sent() || found.len() == 1).collect();
    let token = match sent[..] {
        // An opaque token may have any visible characters, so a file of one word is taken whole.
        [one] if !one.is_jwt && !one.is_sent() => text.trim_start_matches('\u{feff}').trim(),
        [one] => &one.token,
        _ => return Err("The token file holds several tokens. Keep only the one to send.".into()),
    };
    match !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic()) {
        true => Ok(token.into()),
        false => Err("The token file holds no token that can be sent in a header.".into()),
    }
}
