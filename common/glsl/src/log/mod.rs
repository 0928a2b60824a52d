//! What the driver answers when it refuses a shader.

pub(crate) mod diagnostic;
pub(crate) mod link_log;
pub(crate) mod refusal;
