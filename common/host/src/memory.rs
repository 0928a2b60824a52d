//! How much memory a process keeps, and how much a shader may take.
#![allow(unsafe_code)]

const BYTES_FOR_A_SHADER: u64 = 1 << 30;

/// Lets a shader take 1 GiB beyond what the driver and the exercise's data have taken. It holds on Linux only.
pub(super) struct MemoryLimit {
    bytes: u64,
}

impl MemoryLimit {
    /// Call this once the driver has started: what that takes grows with the core count.
    pub(super) fn start() -> Self {
        let bytes: u64 = bytes_in_use() + BYTES_FOR_A_SHADER;
        set_limit(Some(bytes));
        Self { bytes }
    }

    /// Runs `load` with no limit, and then allows for what it has kept. A large texture is no fault of a shader's.
    pub(super) fn exempt<T>(&mut self, load: impl FnOnce() -> T) -> T {
        let before: u64 = bytes_in_use();
        set_limit(None);
        let loaded: T = load();
        self.bytes += bytes_in_use().saturating_sub(before);
        set_limit(Some(self.bytes));
        loaded
    }
}

/// Call this before handling many pictures: glibc otherwise hands each one's memory back to the system, and
/// faults it in again.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_TRIM_THRESHOLD, 256 << 20), (libc::M_MMAP_THRESHOLD, 32 << 20)] {
        // SAFETY: the call takes no pointer, and both settings only steer where later blocks come from.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

/// Call this after the last picture. Threads keep what they freed, and other threads cannot use it.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: the call takes no pointer, and touches only blocks that are free.
        unsafe { libc::malloc_trim(0) };
    }
}

fn bytes_in_use() -> u64 {
    let status: String = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let field = status.lines().find_map(|line| line.strip_prefix("VmData:")?.trim().strip_suffix(" kB"));
    field.and_then(|kib| kib.parse::<u64>().ok()).unwrap_or(0) * 1024
}

#[cfg(target_os = "linux")]
fn set_limit(bytes: Option<u64>) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: each call is given a struct that outlives it.
    unsafe {
        // A shader that crashes the driver leaves no core file.
        libc::setrlimit(libc::RLIMIT_CORE, &limit);
        if libc::getrlimit(libc::RLIMIT_DATA, &mut limit) == 0 {
            limit.rlim_cur = bytes.map_or(libc::RLIM_INFINITY, |bytes| bytes as libc::rlim_t).min(limit.rlim_max);
            libc::setrlimit(libc::RLIMIT_DATA, &limit);
        }
    }
}

#[cfg(not(target_os = "linux"))]
fn set_limit(_: Option<u64>) {}
