//! The kit on a desktop: the worker process, in which a student's shader is parsed, drawn and examined and which can be
//! stopped, and the watching of files.

mod memory;
mod process;
mod protocol;
mod serve;
mod server;
mod watch;

pub use memory::{keep_freed_memory, return_freed_memory};
pub use process::{Cancel, Launch, Tuning, Worker};
pub use serve::serve_if_worker;
pub use watch::SaveWatcher;
