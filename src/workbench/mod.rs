//! What a reader has put on the workbench, and what follows from it. The views only draw this.

mod card;
mod endpoint;
mod fields;
mod take_home;
mod token;
mod verdict;

pub use card::{CardAnswer, CardField, CardForm};
pub use endpoint::{ENDPOINT_SAMPLES, EndpointField, EndpointForm};
pub use fields::Fields;
pub use take_home::{KitStatus, TakeHome};
pub use token::{Folds, Names, Role, TokenField, TokenForm};
pub use verdict::{Answer, Tone, Verdict};
