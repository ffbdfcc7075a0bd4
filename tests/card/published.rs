//! Cards as their authors published them.

use crate::fixture::*;
use agent_trust_lab::card::Severity::Error;

/// Each Card's errors, without indexes and repeats, and which of Python, JavaScript and Go can use it.
const CARDS: [(&str, &str, [bool; 3]); 11] = [
    ("andru-intelligence", "", [false; 3]),
    ("clawstarter", "missing_member skills[].tags", [true, false, false]),
    ("cliff-the-surveyor", "", [false; 3]),
    ("cloud-latitude-labs", "", [false; 3]),
    ("gloria", "", [false; 3]),
    ("nexara-sovereign-auditor", "", [false; 3]),
    ("policycheck", "", [false; 3]),
    ("sample-air_ticketing_agent", "missing_member protocolVersion", [true, false, false]),
    ("sample-currency_agent", "", [true, false, false]),
    ("sample-orchestrator_agent", "missing_member protocolVersion", [true, false, false]),
    (
        "vap-e",
        "missing_member supportedInterfaces[].protocolVersion, mixed_versions security",
        [false, true, false],
    ),
];

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn each_has_its_own_faults_and_a_repair_that_needs_no_second() {
    for (name, errors, usable) in CARDS {
        let report = check(
            &std::fs::read_to_string(format!("../shared/vectors/cards/{name}.json")).unwrap(),
        );
        let all = found(&report, Error).replace(|c: char| c.is_ascii_digit(), "");
        let mut kinds: Vec<_> = all.split(", ").collect();
        kinds.dedup();
        assert_eq!(
            (&*kinds.join(", "), report.sdks.map(|sdk| sdk.usable)),
            (errors, usable.map(Some)),
            "{name}"
        );

        let repair = report.repair.unwrap();
        let again = check(&repair.card.to_string());
        assert!(again.is_valid() || !repair.decisions.is_empty(), "{name}");
        assert_eq!(again.repair.unwrap().card, repair.card, "{name}");
    }
}
