//! Keeps glibc's allocator within the limits on memory and address space.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, getrlimit};

/// A variable of the environment, and its value.
type Setting = (&'static str, u64);

/// Short of `unsafe`, only the environment can tune the allocator, and glibc reads it as the
/// program starts. So the program starts again, unless all that it needs is set.
pub fn restart_if_cramped() {
    let needed = [few_arenas(), prompt_release()].into_iter().flatten();
    let unset: Vec<Setting> = needed.filter(|(name, _)| env::var_os(name).is_none()).collect();
    if !unset.is_empty()
        && let Ok(program) = env::current_exe()
    {
        let (mut command, mut arguments) = (Command::new(program), env::args_os());
        command.arg0(arguments.next().unwrap_or_default()).args(arguments);
        // It returns only if it fails, and most commands do well enough without.
        let _ = command.envs(unset.iter().map(|(name, value)| (name, value.to_string()))).exec();
    }
}

/// glibc reserves 64 MiB for each thread that allocates, so under `ulimit -v` the solver's threads
/// would leave nothing for its tables. This allows an arena a GiB.
fn few_arenas() -> Option<Setting> {
    getrlimit(Resource::As).current.map(|bytes| ("MALLOC_ARENA_MAX", (bytes >> 30).clamp(1, 64)))
}

/// glibc keeps a freed table for the thread that had it, while another strategy leases the same
/// bytes anew. With a fixed threshold, each large block goes back to the system as it is freed.
fn prompt_release() -> Option<Setting> {
    let is_limited = env::args_os().any(|it| it.as_encoded_bytes().starts_with(b"--memory-limit"));
    is_limited.then_some(("MALLOC_MMAP_THRESHOLD_", 128 << 10))
}
