//! What a reader takes home: a policy as a guard or as library code, and a kit that tests their own agent.
//!
//! ```
//! use agent_trust_lab::export::{Library, SafePolicy};
//! use agent_trust_lab::jose::Algorithm;
//!
//! let safe = |leeway| {
//!     SafePolicy::new("https://id.example", "payments", &[Algorithm::ES256], leeway, "jwks.json")
//! };
//! assert!(safe(120).is_err());
//! let java = Library::ALL[0].code(&safe(30).unwrap()).unwrap();
//! assert!(java.contains("setMaxClockSkew(30)"));
//! ```

mod arguments;
mod differences;
mod guard;
mod kit;
mod library;
mod literal;
mod names;
mod offer;
mod place;
mod policy;
mod table;
mod target;
mod template;

pub use arguments::{export_guard, export_policy};
pub use guard::{Sdk, SourceFile};
pub use kit::{
    Case, Flaw, KeyMaker, Kit, KitMaker, KitSettings, Mark, MintedCase, STRANGER_JKU, TestKeys,
};
pub use kit::{test_keys, test_kit};
pub use library::Library;
pub use offer::{Advice, Bench, KeyFile, Offer};
pub use policy::{Review, SafePolicy};
pub use table::{LibraryRow, TABLE_LEEWAY, library_table};
pub use target::{Listing, Target};
