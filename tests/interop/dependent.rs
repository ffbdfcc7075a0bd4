//! A program of another crate: prints the decision on each of `TOKENS`, given `KEYS`.

use agent_trust_lab::jose::KeySet;
use agent_trust_lab::receiver::{Facts, Policy};
use std::{env, error::Error};

fn main() -> Result<(), Box<dyn Error>> {
    let keys = KeySet::read(&env::var("KEYS")?)?;
    let policy = Policy::new("https://id.example", "orders");
    for token in env::var("TOKENS")?.split(' ') {
        let refusal = Facts::gather(token, &keys).decide(&policy, 1_800_000_000.0).reason();
        println!("{}", if refusal.is_none() { "accept" } else { "reject" });
    }
    Ok(())
}
