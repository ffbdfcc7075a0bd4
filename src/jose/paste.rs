//! Finding tokens in text as people paste it: in a header, a command, JSON or a URL, and wrapped.
//!
//! Only what surrounds or interrupts a token is dropped. Its own characters stay exact.

use super::{Algorithm, FormatError, MAX_TOKEN_BYTES, base64url};
use crate::json::Json;

/// `{"`, `{ `, `{\n` and `{\r` in base64: how a JSON header starts.
const HEADER_STARTS: [&str; 4] = ["eyJ", "eyA", "ewo", "ew0"];
/// The signature lengths of common RSA keys, in bytes.
const RSA_SIGNATURES: [usize; 5] = [128, 256, 384, 512, 1024];

/// A token found in pasted text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The compact token.
    pub token: String,
    /// The name that it stood under, such as `id_token`.
    pub name: Option<String>,
}

/// A stretch of token characters.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    gap_before: Gap,
}

#[derive(Clone, Copy, PartialEq)]
enum Gap {
    LineBreak,
    Space,
    /// Anything that no wrapping would put inside a token.
    Other,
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
    while let Some(skipped) = pieces[next..].iter().position(|piece| starts_token(piece.text)) {
        let start = next + skipped;
        let (mut token, used) = joined(&pieces[start..]);
        next = start + used;
        // A full stop after a token ends the sentence that introduced it.
        if start > 0 && token.ends_with('.') && !token.ends_with("..") && dots(&token) == 3 {
            token.pop();
        }
        if token.contains('.') && found.iter().all(|earlier| earlier.token != token) {
            let before = start.checked_sub(1).map(|index| pieces[index].text.trim_end_matches('='));
            let name = before.filter(|name| name.ends_with("_token") || name.ends_with("Token"));
            found.push(Found { token, name: name.map(str::to_owned) });
        }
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

/// Undoes the escapes that carry a token through a URL, a string literal, a shell or a reply.
fn unescaped(text: &str) -> String {
    const ESCAPES: [(&str, &str); 14] = [
        ("\u{feff}", ""),
        ("\u{200b}", ""),
        ("\u{ad}", ""),
        ("\r\n", "\n"),
        ("\r", "\n"),
        ("\\\n", "\n"),
        ("\\n", "\n"),
        ("\n>", "\n"),
        ("%20", " "),
        ("%22", "\""),
        ("%26", "&"),
        ("%2E", "."),
        ("%3D", "="),
        ("%3d", "="),
    ];
    ESCAPES.iter().fold(text.to_owned(), |text, (escape, plain)| text.replace(escape, plain))
}

fn pieces(text: &str) -> Vec<Piece<'_>> {
    let in_segment = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let in_token = |c: char| in_segment(c) || ".=".contains(c);
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(in_token) {
        let (gap, tail) = rest.split_at(start);
        // `=` followed by more of a segment is not padding: it ends a name, as in `id_token=`.
        let mut previous = ' ';
        let end = tail.find(|c: char| {
            let after_equals = std::mem::replace(&mut previous, c) == '=';
            !in_token(c) || after_equals && in_segment(c)
        });
        let (piece, tail) = tail.split_at(end.unwrap_or(tail.len()));
        let gap_before = match gap {
            _ if gap.is_empty() || !gap.trim().is_empty() => Gap::Other,
            _ if gap.contains('\n') => Gap::LineBreak,
            _ => Gap::Space,
        };
        pieces.push(Piece { text: piece, gap_before });
        rest = tail;
    }
    pieces
}

fn starts_token(text: &str) -> bool {
    HEADER_STARTS.iter().any(|start| text.starts_with(start))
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
    let continues =
        |piece: &&Piece<'_>| piece.gap_before != Gap::Other && header(piece.text).is_none();
    let mut following = pieces[1..].iter().take_while(continues);
    let mut token = pieces[0].text.to_owned();
    let (mut used, mut dots_seen) = (1, dots(&token));
    while dots_seen < 2 {
        let Some(piece) = following.next() else { return (token, used) };
        token.push_str(piece.text);
        used += 1;
        dots_seen += dots(piece.text);
    }
    let so_far = token.rsplit('.').next().unwrap_or_default().trim_end_matches('=').len();
    let lengths = if dots_seen == 2 { signature_lengths(&token) } else { Vec::new() };
    let more = signature_pieces(&lengths, so_far, used > 1, &mut following);
    token.extend(pieces[used..used + more].iter().map(|piece| piece.text));
    (token, used + more)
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

/// How many further pieces belong to the signature. Its length tells them from words after it.
fn signature_pieces(
    lengths: &[usize],
    mut length: usize,
    wrapped: bool,
    following: &mut dyn Iterator<Item = &Piece<'_>>,
) -> usize {
    // A complete length can be reached midway through a longer signature, but not before a word.
    const ANY_WORD: usize = 20;
    let mut complete = lengths.contains(&length).then_some(0);
    let mut whole_lines = 0;
    for (index, piece) in following.enumerate() {
        let is_word = piece.text.len() < ANY_WORD;
        if complete == Some(index) && is_word || length > 2 * RSA_SIGNATURES[4] {
            break;
        }
        length += piece.text.trim_end_matches(['=', '.']).len();
        if lengths.contains(&length) {
            complete = Some(index + 1);
        }
        if wrapped && whole_lines == index && piece.gap_before == Gap::LineBreak {
            whole_lines += 1;
        }
    }
    complete.unwrap_or(whole_lines)
}
