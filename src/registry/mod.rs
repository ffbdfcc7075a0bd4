//! Providers, endpoint bindings, challenges, releases and the ledger.
