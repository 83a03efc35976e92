//! The one loop: wait for input, update the app, run the effects, draw.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::app::{App, Message};
use super::context::Effect;
use super::terminal::inputs::Input;
use super::terminal::{Clipboard, FIRST_FRAME_WAIT, Terminal};
use crate::session::{Clock, Workers};

/// In a flood of input, a frame is still drawn this often.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// The app, and everything with which effects reach the world.
pub struct Runtime {
    pub clipboard: Clipboard,
    // Dropped before the app, so that the terminal is back before the store waits for the disk.
    pub terminal: Terminal,
    pub app: App,
    pub workers: Workers,
}

/// `Break` carries the exit code.
type Outcome = io::Result<ControlFlow<u8>>;

impl Runtime {
    /// Plays until the game ends, and returns the exit code.
    pub fn run(mut self, inputs: &Receiver<Input>) -> io::Result<u8> {
        self.measure()?;
        if let Break(code) = self.await_answers(inputs)? {
            return Ok(code);
        }
        let mut first = None;
        loop {
            let began = Instant::now();
            let waiting = std::iter::from_fn(|| {
                (began.elapsed() < LONGEST_BATCH).then(|| inputs.try_recv().ok())?
            });
            for input in first.into_iter().chain(waiting) {
                if let Break(code) = self.take(input)? {
                    return Ok(code);
                }
            }
            self.terminal.draw(self.app.draw())?;
            first = match self.app.next_tick() {
                Some(tick) => {
                    inputs.recv_timeout(tick.saturating_duration_since(Instant::now())).ok()
                }
                None => inputs.recv().ok(),
            };
            if first.is_none()
                && let Break(code) = self.deliver(Message::Tick)?
            {
                return Ok(code);
            }
        }
    }

    /// Holds the first frame back for a moment, so that it need not be drawn twice.
    fn await_answers(&mut self, inputs: &Receiver<Input>) -> Outcome {
        let end = Instant::now() + FIRST_FRAME_WAIT;
        let mut is_waiting = self.terminal.is_asked();
        while is_waiting
            && let Some(left) = end.checked_duration_since(Instant::now())
            && let Ok(input) = inputs.recv_timeout(left)
        {
            is_waiting = !matches!(input, Input::Answers(_));
            if let Break(code) = self.take(input)? {
                return Ok(Break(code));
            }
        }
        Ok(Continue(()))
    }

    fn take(&mut self, input: Input) -> Outcome {
        match input {
            Input::Resized => self.measure().map(Continue),
            Input::Answers(answers) => {
                self.terminal.hear(&answers);
                if self.terminal.cell().is_some() {
                    self.measure()?;
                }
                Ok(Continue(()))
            }
            Input::Copied(place) => self.deliver(Message::Copied(place)),
            Input::Event(event) => self.deliver(Message::Terminal(event)),
            Input::Response(response) => self.deliver(Message::Response(response)),
            Input::End(code) => Ok(Break(code)),
            #[cfg(unix)]
            Input::Suspend => self.perform(Effect::Suspend),
            #[cfg(unix)]
            Input::Resumed => {
                self.terminal.resume()?;
                self.measure().map(Continue)
            }
        }
    }

    fn deliver(&mut self, message: Message) -> Outcome {
        for effect in self.app.update(message, Clock::read()) {
            if let Break(code) = self.perform(effect)? {
                return Ok(Break(code));
            }
        }
        Ok(Continue(()))
    }

    /// Tells the app the size of the window and of its cells, and has the next frame drawn whole.
    fn measure(&mut self) -> io::Result<()> {
        self.terminal.forget_screen();
        let _ = self.deliver(Message::Measured(self.terminal.cell()))?;
        let size = self.terminal.size()?;
        let resized = Message::Terminal(Event::Resize(size.width, size.height));
        self.deliver(resized).map(drop)
    }

    fn perform(&mut self, effect: Effect) -> Outcome {
        match effect {
            Effect::Work(request) => self.workers.submit(request, self.app.cx.session.store()),
            Effect::Copy(text) => self.clipboard.copy(text),
            Effect::Suspend => {
                self.app.cx.session.store().flush();
                self.terminal.suspend()?;
            }
            Effect::Quit => return Ok(Break(0)),
        }
        Ok(Continue(()))
    }
}
