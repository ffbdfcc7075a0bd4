//! Filling a library's template with a policy.
//!
//! `$name$` is a value. The lines between `@if NAME` and `@end` are kept only when NAME is the
//! kind of place that the JWKS is in (`file`, `url`), or the audience's claim (`aud`, `client_id`).

use super::SafePolicy;
use super::literal::Escapes;
use crate::jose::{Algorithm, KeyKind};
use crate::receiver::Kind;

/// Source text, and how its language spells values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Template {
    pub text: &'static str,
    pub escapes: Escapes,
    /// One entry of the table of algorithms, where `ALG` needs a key of the type or curve `KEY`.
    pub algorithm: &'static str,
}

/// How a token of one kind is told from the others, as `receiver`'s kind check does it.
struct Marks {
    in_words: &'static str,
    media_type: &'static str,
    other_types: &'static [&'static str],
    other_claims: &'static [&'static str],
}

impl Template {
    pub fn fill(self, policy: &SafePolicy, version: &str) -> String {
        let rules = policy.rules();
        let kind = policy.kind();
        let marks = marks(kind);
        // One pass, so that a reader's value is never taken for a placeholder.
        let fill = |piece: &str| match piece {
            "issuers" => self.list(rules.issuer.names()),
            "audiences" => self.list(rules.audience.names()),
            "scopes" => self.list(&rules.scopes),
            "jwks" => self.escapes.literal(policy.place.text()),
            "algorithms" => self.table(policy.algorithms()),
            "leeway" => rules.leeway.to_string(),
            "kind" => self.escapes.literal(kind.name()),
            "kind_in_words" => marks.in_words.into(),
            "media_type" => self.escapes.literal(marks.media_type),
            "other_types" => self.list(marks.other_types),
            "other_claims" => self.list(marks.other_claims),
            "version" => version.into(),
            code => code.into(),
        };
        let place = if policy.place.is_url() { "url" } else { "file" };
        self.keeping(&[place, rules.audience_claim.name()]).split('$').map(fill).collect()
    }

    fn keeping(self, conditions: &[&str]) -> String {
        let (mut kept, mut is_wanted) = (String::new(), true);
        for line in self.text.lines() {
            match line.strip_prefix("@if ") {
                Some(condition) => is_wanted = conditions.contains(&condition),
                None if line == "@end" => is_wanted = true,
                None if is_wanted => kept.extend([line, "\n"]),
                None => {}
            }
        }
        kept
    }

    fn list(self, texts: &[impl AsRef<str>]) -> String {
        texts.iter().map(|text| self.escapes.literal(text.as_ref())).collect::<Vec<_>>().join(", ")
    }

    fn table(self, algorithms: &[Algorithm]) -> String {
        let entry = |algorithm: &Algorithm| {
            let key = match algorithm.key_kind() {
                KeyKind::Secret => "oct",
                public => public.name(),
            };
            self.algorithm.replace("ALG", algorithm.name()).replace("KEY", key)
        };
        algorithms.iter().map(entry).collect::<Vec<_>>().join(", ")
    }
}

fn marks(kind: Kind) -> Marks {
    match kind {
        Kind::Access => Marks {
            in_words: "an access token",
            media_type: "at+jwt",
            other_types: &["id", "refresh", "offline", "logout"],
            other_claims: &["at_hash", "c_hash", "events"],
        },
        Kind::Id => Marks {
            in_words: "an ID token",
            media_type: "id_token+jwt",
            other_types: &["bearer", "dpop", "refresh", "offline", "logout"],
            other_claims: &["events"],
        },
    }
}
