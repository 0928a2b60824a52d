//! Notices saves.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use notify::{PollWatcher, RecursiveMode, Watcher};

const POLL: Duration = Duration::from_millis(100);
/// An editor may have emptied or moved a file, and be about to write it.
const SETTLING: Duration = Duration::from_millis(25);

/// Polls the files' contents, which also works where editors save by rename, where a mount sends
/// no events, and where two saves fall within one tick of its clock. It stops when it is dropped.
pub struct SaveWatcher(PollWatcher);

impl SaveWatcher {
    pub fn new(on_save: impl Fn() + Send + 'static) -> Result<Self> {
        let on_change = move |_| {
            std::thread::sleep(SETTLING);
            on_save();
        };
        let config = notify::Config::default().with_poll_interval(POLL).with_compare_contents(true);
        Ok(Self(PollWatcher::new(on_change, config)?))
    }

    /// A file, or the files of a folder.
    pub fn watch(&mut self, path: &Path) -> Result<()> {
        Ok(self.0.watch(path, RecursiveMode::NonRecursive)?)
    }
}
