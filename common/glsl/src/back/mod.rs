//! What the driver is given.

pub(crate) mod adapt;
pub(crate) mod dialect;
pub(crate) mod mark;
pub(crate) mod overloads;
pub(crate) mod rewriting;
pub(crate) mod translation;
pub(crate) mod zeroes;
