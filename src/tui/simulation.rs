//! The game with no terminal and a clock of its own, for tests, benchmarks and fuzzing.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::app::{App, Message};
use super::context::Effect;
use super::keys::Key;
use super::look::{Abilities, Depth};
use crate::coach::{Analyst, Job, Reply};
use crate::formats::Collection;
use crate::generator::GeneratedLevel;
use crate::rules::Pushes;
use crate::session::{Clock, Errand, News, Order, Request, Runner, Session, identify, shorten};
use crate::store::{Colours, Settings};

/// Background work happens only when it is asked for, so that the same events give the same game.
pub struct Simulation {
    pub(super) app: App,
    /// The last text sent to the clipboard.
    pub(super) copied: Option<String>,
    pub(super) orders: Vec<Order>,
    job: Option<Job>,
    errands: Vec<Errand>,
    identities: Vec<Request>,
    analyst: Analyst,
    replies: Receiver<Reply>,
}

impl Simulation {
    /// A game on the first level of `levels`, a level file's text, in a window of this size.
    pub fn new(levels: &str, width: u16, height: u16) -> Self {
        Self::with_settings(levels, width, height, Settings::default())
    }

    pub(super) fn with_settings(levels: &str, width: u16, height: u16, settings: Settings) -> Self {
        let session = Session::in_memory(levels, settings);
        let app = App::new(session, Abilities { depth: Depth::True, unicode: true });
        let (sender, replies) = mpsc::channel();
        let analyst = Analyst::spawn(move |reply| _ = sender.send(reply));
        let mut game = Self {
            app,
            copied: None,
            orders: Vec::new(),
            job: None,
            errands: Vec::new(),
            identities: Vec::new(),
            analyst,
            replies,
        };
        game.resize(width, height);
        game
    }

    /// Delivers `message` when `delay` has passed.
    pub(super) fn send(&mut self, message: Message, delay: Duration) {
        let clock =
            Clock { now: self.app.cx.session.clock.now + delay, ..self.app.cx.session.clock };
        for effect in self.app.update(message, clock) {
            match effect {
                Effect::Work(Request::Analyse(job)) => self.job = Some(*job),
                Effect::Work(Request::Generate(order)) => self.orders.push(order),
                Effect::Work(request @ Request::Identify(_)) => self.identities.push(request),
                Effect::Work(Request::Shorten(job)) => self.hear(shorten(job)),
                Effect::Work(Request::Errand(errand)) => self.errands.push(errand),
                Effect::Copy(text) => self.copied = Some(text),
                Effect::Work(Request::Remember(_)) | Effect::Suspend | Effect::Quit => {}
            }
        }
    }

    pub(super) fn hear(&mut self, news: News) {
        self.send(Message::News(news), Duration::ZERO);
    }

    /// Plays on from `game`, which must be one of the open level.
    #[cfg(feature = "internals")]
    pub fn adopt(&mut self, game: crate::game::Game) {
        self.app.cx.session.adopt(game);
    }

    /// Presses keys, named as in the settings file and parted by spaces, at a player's pace.
    pub fn press(&mut self, keys: &str) {
        for key in keys.split_whitespace() {
            self.press_after(key.parse().expect("this is a key"), Duration::from_millis(200));
        }
    }

    pub(super) fn press_after(&mut self, key: Key, delay: Duration) {
        self.send(Message::Terminal(Event::Key(key.into())), delay);
    }

