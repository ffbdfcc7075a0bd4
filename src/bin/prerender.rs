//! Prints the opening lesson as HTML, for `index.html` to show before any wasm has loaded.

fn main() -> Result<(), String> {
    #[cfg(not(target_arch = "wasm32"))]
    print!("{}", agent_trust_lab::ui::opening_page()?);
    Ok(())
}
