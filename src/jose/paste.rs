//! Finding tokens in text as people paste it: in a header, a command, JSON or a URL, and wrapped.
//!
//! Only what surrounds or interrupts a token is dropped. Its own characters stay exact.

use super::{Algorithm, FormatError, MAX_TOKEN_BYTES, base64url};
use crate::json::Json;

/// `{"`, `{ `, `{\n` and `{\r` in base64: how a JSON header starts.
const HEADER_STARTS: [&str; 4] = ["eyJ", "eyA", "ewo", "ew0"];
/// The signature lengths of common RSA keys, in bytes.
const RSA_SIGNATURES: [usize; 4] = [256, 384, 512, 1024];
/// The most different tokens in one text.
pub(super) const MAX_TOKENS: usize = 100;

/// A token found in pasted text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The compact token.
    pub token: String,
    /// The name that it stood under, such as `id_token`.
    pub name: Option<String>,
}

/// A stretch of token characters.
struct Piece<'a> {
    text: &'a str,
    /// What stands between it and the piece before.
    gap: &'a str,
}

impl Piece<'_> {
    /// Whether wrapping could have parted it from the piece before.
    fn may_continue(&self) -> bool {
        !self.gap.is_empty() && self.gap.trim().is_empty()
    }
}

/// The different tokens in `text`, in order. Text without one comes back whole, to be diagnosed.
pub fn tokens_in(text: &str) -> Result<Vec<Found>, FormatError> {
    if text.len() > MAX_TOKEN_BYTES {
        return Err(FormatError::TooLong);
    }
    let plain = unescaped(text);
    let pieces = pieces(&plain);
    let mut found: Vec<Found> = Vec::new();
    let mut next = 0;
    while let Some(start) = (next..pieces.len()).find(|index| starts_token(&pieces[*index..])) {
        let (mut token, used) = joined(&pieces[start..]);
        next = start + used;
        // A full stop after a token ends the sentence that introduced it.
        if start > 0 && token.ends_with('.') && !token.ends_with("..") && dots(&token) == 3 {
            token.pop();
        }
        if token.contains('.') && found.iter().all(|earlier| earlier.token != token) {
            if found.len() == MAX_TOKENS {
                return Err(FormatError::TooMany);
            }
            let before = start.checked_sub(1).map(|index| pieces[index].text.trim_end_matches('='));
            let name = before.filter(|name| name.ends_with("_token") || name.ends_with("Token"));
            found.push(Found { token, name: name.map(str::to_owned) });
        }
    }
    // Otherwise a JWT in a cookie would be judged in place of the credential that was really sent.
    if let Some(opaque) = opaque_bearer(&pieces).filter(|_| !found.is_empty()) {
        found.insert(0, Found { token: opaque.into(), name: Some("Bearer".into()) });
    }
    if found.is_empty() {
        let whole = match plain.trim() {
            json if json.starts_with('{') => json,
            _ => pieces
                .iter()
                .map(|piece| piece.text)
                .max_by_key(|text| text.len())
                .unwrap_or(&plain),
        };
        found.push(Found { token: whole.trim().to_owned(), name: None });
    }
    Ok(found)
}

/// What follows `Authorization: Bearer`, if it is not a JWT.
fn opaque_bearer<'a>(pieces: &[Piece<'a>]) -> Option<&'a str> {
    (2..pieces.len()).find_map(|index| {
        let follows = |back: usize, word| pieces[index - back].text.eq_ignore_ascii_case(word);
        // After another character, as in `$TOKEN`, the word only names the credential.
        let is_credential = follows(2, "authorization")
            && follows(1, "bearer")
            && !follows(0, "bearer")
            && pieces[index].may_continue();
        (is_credential && !starts_token(&pieces[index..])).then_some(pieces[index].text)
    })
}

/// Undoes the escapes that carry a token through a URL, a string literal, a shell or a reply.
fn unescaped(text: &str) -> String {
    const ESCAPES: [(&str, &str); 16] = [
        ("\u{feff}", ""),
        ("\u{200b}", ""),
        ("\u{ad}", ""),
        ("\r\n", "\n"),
        ("\r", "\n"),
        ("\\\n", "\n"),
        ("\\n", "\n"),
        ("\\r", "\n"),
        ("\n>", "\n"),
        ("%20", " "),
        ("%22", "\""),
        ("%26", "&"),
        ("%2E", "."),
        ("%2e", "."),
        ("%3D", "="),
        ("%3d", "="),
    ];
    replaced(text, &ESCAPES)
}

