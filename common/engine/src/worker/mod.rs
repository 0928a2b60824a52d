//! The child process in which a student's shader is parsed, drawn and examined, and which can be stopped.

mod memory;
mod process;
mod protocol;
mod serve;
mod server;

pub use memory::{keep_freed_memory, return_freed_memory};
pub use process::{Cancel, Failure, Launch, Tuning, Worker};
pub use protocol::{Drawn, Job, Output};
pub use serve::serve_if_worker;
