//! The wasm module. Its exports are the library's; a binary is what gets link-time optimisation.

use agent_trust_lab as _;

fn main() {}
