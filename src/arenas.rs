//! Keeps glibc's allocator within a limit on address space.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rustix::process::{Resource, getrlimit};

const MOST_ARENAS: &str = "MALLOC_ARENA_MAX";

/// glibc reserves 64 MiB for each thread that allocates, so under `ulimit -v` the solver's threads
/// would leave nothing for its tables. Short of `unsafe`, only the environment can forbid that,
/// and glibc reads it as the program starts. So the program starts again, with an arena a GiB.
pub fn restart_if_cramped() {
    if let (Some(bytes), None) = (getrlimit(Resource::As).current, env::var_os(MOST_ARENAS))
        && let Ok(program) = env::current_exe()
    {
        let (mut command, mut arguments) = (Command::new(program), env::args_os());
        command.arg0(arguments.next().unwrap_or_default()).args(arguments);
        // It returns only if it fails, and most commands do well enough without.
        let _ = command.env(MOST_ARENAS, (bytes >> 30).clamp(1, 64).to_string()).exec();
    }
}
