//! What all lessons share. Nothing here knows any one of them.

mod annotate;
mod control;
mod detail;
mod exchange;
pub(super) mod gauntlet;
mod lesson;
mod panel;
pub(super) mod records;
pub mod replay;
mod run;
mod sample;
mod session;
mod settings;
pub(super) mod world;

pub use annotate::token_detail;
pub use control::{Choice, Control, ControlKind, Setting};
pub(super) use detail::edits;
pub use detail::{Block, Field};
pub use exchange::{Exchange, Message, Turn};
pub use lesson::{Goal, Guest, Lesson, Outline};
pub(super) use panel::Panel;
pub use run::{Event, Gate, Metrics, Row, Run};
pub use sample::{CardSample, Sample, Specimen};
pub use session::{HostsField, Session};
pub use settings::Settings;
pub use world::NOW;