pub(super) fn replaced(text: &str, escapes: &[(&str, &str)]) -> String {
    escapes.iter().fold(text.to_owned(), |text, (escape, plain)| text.replace(escape, plain))
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let in_token = |c: char| base64url::in_alphabet(c) || matches!(c, '.' | '=');
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(in_token) {
        let (gap, tail) = rest.split_at(start);
        // `=` followed by more of a segment is not padding: it ends a name, as in `id_token=`.
        let mut previous = ' ';
        let end = tail.find(|c: char| {
            let after_equals = std::mem::replace(&mut previous, c) == '=';
            !in_token(c) || after_equals && base64url::in_alphabet(c)
        });
        let (piece, tail) = tail.split_at(end.unwrap_or(tail.len()));
        pieces.push(Piece { text: piece, gap });
        rest = tail;
    }
    pieces
}

/// A line may end within a token's first three characters.
fn starts_token(pieces: &[Piece<'_>]) -> bool {
    let rest = pieces[1..].iter().take_while(|piece| piece.may_continue());
    let bytes = pieces[..1].iter().chain(rest).flat_map(|piece| piece.text.bytes()).take(3);
    HEADER_STARTS.iter().any(|start| bytes.clone().eq(start.bytes()))
}

fn dots(text: &str) -> usize {
    text.bytes().filter(|byte| *byte == b'.').count()
}

fn header(text: &str) -> Option<Json> {
    let bytes = base64url::decode(text.split_once('.')?.0).ok()?;
    Json::parse(str::from_utf8(&bytes).ok()?).ok().filter(|header| header.get("alg").is_some())
}

/// Joins the pieces of the token that `pieces` starts with, and says how many it took.
fn joined(pieces: &[Piece<'_>]) -> (String, usize) {
    let mut token = pieces[0].text.to_owned();
    let (mut used, mut dots_seen) = (1, dots(&token));
    while let Some(piece) = pieces.get(used).filter(|piece| dots_seen < 2 && continues(piece)) {
        token.push_str(piece.text);
        used += 1;
        dots_seen += dots(piece.text);
    }
    let mut complete = dots_seen > 2;
    if dots_seen == 2 {
        let end = signature_end(&token, pieces, used);
        complete = end.is_some();
        let end = end.unwrap_or_else(|| last_line(pieces, used));
        token.extend(pieces[used..end].iter().map(|piece| piece.text));
        used = end;
    }
    // A token in the wrong base64 alphabet keeps the stray character, to be named as the cause.
    let gap = pieces.get(used).filter(|_| !complete).map_or("", |piece| piece.gap);
    token.extend(gap.chars().take(1).filter(|c| matches!(c, '+' | '/')));
    (token, used)
}

fn continues(piece: &Piece<'_>) -> bool {
    piece.may_continue() && header(piece.text).is_none()
}

fn widest(pieces: &[Piece<'_>]) -> usize {
    pieces.iter().map(|piece| piece.text.len()).max().unwrap_or_default()
}

/// The lengths in characters that this token's signature is likely to have.
fn signature_lengths(token: &str) -> Vec<usize> {
    let algorithm = header(token).and_then(|header| Algorithm::named(header.text("alg")?));
    let bytes = match algorithm.map(Algorithm::signature_bytes) {
        Some(Some(bytes)) => vec![bytes],
        Some(None) => RSA_SIGNATURES.to_vec(),
        None => vec![0],
    };
    bytes.into_iter().map(|bytes| (bytes * 4).div_ceil(3)).collect()
}

/// Where the signature that `token` has begun reaches a likely length, which tells it from words
/// after it. `token` is made of the first `used` pieces.
fn signature_end(token: &str, pieces: &[Piece<'_>], used: usize) -> Option<usize> {
    const LONGEST_WORD: usize = 20;
    let lengths = signature_lengths(token);
    let full_line = widest(&pieces[..used]).min(LONGEST_WORD);
    let mut length = token.rsplit('.').next()?.trim_end_matches('=').len();
    let mut end = lengths.contains(&length).then_some(used);
    for (index, piece) in pieces.iter().enumerate().skip(used) {
        let more = piece.text.trim_end_matches(['=', '.']).len();
        length += more;
        // One RSA length can be reached midway through another, but not on a token's last line.
        let ended = pieces[index - 1].text.len() < full_line
            || end == Some(index) && starts_token(&pieces[index..]);
        if more == 0 || length > *lengths.last()? || end.is_some() && ended || !continues(piece) {
            break;
        }
        if lengths.contains(&length) {
            end = Some(index + 1);
        }
    }
    end
}

/// Where a wrapped token with a signature of some other length ends: with its first short line.
fn last_line(pieces: &[Piece<'_>], used: usize) -> usize {
    let width = widest(&pieces[..used]);
    let wraps = |pair: &&[Piece<'_>]| {
        used > 1 && pair[0].text.len() >= width && pair[1].gap.contains('\n') && continues(&pair[1])
    };
    used + pieces[used - 1..].windows(2).take_while(wraps).count()
}
