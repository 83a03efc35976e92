//! The one loop: wait for input, update the model, run the effects, draw.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::inputs::Input;
use super::model::{Clock, Model, Order, level_ids};
use super::terminal::Terminal;
use super::update::{Effect, Message, update};
use super::view::view;
use crate::coach::Analyst;
use crate::generator::{Generator, daily_level};
use crate::solver::Cancel;
use crate::store::SettingsWriter;

/// In a flood of input, a frame is still drawn this often.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// The model, and everything with which effects reach the world.
pub struct Runtime {
    // Dropped first, so that the terminal is back before the store waits for the disk.
    terminal: Terminal,
    model: Model,
    analyst: Analyst,
    settings: SettingsWriter,
    inputs: Sender<Input>,
}

/// `Break` carries the exit code.
type Outcome = io::Result<ControlFlow<u8>>;

impl Runtime {
    pub fn new(
        model: Model,
        terminal: Terminal,
        settings: SettingsWriter,
        inputs: Sender<Input>,
    ) -> Self {
        let replies = inputs.clone();
        let analyst =
            Analyst::spawn(move |reply| _ = replies.send(Input::Message(Message::Analysed(reply))));
        Self { terminal, model, analyst, settings, inputs }
    }

    /// Plays until the game ends, and returns the exit code.
    pub fn run(mut self, inputs: &Receiver<Input>) -> io::Result<u8> {
        let mut first = Input::Message(Message::Begun);
        self.measure()?;
        loop {
            let began = Instant::now();
            let waiting = std::iter::from_fn(|| {
                (began.elapsed() < LONGEST_BATCH).then(|| inputs.try_recv().ok())?
            });
            for input in [first].into_iter().chain(waiting) {
                if let Break(code) = self.take(input)? {
                    return Ok(code);
                }
            }
            self.terminal.draw(|buffer| view(&self.model, buffer))?;
            let next = match self.model.next_tick() {
                Some(tick) => {
                    inputs.recv_timeout(tick.saturating_duration_since(Instant::now())).ok()
                }
                None => inputs.recv().ok(),
            };
            first = next.unwrap_or(Input::Message(Message::Tick));
        }
    }

    fn take(&mut self, input: Input) -> Outcome {
        match input {
            Input::Message(message) => {
                for effect in update(&mut self.model, message, Clock::read()) {
                    if let Break(code) = self.perform(effect)? {
                        return Ok(Break(code));
                    }
                }
            }
            Input::End(code) => return Ok(Break(code)),
            #[cfg(unix)]
            Input::Suspend => return self.perform(Effect::Suspend),
            #[cfg(unix)]
            Input::Resumed => {
                self.terminal.reclaim()?;
                self.measure()?;
            }
        }
        Ok(Continue(()))
    }

    /// Tells the model the size of the window, where no resize event would.
    fn measure(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        let resized = Message::Terminal(Event::Resize(size.width, size.height));
        self.take(Input::Message(resized)).map(drop)
    }

    fn perform(&mut self, effect: Effect) -> Outcome {
        match effect {
            Effect::Analyse(job) => self.analyst.submit(*job),
            Effect::Generate(order) => in_background(&self.inputs, generate(order)),
            Effect::Identify(packs) => {
                let identify = |(shelf, pack): (usize, std::sync::Arc<_>)| Message::Identified {
                    shelf,
                    ids: level_ids(&pack),
                };
                in_background(&self.inputs, packs.into_iter().map(identify));
            }
            Effect::Remember(setting) => self.settings.change(setting),
            Effect::Copy(text) => self.terminal.copy(&text)?,
            Effect::Suspend => {
                self.model.store.flush();
                self.terminal.suspend()?;
            }
            Effect::Quit => return Ok(Break(0)),
        }
        Ok(Continue(()))
    }
}

/// Draws `messages` from their lazy iterator on a thread of their own, and sends each to the loop.
pub fn in_background(
    inputs: &Sender<Input>,
    mut messages: impl Iterator<Item = Message> + Send + 'static,
) {
    let inputs = inputs.clone();
    thread::spawn(move || {
        messages.try_for_each(|message| inputs.send(Input::Message(message)).ok())
    });
}

fn generate(order: Order) -> impl Iterator<Item = Message> {
    std::iter::once(order).filter_map(|order| {
        let level = match order {
            Order::Daily(day) => daily_level(day, &Cancel::new()),
            Order::Endless(difficulty) => {
                let seed = RandomState::new().hash_one(());
                Generator::new(difficulty, seed).level(0, &Cancel::new())
            }
        };
        Some(Message::Generated(order, level?))
    })
}
