//! Prints the opening page.

fn main() {}
