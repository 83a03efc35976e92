//! Stopping the game as a job of a shell.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use rustix::process::{Signal, getpgrp, getpid, getsid, kill_current_process_group, kill_process};

/// The game has sent SIGTSTP to its job, and has yet to catch its own share.
static IS_ECHO_DUE: AtomicBool = AtomicBool::new(false);

/// Whether a shell could resume the game. One that can gives each job a process group of its own;
/// under `xterm -e sokoban` the game stays in that of the session's leader.
pub fn can_be_resumed() -> bool {
    getsid(None).is_ok_and(|leader| leader != getpgrp())
}

/// Returns when the job is resumed.
pub fn stop() -> io::Result<()> {
    // The shell prompts only when the whole job has stopped, with any script around the game.
    IS_ECHO_DUE.store(true, Ordering::SeqCst);
    kill_current_process_group(Signal::TSTP)?;
    // The game itself catches that signal, so it needs the one that nothing can catch.
    Ok(kill_process(getpid(), Signal::STOP)?)
}

/// Whether a SIGTSTP that was just caught is the one that [`stop`] sent.
pub fn is_echo() -> bool {
    IS_ECHO_DUE.swap(false, Ordering::SeqCst)
}
