//! What bytes prove.
