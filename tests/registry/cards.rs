//! Cards, and their digest.

use crate::fixture::{ENDPOINT, card, code};
use agent_trust_lab::registry::Card;

#[test]
fn the_digest_is_sha256_of_the_canonical_form() {
    // From sha256sum, over the fixture's Card with its members sorted and no white space.
    let expected = "6173019378d95b844ab54f50e3463491a3d51764d7d63d5752b6438b6f9e2349";
    assert_eq!(card("a", "1", ENDPOINT).digest(), expected);
}

#[test]
fn a_card_needs_its_members_and_has_a_limit() {
    let valid = card("a", "1", ENDPOINT).json().clone();
    for member in ["agentId", "version", "owner", "protocol"] {
        let mut json = valid.clone();
        json.remove(member);
        assert!(Card::read(json).unwrap_err().message.contains(member));
    }
    let mut large = valid;
    large.set("description", "a".repeat(65_536).into());
    assert_eq!(code(Card::read(large)), "too_large");
}
