//! Takes the terminal over, and gives it back as it was however the game ends.
//!
//! Frames are painted and written on a thread of their own. It takes only the newest, so on a slow
//! link frames are dropped and keys never wait.

use std::io::{self, Write};
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{env, panic, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode,
    enable_raw_mode, window_size,
};
use crossterm::{cursor, execute};
use ratatui::layout::Size;

use super::answers::{Answers, QUESTIONS, is_multiplexed};
use super::display::{Display, Frame};
use super::graphics::{DELETE_ALL_KITTY, Protocol};
use crate::store::Pixels;
use crate::tui::look::CellSize;

/// Panics of background threads, held back until they can be read.
static UNREAD_PANICS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// It is held while a frame is written, so that the terminal is never given back in the middle of one.
static SCREEN: Mutex<Screen> = Mutex::new(Screen { turn: 0, is_ours: false, has_kitty: false });

struct Screen {
    /// How often the game has taken the terminal over. A frame counts on what its turn has drawn.
    turn: u64,
    is_ours: bool,
    has_kitty: bool,
}

/// What waits for the thread that writes.
#[derive(Default)]
struct Pending {
    frame: Option<Frame>,
    is_whole: bool,
    protocol: Option<Protocol>,
}

/// The terminal in raw mode, on the alternate screen. Dropping it restores all.
pub struct Terminal {
    pending: Arc<Mutex<Pending>>,
    wake: SyncSender<()>,
    mouse: bool,
    pixels: Pixels,
    /// Where pictures are shown: the size of a cell, and what the system then made of it.
    cell: Option<(CellSize, Option<CellSize>)>,
    /// The terminal was reclaimed after a stop, and the signal that ended it is yet to be heard.
    is_resume_due: bool,
}

impl Terminal {
    /// Without `mouse`, the terminal keeps its own way of selecting text.
    pub fn open(mouse: bool, pixels: Pixels) -> io::Result<Self> {
        let (wake, woken) = mpsc::sync_channel(1);
        let pending = Arc::<Mutex<Pending>>::default();
        let mut writer = Writer { pending: pending.clone(), display: Display::new(None), turn: 0 };
        thread::spawn(move || woken.iter().try_for_each(|()| writer.write()));

        let is_off = pixels == Pixels::Auto && is_multiplexed(variable);
        let pixels = if is_off { Pixels::Off } else { pixels };
        let mut terminal = Self { pending, wake, mouse, pixels, cell: None, is_resume_due: false };
        restore_on_panic();
        take_over(mouse)?;
        terminal.hear(&Answers::default());
        if terminal.is_asked() {
            execute!(io::stdout(), Print(QUESTIONS))?;
        }
        Ok(terminal)
    }

    /// Whether it was asked about pictures. The Windows console would answer in keys.
    pub fn is_asked(&self) -> bool {
        cfg!(unix) && self.pixels != Pixels::Off
    }

    /// Chooses how to draw boards from now on.
    pub(in crate::tui) fn hear(&mut self, answers: &Answers) {
        let measured = measured_cell();
        let cell = answers.cell.or(measured);
        let protocol = answers.protocol(self.pixels, cell, variable);
        self.cell = protocol.map(|_| (cell.unwrap_or(CellSize::USUAL), measured));
        lock(&self.pending).protocol = protocol;
    }

    /// The size of the window.
    pub fn size(&self) -> io::Result<Size> {
        crossterm::terminal::size().map(Size::from)
    }

    /// The size of a cell, if the terminal shows pictures. Only the system tells of a new font.
    pub fn cell(&self) -> Option<CellSize> {
        let (first, measured) = self.cell?;
        Some(measured_cell().filter(|&now| Some(now) != measured).unwrap_or(first))
    }

    /// Shows `frame` as soon as the terminal is ready, unless a newer one has come by then.
    pub fn draw(&self, frame: Frame) -> io::Result<()> {
        lock(&self.pending).frame = Some(frame);
        match self.wake.try_send(()) {
            Err(TrySendError::Disconnected(())) => Err(io::ErrorKind::BrokenPipe.into()),
            Ok(()) | Err(TrySendError::Full(())) => Ok(()),
        }
    }

