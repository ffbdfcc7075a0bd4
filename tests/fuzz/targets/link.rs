//! A link's policy: any text gives settings, whose own link gives the same settings back.
#![no_main]

use agent_trust_lab::lessons::{Lesson, Settings, call, publication, tokens};
use agent_trust_lab::registry::parse_url;

thread_local! {
    static LESSONS: [Box<dyn Lesson>; 3] = [
        Box::new(tokens::Tokens::built_in().unwrap()),
        Box::new(publication::Publication::new(parse_url)),
        Box::new(call::Call::new(parse_url).unwrap()),
    ];
}

libfuzzer_sys::fuzz_target!(|query: &str| {
    LESSONS.with(|lessons| {
        for lesson in lessons {
            let controls = &lesson.outline().controls;
            let (settings, _) = Settings::from_query(controls, query);
            let again = Settings::from_query(controls, &settings.to_query());
            assert_eq!(again, (settings, Vec::new()));
        }
    });
});
