//! Stopping the game as a job of a shell.

use std::io;

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

/// Whether a shell could resume the game. One that can gives each job a process group of its own;
/// under `xterm -e sokoban` the game stays in that of the session's leader.
pub fn can_be_resumed() -> bool {
    getsid(None).is_ok_and(|leader| leader != getpgrp())
}

/// Returns when the job is resumed.
pub fn stop() -> io::Result<()> {
    // The shell prompts only when the whole job has stopped, with any script around the game.
    // The game catches SIGTSTP, and a second signal for it alone could come after the resume.
    Ok(kill_current_process_group(Signal::STOP)?)
}
