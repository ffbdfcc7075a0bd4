//! The method and URL of a pasted request, which a DPoP proof is compared with.

use crate::json::Json;
use std::collections::BTreeMap;

type Request = (String, String);

/// The method and URL of the one request in `text`: raw HTTP, a curl command or a HAR entry.
pub fn request_in(text: &str) -> Option<Request> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines: Vec<&str> = text.lines().map(|line| line.trim_start_matches('>').trim()).collect();
    let mut requests = raw(&lines);
    requests.extend(pseudo_headers(&lines));
    if requests.is_empty() {
        requests = curl(&text);
    }
    if let Ok(document) = Json::parse(&text) {
        har(&document, &mut requests);
    }
    requests.dedup();
    requests.pop().filter(|_| requests.is_empty())
}

fn is_url(word: &str) -> bool {
    word.starts_with("https://") || word.starts_with("http://")
}

fn header<'a>(lines: &[&'a str], name: &str) -> Option<&'a str> {
    lines.iter().find_map(|line| {
        let (start, rest) = line.split_at_checked(name.len())?;
        Some(rest.strip_prefix(':').filter(|_| start.eq_ignore_ascii_case(name))?.trim())
    })
}

/// A request line names no scheme. Only on loopback is plain http the likely one.
fn raw(lines: &[&str]) -> Vec<Request> {
    let origin = header(lines, "host").map(|host| {
        let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
        let is_loopback = ["localhost", "127.0.0.1", "[::1]"].contains(&name);
        format!("{}://{host}", if is_loopback { "http" } else { "https" })
    });
    let request = |line: &&str| {
        let mut words = line.split_whitespace();
        let (method, target) = (words.next()?, words.next()?);
        let url = match () {
            () if !method.bytes().all(|byte| byte.is_ascii_uppercase()) => return None,
            () if is_url(target) => target.into(),
            () if target.starts_with('/') => format!("{}{target}", origin.as_ref()?),
            () => return None,
        };
        Some((method.into(), url))
    };
    lines.iter().filter_map(request).take(2).collect()
}

/// HTTP/2, as a browser's tools show it.
fn pseudo_headers(lines: &[&str]) -> Option<Request> {
    let [method, scheme, host, path] =
        [":method", ":scheme", ":authority", ":path"].map(|name| header(lines, name));
    Some((method?.into(), format!("{}://{}{}", scheme?, host?, path?)))
}

fn curl(text: &str) -> Vec<Request> {
    let command = text.find("curl ").and_then(|start| shlex::split(&text[start..]));
    let words = command.unwrap_or_default();
    let options = curl_options(&words);
    let has = |names: &[&str]| options.iter().any(|(name, _)| names.contains(name));
    let has_body = has(&["d", "F", "json"])
        || options.iter().any(|(name, _)| name.starts_with("data") || name.starts_with("form"));
    let named = options.iter().rfind(|(name, _)| ["X", "request"].contains(name));
    let method = match named {
        Some((_, method)) => method,
        None if has(&["I", "head"]) => "HEAD",
        None if has(&["T", "upload-file"]) => "PUT",
        None if has_body && !has(&["G", "get"]) => "POST",
        None => "GET",
    };
    let is_not_target = |name: &str| {
        ["e", "x", "d", "referer", "proxy", "preproxy", "doh-url"].contains(&name)
            || name.starts_with("data")
    };
    // How often each URL is written, less how often as the value of such an option.
    let mut uses = BTreeMap::new();
    for url in words.iter().filter(|word| is_url(word)) {
        *uses.entry(url.as_str()).or_insert(0) += 1;
    }
    for (_, value) in options.iter().filter(|(name, _)| is_not_target(name)) {
        uses.entry(value).and_modify(|count| *count -= 1);
    }
    let targets = uses.into_iter().filter(|(_, count)| *count > 0);
    targets.map(|(url, _)| (method.into(), url.into())).collect()
}

/// Each option's name, with what would be its value. Short ones may share a word: `-sXPOST`.
fn curl_options(words: &[String]) -> Vec<(&str, &str)> {
    const TAKE_A_VALUE: &str = "AbcCdDeEFHKmoPQrtTuUwxXyYz";
    let mut options = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let next = words.get(index + 1).map_or("", String::as_str);
        if let Some(name) = word.strip_prefix("--") {
            options.push(name.split_once('=').unwrap_or((name, next)));
        } else if let Some(mut letters) = word.strip_prefix('-') {
            while let Some((letter, rest)) = letters.split_at_checked(1) {
                options.push((letter, if rest.is_empty() { next } else { rest }));
                letters = if TAKE_A_VALUE.contains(letter) { "" } else { rest };
            }
        }
    }
    options
}

fn har(value: &Json, requests: &mut Vec<Request>) {
    if let (Some(method), Some(url), Some(_)) =
        (value.text("method"), value.text("url"), value.get("headers"))
    {
        return requests.push((method.into(), url.into()));
    }
    for inner in value.members().iter().map(|(_, member)| member).chain(value.items()) {
        har(inner, requests);
    }
}