    pub(super) fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) {
        let event = MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE };
        self.send(Message::Terminal(Event::Mouse(event)), Duration::from_millis(200));
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.send(Message::Terminal(Event::Paste(text.into())), Duration::ZERO);
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) {
        self.send(Message::Terminal(Event::Resize(width, height)), Duration::ZERO);
    }

    /// Sets the solver to work on the newest job, and takes in the replies that have come.
    pub fn let_solver_run(&mut self) {
        if let Some(job) = self.job.take() {
            self.analyst.submit(job);
        }
        while let Ok(reply) = self.replies.try_recv() {
            self.hear(News::Analysed(reply));
        }
    }

    /// Whether the coach has work under way.
    pub fn is_searching(&self) -> bool {
        self.app.cx.session.play.coach_is_working()
    }

    /// Lets the coach finish. On a hard level that takes as long as its patience lasts.
    pub(super) fn think(&mut self) {
        self.let_solver_run();
        while self.is_searching() {
            if let Some(job) = self.job.take() {
                self.analyst.submit(job);
            }
            let reply = self.replies.recv().expect("the analyst lives");
            self.hear(News::Analysed(reply));
        }
    }

    /// Lets the editor's searches run, and says whether that has proven a par, or that there is none.
    /// No file is written.
    pub fn await_par(&mut self, patience: Duration) -> bool {
        let (sender, tidings) = mpsc::channel();
        let mut runner = Runner::new(move |it| _ = sender.send(it));
        let is_search = |it: &Errand| matches!(it, Errand::Appraise(..) | Errand::Harden(..));
        self.errands.drain(..).filter(is_search).for_each(|errand| runner.submit(errand));
        drop(runner);
        let end = std::time::Instant::now() + patience;
        while let Ok(tidings) = tidings.recv_timeout(end - std::time::Instant::now()) {
            self.hear(News::Errand(tidings.into()));
        }
        let editor = self.app.cx.session.editing.editor.as_ref();
        editor.and_then(|it| it.appraisal.as_ref()).is_some_and(|it| it.outcome.is_proven())
    }

    /// Works out the identities that the browser has sent for.
    pub fn identify(&mut self) {
        while let Some(Request::Identify(packs)) = self.identities.pop() {
            packs.into_iter().for_each(|pack| self.hear(identify(pack)));
        }
    }

    /// Fills every order with a corridor, one square longer than the last, which takes no time.
    pub(super) fn deliver(&mut self) {
        for order in std::mem::take(&mut self.orders) {
            let length = 1 + self.app.cx.session.store().kept(&order.series().name()).len() % 8;
            let text = format!("#@${}.#", "-".repeat(length));
            let collection =
                Collection::read("corridor", text.as_bytes()).expect("this is a level");
            let position = collection.levels[0].position().expect("it is valid");
            let level = GeneratedLevel { position, par: Pushes(length as u32 + 1) };
            self.hear(News::Generated(order, level));
        }
    }

    /// Lets the next frame of an animation come, and says whether there was one.
    pub(super) fn tick(&mut self) -> bool {
        let Some(tick) = self.app.next_tick() else { return false };
        self.send(Message::Tick, tick.saturating_duration_since(self.app.cx.session.clock.now));
        true
    }

    /// Draws the game in `buffer`.
    pub fn draw(&self, buffer: &mut Buffer) {
        self.app.draw(buffer);
    }

    pub(super) fn frame(&self) -> Buffer {
        let mut buffer = Buffer::empty(Rect::from(self.app.cx.size));
        self.draw(&mut buffer);
        buffer
    }
}

const SMALL_LEVELS: &str = "\
########\n#      #\n# $ $@ #\n# .. # #\n########\nTitle: 倉庫番 with a title that is too long for any list to hold\nSolution\nuLD\n
#####\n#@$$.#\n#####\nTitle: Invalid\n
#####\n#@* #\n#   #\n#####\nTitle: Starts solved\n
#####\n#@$.#\n#####\nSolution\nR\n
#####\n#$@.#\n#####\nTitle: Unsolvable\n";

const PASTES: [&str; 7] =
    ["rrd", "3(lu)", "#@$-.#", "S.B.T", "#@$$.#", "\u{1b}[2J 倉", "#@$-.#\nSaved game\nR*R"];

/// Reads `bytes` as keys, clicks, pastes, resizes and the end of background work, and draws after
/// each. It panics if the game does, or if what must always hold does not.
pub fn play_events(bytes: &[u8]) {
    let [style, events @ ..] = bytes else { return };
    let colours =
        [Colours::True, Colours::Ansi256, Colours::Ansi16, Colours::None][usize::from(style % 4)];
    let settings = Settings {
        colours,
        ascii: style & 4 != 0,
        animate: style & 24 != 0,
        ..Settings::default()
    };
    let mut game = Simulation::with_settings(SMALL_LEVELS, 80, 24, settings);
    let keys = game.app.cx.keymap.all();
    for &[kind, a, b] in events.as_chunks().0 {
        let (column, row) = (
            u16::from(a) % (game.app.cx.size.width + 1),
            u16::from(b) % (game.app.cx.size.height + 1),
        );
        match kind % 32 {
            0 | 1 => game.mouse(MouseEventKind::Down(MouseButton::Left), column, row),
            2 => game.mouse(MouseEventKind::Up(MouseButton::Left), column, row),
            3 => {
                let kinds = [
                    MouseEventKind::ScrollUp,
                    MouseEventKind::ScrollDown,
                    MouseEventKind::Down(MouseButton::Right),
                ];
                game.mouse(kinds[usize::from(kind / 32) % 3], column, row);
            }
            4 => game.resize(u16::from(a) % 150, u16::from(b) % 45),
            5 => game.paste(PASTES[usize::from(a) % PASTES.len()]),
            6 | 7 => _ = game.tick(),
            8 => game.deliver(),
            9 => game.identify(),
            10..=13 if game.app.cx.session.play.game().start().boxes().len() <= 2 => game.think(),
            14..=17 => game.press(["enter", "esc", "v", "space", "o", "enter"][usize::from(a) % 6]),
            _ => {
                game.press_after(keys[usize::from(a) % keys.len()], Duration::from_millis(b.into()))
            }
        }
        check(&game);
    }
}

fn check(game: &Simulation) {
    let (play, ascii) = (&game.app.cx.session.play, game.app.cx.look.ascii);
    assert_eq!(play.win.is_some(), play.game().is_won());
    assert!(play.win.is_none() || play.autoplay.is_none());
    for cell in game.frame().content {
        assert!(!cell.symbol().contains(char::is_control));
        assert!(!ascii || cell.symbol().is_ascii());
    }
}
