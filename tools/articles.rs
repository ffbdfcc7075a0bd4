//! Cargo's build script: turns each `src/lessons/<lesson>/article.md` into `<lesson>.html`,
//! and lets tests of the public vectors be reported as skipped where that folder is absent.

use pulldown_cmark::{Options, Parser, html};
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
            let markdown = fs::read_to_string(source)?;
            let options = Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION;
            let mut article = String::new();
            html::push_html(&mut article, Parser::new_ext(&markdown, options));
            fs::write(out.join(folder.file_name()).with_extension("html"), article)?;
        }
    }
    Ok(())
}
