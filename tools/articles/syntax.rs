//! Syntax colours for an article's code, as classes that `style/reading.css` colours.

use jsonc_parser::{Scanner, ScannerOptions, errors::ParseError, tokens::Token};
use pulldown_cmark::Event;

/// `code` with a span around each member name, string and other value.
pub fn json(code: &str) -> Result<Vec<Event<'static>>, ParseError> {
    let text = |part: &str| Event::Text(part.to_owned().into());
    let mut scanner = Scanner::new(code, &ScannerOptions::default());
    let (mut events, mut written) = (Vec::new(), 0);
    while let Some(token) = scanner.scan()? {
        let (start, end) = (scanner.token_start(), scanner.token_end());
        let class = match token {
            Token::String(_) if code[end..].trim_start().starts_with(':') => "json-name",
            Token::String(_) => "json-string",
            Token::Number(_) | Token::Boolean(_) | Token::Null => "json-literal",
            _ => continue,
        };
        events.extend([
            text(&code[written..start]),
            Event::InlineHtml(format!(r#"<span class="{class}">"#).into()),
            text(&code[start..end]),
            Event::InlineHtml("</span>".into()),
        ]);
        written = end;
    }
    events.push(text(&code[written..]));
    Ok(events)
}
