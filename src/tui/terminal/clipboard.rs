//! Copying text, to the desktop's clipboard and through the terminal.

use std::env;
use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::execute;

/// How long the game waits at its end for a copy to be handed over.
const PATIENCE: Duration = Duration::from_millis(500);

/// Where a copy is known to have gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopiedTo {
    Desktop,
    /// Terminals do not say whether they took it, and many do not.
    Terminal,
}

/// Copies on a thread of its own, since a display or a terminal may be slow.
pub struct Clipboard {
    /// None ends the thread.
    copies: Sender<Option<String>>,
    ended: Receiver<()>,
}

impl Clipboard {
    /// `tell` hears of each copy.
    pub fn spawn(tell: impl Fn(CopiedTo) + Send + 'static) -> Self {
        let (copies, wanted) = mpsc::channel::<Option<String>>();
        let (end, ended) = mpsc::channel();
        thread::spawn(move || {
            let mut desktop = None;
            while let Ok(Some(text)) = wanted.recv() {
                let is_copied = copy_to_desktop(&text, &mut desktop);
                // A terminal that takes it as well keeps it after the game has ended.
                let _ = copy_through_terminal(&text);
                tell(if is_copied { CopiedTo::Desktop } else { CopiedTo::Terminal });
            }
            // Under X11 this hands the text over to the desktop's clipboard manager.
            drop(desktop);
            let _ = end.send(());
        });
        Self { copies, ended }
    }

    pub fn copy(&self, text: String) {
        let _ = self.copies.send(Some(text));
    }
}

impl Drop for Clipboard {
    fn drop(&mut self) {
        let _ = self.copies.send(None);
        let _ = self.ended.recv_timeout(PATIENCE);
    }
}

/// Over ssh the desktop here is not the one at which the player sits.
fn copy_to_desktop(text: &str, desktop: &mut Option<arboard::Clipboard>) -> bool {
    if desktop.is_none() && env::var_os("SSH_CONNECTION").is_none() {
        *desktop = arboard::Clipboard::new().ok();
    }
    desktop.as_mut().is_some_and(|desktop| desktop.set_text(text).is_ok())
}

fn copy_through_terminal(text: &str) -> io::Result<()> {
    if env::var_os("TMUX").is_some() && copy_through_tmux(text).unwrap_or(false) {
        return Ok(());
    }
    execute!(io::stdout().lock(), CopyToClipboard::to_clipboard_from(text))
}

/// By default tmux ignores what a program sends to the clipboard, but it passes its own buffers on.
fn copy_through_tmux(text: &str) -> io::Result<bool> {
    let mut tmux = Command::new("tmux")
        .args(["load-buffer", "-w", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let is_sent = tmux.stdin.take().is_some_and(|mut pipe| pipe.write_all(text.as_bytes()).is_ok());
    Ok(tmux.wait()?.success() && is_sent)
}