    /// Has the next frame drawn whole. A terminal rearranges its screen when it is resized.
    pub fn forget_screen(&self) {
        let mut pending = lock(&self.pending);
        pending.frame = None;
        pending.is_whole = true;
    }

    /// Hands the terminal to the shell, and returns when the shell hands it back. With no shell,
    /// the game goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        #[cfg(unix)]
        if job::can_be_resumed() {
            restore();
            job::stop()?;
            self.is_resume_due = true;
        }
        self.reclaim()
    }

    /// Reclaims the terminal after a stop, unless [`Self::suspend`] has. Doing it twice would leave
    /// raw mode for a moment while the game is on show, and a Ctrl-C would then be a signal.
    pub fn resume(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.is_resume_due) { Ok(()) } else { self.reclaim() }
    }

    /// Sets the terminal up again after others have used it.
    fn reclaim(&mut self) -> io::Result<()> {
        // crossterm skips enabling what it believes to be enabled.
        disable_raw_mode()?;
        take_over(self.mouse)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
        for message in lock(&UNREAD_PANICS).drain(..) {
            let _ = writeln!(io::stderr(), "{message}");
        }
    }
}

struct Writer {
    pending: Arc<Mutex<Pending>>,
    display: Display,
    /// That of the last frame.
    turn: u64,
}

impl Writer {
    fn write(&mut self) -> io::Result<()> {
        let mut screen = lock(&SCREEN);
        let mut pending = lock(&self.pending);
        let Some(frame) = pending.frame.take().filter(|_| screen.is_ours) else { return Ok(()) };
        if std::mem::take(&mut pending.is_whole) || self.turn != screen.turn {
            self.display.forget(pending.protocol);
            self.turn = screen.turn;
            screen.has_kitty = pending.protocol == Some(Protocol::Kitty);
        }
        drop(pending);
        let bytes = self.display.show(frame)?;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The size of a cell, by the size of the window in pixels.
fn measured_cell() -> Option<CellSize> {
    let size = window_size().ok()?;
    let width = size.width.checked_div(size.columns)?;
    CellSize::new(width.into(), size.height.checked_div(size.rows)?.into())
}

fn take_over(mouse: bool) -> io::Result<()> {
    let mut screen = lock(&SCREEN);
    enable_raw_mode()?;
    screen.turn += 1;
    screen.is_ours = true;
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    if mouse {
        execute!(io::stdout(), EnableMouseCapture)?;
        // That asks for every motion too. Go back to reports of buttons and drags.
        #[cfg(unix)]
        execute!(io::stdout(), Print("\x1b[?1003l\x1b[?1002h"))?;
    }
    // Old Windows consoles lack it, and the game works without.
    let _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Tries every step, since the terminal may be gone and there is nobody to tell.
fn restore() {
    let mut screen = lock(&SCREEN);
    if !std::mem::take(&mut screen.is_ours) {
        return;
    }
    let mut out = io::stdout();
    if screen.has_kitty {
        let _ = execute!(out, Print(DELETE_ALL_KITTY));
    }
    // Some terminals keep the sixels of a screen that is merely left.
    let _ = execute!(out, ResetColor, Clear(ClearType::All));
    let _ = execute!(out, DisableBracketedPaste);
    let _ = execute!(out, DisableMouseCapture);
    let _ = execute!(out, LeaveAlternateScreen, cursor::Show);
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
            lock(&UNREAD_PANICS).push(format!("a background thread {panic}"));
        }
    }));
}

/// Stopping the game as a job of a shell.
#[cfg(unix)]
mod job {
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};

    /// Whether a shell could resume the game. One that can gives each job a process group of its
    /// own; under `xterm -e sokoban` the game stays in that of the session's leader.
    pub fn can_be_resumed() -> bool {
        getsid(None).is_ok_and(|leader| leader != getpgrp())
    }

    /// Returns when the job is resumed.
    pub fn stop() -> std::io::Result<()> {
        // The shell prompts only when the whole job has stopped, with any script around the game.
        // The game catches SIGTSTP, and a second signal for it alone could come after the resume.
        Ok(kill_current_process_group(Signal::STOP)?)
    }
}
