//! A policy as library code, and the test kit.
