//! Takes the terminal over, and gives it back as it was however the game ends.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::{env, panic, thread};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::ResetColor;
use crossterm::terminal::{
    BeginSynchronizedUpdate, EndSynchronizedUpdate, EnterAlternateScreen, LeaveAlternateScreen,
    disable_raw_mode, enable_raw_mode,
};
use crossterm::{cursor, execute, queue};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

/// Enough for a whole frame to reach the terminal in one write.
const FRAME_BYTES: usize = 256 << 10;

/// Panics of background threads, held back until they can be read.
static UNREAD_PANICS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The terminal in raw mode, on the alternate screen. Dropping it restores all.
pub struct Terminal {
    /// Never dropped: ratatui's drop prints when it fails, which panics after a hang-up.
    inner: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
    /// The terminal was reclaimed after a stop, and the signal that ended it is yet to be heard.
    is_resume_due: bool,
}

impl Terminal {
    /// Without `mouse`, the terminal keeps its own way of selecting text.
    pub fn open(mouse: bool) -> io::Result<Self> {
        let backend = CrosstermBackend::new(BufWriter::with_capacity(FRAME_BYTES, io::stdout()));
        let inner = ManuallyDrop::new(ratatui::Terminal::new(backend)?);
        let terminal = Self { inner, mouse, is_resume_due: false };
        restore_on_panic();
        take_over(mouse)?;
        Ok(terminal)
    }

    /// The size of the window.
    pub fn size(&self) -> io::Result<Size> {
        self.inner.size()
    }

    /// Shows what `view` draws, all at once.
    pub fn draw(&mut self, view: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        queue!(self.inner.backend_mut(), BeginSynchronizedUpdate)?;
        self.inner.draw(|frame| view(frame.buffer_mut()))?;
        execute!(self.inner.backend_mut(), EndSynchronizedUpdate)
    }

    /// Offers `text` to the clipboard. Terminals do not say whether they took it.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        if env::var_os("TMUX").is_some() && copy_through_tmux(text).unwrap_or(false) {
            return Ok(());
        }
        execute!(self.inner.backend_mut(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Hands the terminal to the shell, and returns when the shell hands it back. With no shell,
    /// the game goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if super::job::can_be_resumed() {
            restore();
            super::job::stop()?;
            self.is_resume_due = true;
        }
        self.reclaim()
    }

    /// Reclaims the terminal after a stop, unless [`Self::suspend`] has. Doing it twice would leave
    /// raw mode for a moment while the game is on show, and a Ctrl-C would then be a signal.
    pub fn resume(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_resume_due) { Ok(()) } else { self.reclaim() }
    }

    /// Sets the terminal up again after others have used it. The next frame is drawn whole.
    fn reclaim(&mut self) -> io::Result<()> {
        // crossterm skips enabling what it believes to be enabled.
        disable_raw_mode()?;
        take_over(self.mouse)?;
        // `clear` would ask for the cursor's position, and the input thread would eat the answer.
        let size = self.size()?;
        self.inner.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // While unwinding, the hook has restored already, and its message must stay in view.
        if !thread::panicking() {
            restore();
        }
        for message in UNREAD_PANICS.lock().unwrap_or_else(PoisonError::into_inner).drain(..) {
            let _ = writeln!(io::stderr(), "{message}");
        }
    }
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

fn take_over(mouse: bool) -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    if mouse {
        execute!(io::stdout(), EnableMouseCapture)?;
        // That asks for every motion too. Go back to reports of buttons and drags.
        #[cfg(unix)]
        execute!(io::stdout(), crossterm::style::Print("\x1b[?1003l\x1b[?1002h"))?;
    }
    // Old Windows consoles lack it, and the game works without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Tries every step, since the terminal may be gone and there is nobody to tell.
fn restore() {
    let mut out = io::stdout();
    let _ = execute!(out, EndSynchronizedUpdate);
    let _ = execute!(out, DisableBracketedPaste);
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, ResetColor, LeaveAlternateScreen, cursor::Show);
    let _ = disable_raw_mode();
}

/// The hook serves every thread, but only a panic of this one ends the game.
fn restore_on_panic() {
    let game = thread::current().id();
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == game {
            restore();
            print(panic);
        } else {
            let mut unread = UNREAD_PANICS.lock().unwrap_or_else(PoisonError::into_inner);
            unread.push(format!("a background thread {panic}"));
        }
    }));
}
