//! An article's contents list.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

/// An article ends with `<!-- then: A | B -->`, which names the sections that the page draws
/// after the prose.
pub fn later_sections<'a>(event: &'a Event) -> Option<impl Iterator<Item = &'a str>> {
    let Event::Html(comment) = event else { return None };
    let titles = comment.trim().strip_prefix("<!-- then:")?.strip_suffix("-->")?;
    Some(titles.split('|').map(str::trim))
}

/// A button for each section. They are not links, because the URL's fragment holds the policy:
/// `src/js/element/contents.js` scrolls to the heading that has the button's text.
pub fn list(article: &[Event]) -> Vec<Event<'static>> {
    let mut list = vec![Event::Html(
        r#"<div class="contents" role="group" aria-label="Contents"><p class="caption">Contents</p><ol>"#.into(),
    )];
    for title in titles(article) {
        list.push(Event::Html(r#"<li><button type="button" data-contents>"#.into()));
        list.push(Event::Text(title.into()));
        list.push(Event::Html("</button></li>".into()));
    }
    list.push(Event::Html("</ol></div>".into()));
    list
}

fn titles(article: &[Event]) -> Vec<String> {
    let (mut titles, mut heading) = (Vec::new(), None);
    for event in article {
        match (event, &mut heading) {
            (Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }), _) => {
                heading = Some(String::new());
            }
            (Event::Text(text) | Event::Code(text), Some(title)) => title.push_str(text),
            (Event::End(TagEnd::Heading(_)), _) => titles.extend(heading.take()),
            _ => titles.extend(later_sections(event).into_iter().flatten().map(String::from)),
        }
    }
    titles
}
