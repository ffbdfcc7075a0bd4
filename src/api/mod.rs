//! The JavaScript exports. A split build has only the element's.

#[cfg(not(feature = "split"))]
mod calls;
mod element;
#[cfg(not(feature = "split"))]
mod probe;
