//! Where each JWT in a text starts and ends, however it is wrapped.

use super::escapes::SOFT_BREAK;
use crate::jose::{Algorithm, base64url};
use crate::json::Json;

/// `{"`, `{ `, `{\n` and `{\r` in base64: how a JSON header starts.
const HEADER_STARTS: [&str; 4] = ["eyJ", "eyA", "ewo", "ew0"];
/// The signature lengths of common RSA keys, in bytes.
const RSA_SIGNATURES: [usize; 4] = [256, 384, 512, 1024];

/// A token, and the bytes of the text that it was joined from.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub token: String,
    pub start: usize,
    pub end: usize,
    pub is_jwt: bool,
}

/// A stretch of token characters.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a str,
    start: usize,
    /// What stands between it and the piece before.
    gap: &'a str,
}

impl Piece<'_> {
    /// Whether wrapping could have parted it from the piece before.
    fn may_continue(&self) -> bool {
        !self.gap.is_empty() && self.gap.trim().is_empty()
    }

    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    /// The piece from byte `start` of the whole text on.
    fn from(self, start: usize) -> Self {
        Self { text: &self.text[start - self.start..], start, ..self }
    }
}

/// Every JWT in `text`, in order.
pub(super) fn spans(text: &str) -> Vec<Span> {
    let mut narrow = pieces(text, base64url::in_alphabet);
    let mut wide = pieces(text, base64url::in_either_alphabet);
    let mut spans: Vec<Span> = Vec::new();
    let mut next = 0;
    while let Some(&piece) = narrow.get(next) {
        let Some(offset) = token_offset(&narrow[next..]) else {
            next += 1;
            continue;
        };
        let start = piece.start + offset;
        // It may be one opaque token that only ends in a JWT, so the reader must choose.
        if piece.text[..offset].ends_with(|c: char| c.is_ascii_alphanumeric()) {
            let (token, end) = (piece.text.into(), piece.end());
            spans.push(Span { token, start: piece.start, end, is_jwt: false });
        }
        narrow[next] = piece.from(start);
        let (mut span, is_complete) = joined(&narrow[next..]);
        // A token in the wrong base64 alphabet is kept whole, to be named as the cause.
        if !is_complete {
            let index = wide.partition_point(|piece| piece.end() <= start);
            wide[index] = wide[index].from(start);
            let (wider, is_complete) = joined(&wide[index..]);
            if is_complete || text[span.end..].starts_with(['+', '/']) {
                span = wider;
            }
        }
        next = narrow.partition_point(|piece| piece.start < span.end).max(next + 1);
        // A full stop after a token ends the sentence that introduced it.
        let token = &mut span.token;
        let is_introduced = narrow[0].start < start;
        if is_introduced && token.ends_with('.') && !token.ends_with("..") && dots(token) == 3 {
            token.pop();
        }
        if token.contains('.') {
            spans.push(span);
        }
    }
    spans
}

/// What is most likely meant as the token, in a text that holds no JWT.
pub(super) fn likeliest(text: &str) -> &str {
    let pieces = pieces(text, base64url::in_alphabet);
    let longest = pieces.iter().map(|piece| piece.text).max_by_key(|text| text.len());
    longest.filter(|_| !text.trim().starts_with('{')).unwrap_or(text.trim())
}

/// Where a token starts within the first piece, as after the minus of a diff.
fn token_offset(pieces: &[Piece<'_>]) -> Option<usize> {
    /// Each try decodes a header, so there must be few.
    const MOST_TRIED: usize = 8;
    if starts_token(pieces) {
        return Some(0);
    }
    let text = pieces[0].text;
    let is_start = |at: &usize| {
        text[..*at].trim_matches(['-', '_', '.']).is_empty() || header(&text[*at..]).is_some()
    };
    text.match_indices(HEADER_STARTS[0]).map(|(at, _)| at).take(MOST_TRIED).find(is_start)
}

fn pieces(text: &str, in_alphabet: fn(char) -> bool) -> Vec<Piece<'_>> {
    let in_token = |c: char| in_alphabet(c) || matches!(c, '.' | '=');
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(in_token) {
        let (gap, tail) = rest.split_at(start);
        // `=` followed by more of a segment is not padding: it ends a name, as in `id_token=`.
        let mut previous = ' ';
        let end = tail.find(|c: char| {
            let after_equals = std::mem::replace(&mut previous, c) == '=';
            !in_token(c) || after_equals && in_alphabet(c)
        });
        let (piece, after) = tail.split_at(end.unwrap_or(tail.len()));
        pieces.push(Piece { text: piece, start: text.len() - tail.len(), gap });
        rest = after;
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
    let bytes = base64url::decode_either(text.split_once('.')?.0)?;
    Json::parse(str::from_utf8(&bytes).ok()?).ok().filter(|header| header.get("alg").is_some())
}

/// Joins the pieces of the token that `pieces` starts with, and says whether it looks complete.
fn joined(pieces: &[Piece<'_>]) -> (Span, bool) {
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
    (Span { token, start: pieces[0].start, end: pieces[used - 1].end(), is_jwt: true }, complete)
}

fn continues(piece: &Piece<'_>) -> bool {
    piece.may_continue() && header(piece.text.trim_start_matches(['-', '+'])).is_none()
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
        used > 1
            && pair[0].text.len() >= width
            && pair[1].gap.contains(['\n', SOFT_BREAK])
            && continues(&pair[1])
    };
    used + pieces[used - 1..].windows(2).take_while(wraps).count()
}
