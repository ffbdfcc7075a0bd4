//! Slips in an issuer or audience. Names are compared exactly, so each would refuse every token.

use crate::urls::is_list_of_urls;
use crate::words::quoted;

/// What is wrong with `name`, in a sentence. `role` is `issuer` or `audience`.
pub(super) fn slip(role: &str, name: &str) -> Option<String> {
    let is_wrapped = name.starts_with(['"', '\'', '`', '<', '[', '“', '‘'])
        && name.ends_with(['"', '\'', '`', '>', ']', '”', '’', ',']);
    let fault = if name.trim() != name {
        "starts or ends with a space or line break: remove it"
    } else if name.contains(is_invisible) {
        "has an invisible character in it: type it again"
    } else if is_wrapped {
        "is wrapped in quotes or brackets: give it bare"
    } else if name.ends_with([',', ';']) {
        "ends with a separator: remove it"
    } else if name.contains("://") && name.contains(char::is_whitespace) {
        "is a URL with a space or line break in it: give each name on its own"
    } else if is_list_of_urls(name) {
        "is a list of URLs: give each name on its own"
    } else if role == "issuer" && name.contains("/.well-known/") {
        "is the address of one of its documents: give the token's iss"
    } else {
        return None;
    };
    Some(format!("The {role} {} {fault}.", quoted(name)))
}

/// Soft hyphens, zero-width spaces, direction marks and the byte order mark, which come with a paste.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}
