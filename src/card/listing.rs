//! A Card laid out in lines, with each finding at its own.

use super::finding::Finding;
use super::path::{Path, Step};
use crate::json::Json;

/// A longer stretch without findings is cut down to its ends.
const LONGEST_STRETCH: usize = 120;
const END_LINES: usize = 4;

/// A stretch of a Card, the line after it, and the findings at that line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpt {
    /// Lines with no findings.
    pub before: String,
    /// The line, or nothing for findings on the whole Card and after the last finding.
    pub line: String,
    /// The gravest first.
    pub findings: Vec<Finding>,
}

/// The findings on the whole Card, and then the Card itself.
pub(super) fn excerpts(card: Option<&Json>, findings: &[Finding]) -> Vec<Excerpt> {
    let line_of = |finding: &Finding| {
        card.filter(|_| !finding.path.0.is_empty()).map(|card| line_of(card, &finding.path))
    };
    let mut placed: Vec<_> =
        findings.iter().enumerate().map(|(index, one)| (line_of(one), index)).collect();
    placed.sort_unstable();
    let text = card.map(Json::pretty).unwrap_or_default();
    let lines: Vec<&str> = text.lines().collect();
    let (mut excerpts, mut next) = (Vec::new(), 0);
    for together in placed.chunk_by(|one, other| one.0 == other.0) {
        let findings = together.iter().map(|(_, index)| findings[*index].clone()).collect();
        excerpts.push(match together[0].0 {
            None => Excerpt { findings, ..Excerpt::default() },
            Some(at) => {
                let before = stretch(&lines[std::mem::replace(&mut next, at + 1)..at]);
                Excerpt { before, line: lines[at].into(), findings }
            }
        });
    }
    excerpts.extend(
        (next < lines.len())
            .then(|| Excerpt { before: stretch(&lines[next..]), ..Excerpt::default() }),
    );
    excerpts
}

fn stretch(lines: &[&str]) -> String {
    if lines.len() <= LONGEST_STRETCH {
        return lines.join("\n");
    }
    let (start, end) = (&lines[..END_LINES], &lines[lines.len() - END_LINES..]);
    format!(
        "{}\n… {} lines with no findings …\n{}",
        start.join("\n"),
        lines.len() - 2 * END_LINES,
        end.join("\n")
    )
}

/// The line of the indented Card where `path` starts, or else the nearest place around it does.
fn line_of(card: &Json, path: &Path) -> usize {
    let (mut line, mut value) = (0, card);
    for step in &path.0 {
        let place = match step {
            Step::Member(name) => value.members().iter().position(|(key, _)| key == name),
            Step::Item(index) => Some(*index).filter(|index| *index < value.items().len()),
        };
        let Some((place, inner)) = place.and_then(|place| Some((place, inside(value).nth(place)?)))
        else {
            break;
        };
        line += 1 + inside(value).take(place).map(height).sum::<usize>();
        value = inner;
    }
    line
}

fn inside(value: &Json) -> impl Iterator<Item = &Json> {
    value.members().iter().map(|(_, member)| member).chain(value.items())
}

fn height(value: &Json) -> usize {
    match inside(value).map(height).sum() {
        0 => 1,
        lines => lines + 2,
    }
}
