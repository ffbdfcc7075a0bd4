//! Cargo's build script: turns each `src/lessons/<lesson>/article.md` into `<lesson>.html`,
//! and lets tests of the public vectors be reported as skipped where that folder is absent.

#[path = "articles/contents.rs"]
mod contents;
#[path = "articles/syntax.rs"]
mod syntax;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream, html};
use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/lessons");
    println!("cargo::rustc-check-cfg=cfg(shared_vectors)");
    if fs::exists("../shared/vectors")? {
        println!("cargo::rustc-cfg=shared_vectors");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for entry in fs::read_dir("src/lessons")? {
        let folder = entry?;
        let source = folder.path().join("article.md");
        if source.exists() {
            let article = to_html(&fs::read_to_string(source)?)?;
            fs::write(out.join(folder.file_name()).with_extension("html"), article)?;
        }
    }
    Ok(())
}

/// The contents list goes after the article's first rule, where its prose begins.
fn to_html(markdown: &str) -> Result<String, Box<dyn Error>> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
    let source: Vec<Event> = TextMergeStream::new(Parser::new_ext(markdown, options)).collect();
    let mut contents = contents::list(&source);
    let mut events = Vec::new();
    for event in source {
        match (events.last(), &event) {
            (
                Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))),
                Event::Text(code),
            ) if **language == *"json" => {
                events.extend(syntax::json(code)?);
            }
            (_, Event::Rule) => {
                events.push(event);
                events.append(&mut contents);
            }
            _ if contents::later_sections(&event).is_some() => {}
            _ => events.push(event),
        }
    }
    let mut article = String::new();
    html::push_html(&mut article, events.into_iter());
    Ok(article)
}
