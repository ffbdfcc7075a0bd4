//! What a receiver decides.
