//! What Ctrl-C does to a command.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::exit::Exit;
use crate::solver::Cancel;

/// Ctrl-C ends the process at once, until a command has something to save.
pub(super) struct Interrupt {
    is_fatal: Arc<AtomicBool>,
    cancel: Cancel,
}

impl Interrupt {
    pub(super) fn watch() -> io::Result<Self> {
        let (is_fatal, cancel) = (Arc::new(AtomicBool::new(true)), Cancel::new());
        let code = Exit::Interrupted.code().into();
        flag::register_conditional_shutdown(SIGINT, code, Arc::clone(&is_fatal))?;
        flag::register(SIGINT, cancel.flag())?;
        Ok(Self { is_fatal, cancel })
    }

    /// From now on Ctrl-C only raises the flag that this returns.
    pub(super) fn into_cancel(self) -> Cancel {
        self.is_fatal.store(false, Ordering::SeqCst);
        self.cancel
    }
}
