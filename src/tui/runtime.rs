//! The one loop: wait for input, update the app, run the effects, draw.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crossterm::event::Event;

use super::app::{App, Message};
use super::context::Effect;
use super::terminal::Terminal;
use super::terminal::inputs::Input;
use crate::coach::Analyst;
use crate::generator::{Generator, daily_level};
use crate::session::{Clock, News, Order, Request, Runner, identify, shorten};
use crate::solver::Cancel;
use crate::store::SettingsWriter;

/// In a flood of input, a frame is still drawn this often.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

/// The app, and everything with which effects reach the world.
pub struct Runtime {
    // Dropped first, so that the terminal is back before the store waits for the disk.
    terminal: Terminal,
    app: App,
    analyst: Analyst,
    errands: Runner,
    settings: SettingsWriter,
    inputs: Sender<Input>,
}

/// `Break` carries the exit code.
type Outcome = io::Result<ControlFlow<u8>>;

impl Runtime {
    pub fn new(
        app: App,
        terminal: Terminal,
        settings: SettingsWriter,
        inputs: Sender<Input>,
    ) -> Self {
        let replies = inputs.clone();
        let analyst =
            Analyst::spawn(move |reply| _ = replies.send(Input::News(News::Analysed(reply))));
        let tidings = inputs.clone();
        let errands = Runner::new(move |it| _ = tidings.send(Input::News(News::Errand(it.into()))));
        Self { terminal, app, analyst, errands, settings, inputs }
    }

    /// Plays until the game ends, and returns the exit code.
    pub fn run(mut self, inputs: &Receiver<Input>) -> io::Result<u8> {
        self.measure()?;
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
            self.terminal.draw(|buffer| self.app.draw(buffer))?;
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

    fn take(&mut self, input: Input) -> Outcome {
        match input {
            Input::Event(event) => self.deliver(Message::Terminal(event)),
            Input::News(news) => self.deliver(Message::News(news)),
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

    /// Tells the app the size of the window, where no resize event would.
    fn measure(&mut self) -> io::Result<()> {
        let size = self.terminal.size()?;
        let resized = Message::Terminal(Event::Resize(size.width, size.height));
        self.deliver(resized).map(drop)
    }

    fn perform(&mut self, effect: Effect) -> Outcome {
        match effect {
            Effect::Work(Request::Analyse(job)) => self.analyst.submit(*job),
            Effect::Work(Request::Generate(order)) => in_background(&self.inputs, generate(order)),
            Effect::Work(Request::Identify(packs)) => {
                in_background(&self.inputs, packs.into_iter().map(identify));
            }
            Effect::Work(Request::Errand(errand)) => self.errands.submit(errand),
            Effect::Work(Request::Remember(setting)) => self.settings.change(setting),
            Effect::Work(Request::Shorten(job)) => {
                in_background(&self.inputs, std::iter::once(job).map(shorten));
            }
            Effect::Copy(text) => self.terminal.copy(&text)?,
            Effect::Suspend => {
                self.app.cx.session.flush();
                self.terminal.suspend()?;
            }
            Effect::Quit => return Ok(Break(0)),
        }
        Ok(Continue(()))
    }
}

/// Draws `news` from its lazy iterator on a thread of its own, and sends each to the loop.
pub fn in_background(
    inputs: &Sender<Input>,
    mut news: impl Iterator<Item = News> + Send + 'static,
) {
    let inputs = inputs.clone();
    thread::spawn(move || news.try_for_each(|news| inputs.send(Input::News(news)).ok()));
}

fn generate(order: Order) -> impl Iterator<Item = News> {
    std::iter::once(order).filter_map(|order| {
        let level = match order {
            Order::Daily(day) => daily_level(day, &Cancel::new()),
            Order::Endless(style, difficulty) => {
                let seed = RandomState::new().hash_one(());
                Generator::new(difficulty, seed).with_style(style).level(0, &Cancel::new())
            }
        };
        Some(News::Generated(order, level?))
    })
}
