//! The pieces that sentences share.

/// Someone else's text inside a sentence: quoted, escaped, and cut when long.
pub fn quoted(text: &str) -> String {
    shortened(&serde_json::to_string(text).unwrap_or_default())
}

/// Text cut to a length that fits in a sentence.
pub fn shortened(text: &str) -> String {
    match text.char_indices().nth(200) {
        Some((cut, _)) => format!("{}…", text.split_at(cut).0),
        None => text.to_owned(),
    }
}

/// `a, b and c`, with `last` as the final joining word.
pub fn listed(items: &[impl AsRef<str>], last: &str) -> String {
    match items.iter().map(AsRef::as_ref).collect::<Vec<_>>().split_last() {
        Some((end, [])) => (*end).to_owned(),
        Some((end, start)) => format!("{} {last} {end}", start.join(", ")),
        None => String::new(),
    }
}

/// [`listed`] for someone else's texts: each is [`quoted`], and a long list is cut.
pub fn quoted_list(items: &[impl AsRef<str>], last: &str) -> String {
    const MOST_LISTED: usize = 20;
    let mut shown: Vec<String> =
        items.iter().take(MOST_LISTED).map(|item| quoted(item.as_ref())).collect();
    if let more @ 1.. = items.len().saturating_sub(MOST_LISTED) {
        shown.push(format!("{more} more"));
    }
    listed(&shown, last)
}

/// A number with up to three decimals, and none that it does not need.
pub fn decimal(number: f64) -> String {
    let thousandths = (number.abs() * 1000.0).round() as u64;
    let sign = if number < 0.0 && thousandths > 0 { "-" } else { "" };
    let digits = format!("{sign}{}.{:03}", thousandths / 1000, thousandths % 1000);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `no errors`, `1 error` or `2 errors`.
pub fn counted(count: usize, noun: &str) -> String {
    match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    }
}
