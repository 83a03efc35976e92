//! The game with no terminal and a clock of its own, for tests, benchmarks and fuzzing.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;

use super::app::{App, Message};
use super::context::Effect;
use super::keys::Key;
use super::look::{Abilities, CellSize, Depth};
use super::terminal::{CopiedTo, Display, Protocol};
use crate::coach::{Analyst, Job, Reply};
use crate::formats::Collection;
use crate::generator::GeneratedLevel;
use crate::rules::Pushes;
use crate::session::{Clock, NewLevel, Request, Response, Session, Task, Turn};
use crate::solver::Cancel;
use crate::solver::Outcome;
use crate::store::{Colours, Settings};

/// Background work happens only when it is asked for, so that the same events give the same game.
pub struct Simulation {
    pub(super) app: App,
    /// The last text sent to the clipboard.
    pub(super) copied: Option<String>,
    display: Display,
    job: Option<Job>,
    tasks: Vec<(Task, Cancel)>,
    analyst: Analyst,
    replies: Receiver<Reply>,
}

impl Simulation {
    /// A game on the first level of `levels`, a level file's text, in a window of this size.
    pub fn new(levels: &str, width: u16, height: u16) -> Self {
        Self::with_settings(levels, width, height, Settings::default())
    }

    pub(super) fn with_settings(levels: &str, width: u16, height: u16, settings: Settings) -> Self {
        Self::of_session(Session::in_memory(levels, settings), width, height)
    }

    pub(super) fn of_session(session: Session, width: u16, height: u16) -> Self {
        let app = App::new(session, Abilities { depth: Depth::True, unicode: true, cell: None });
        let (sender, replies) = mpsc::channel();
        let analyst = Analyst::spawn(move |reply| _ = sender.send(reply));
        let mut game = Self {
            app,
            copied: None,
            display: Display::new(None),
            job: None,
            tasks: Vec::new(),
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
                Effect::Work(Request::Run(task, cancel)) => self.tasks.push((task, cancel)),
                Effect::Copy(text) => {
                    self.copied = Some(text);
                    self.send(Message::Copied(CopiedTo::Terminal), Duration::ZERO);
                }
                Effect::Work(Request::Write(_)) | Effect::Suspend | Effect::Quit => {}
            }
        }
    }

    pub(super) fn hear(&mut self, response: Response) {
        self.send(Message::Response(response), Duration::ZERO);
    }

    /// Plays on from `game`, which must be one of the open level.
    pub fn adopt(&mut self, game: crate::game::Game) {
        self.app.cx.session.play.adopt(game);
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
            self.hear(Response::Analysed(reply));
        }
    }

    /// Whether the coach has work under way.
    pub fn is_searching(&self) -> bool {
        let session = &self.app.cx.session;
        match &session.practice {
            Some(practice) => practice.turn.as_ref().is_some_and(Turn::coach_is_working),
            None => session.play.coach_is_working(),
        }
    }

    /// Lets the coach finish. On a hard level that takes as long as its patience lasts.
    pub(super) fn think(&mut self) {
        self.let_solver_run();
        while self.is_searching() {
            if let Some(job) = self.job.take() {
                self.analyst.submit(job);
            }
            let reply = self.replies.recv().expect("the analyst lives");
            self.hear(Response::Analysed(reply));
        }
    }

    /// Runs the tasks that are `wanted`, each on its thread, and hears them for at most `patience`.
    fn run_tasks(&mut self, wanted: fn(&Task) -> bool, patience: Duration) {
        let (sender, responses) = mpsc::channel();
        for (task, cancel) in self.tasks.extract_if(.., |(task, _)| wanted(task)) {
            let sender = sender.clone();
            std::thread::spawn(move || task.run(&cancel, &|response| _ = sender.send(response)));
        }
        drop(sender);
        let began = std::time::Instant::now();
        while let Ok(response) = responses.recv_timeout(patience.saturating_sub(began.elapsed())) {
            self.hear(response);
        }
    }

    /// Lets the editor's searches run, and says whether that has proven a par, or that there is none.
    pub fn await_par(&mut self, patience: Duration) -> bool {
        self.run_tasks(|task| matches!(task, Task::Editor(_)), patience);
        let editor = self.app.cx.session.editing.editor.as_ref();
        editor
            .and_then(|it| it.appraisal.as_ref())
            .is_some_and(|it| matches!(it.outcome, Outcome::Optimal(_) | Outcome::Unsolvable))
    }

    /// Lets all tasks finish but the editor's and the generator's.
    pub fn finish_tasks(&mut self) {
        self.run_tasks(|task| !matches!(task, Task::Editor(_) | Task::Generate(_)), Duration::MAX);
    }

    /// The levels that the generator is asked for.
    pub(super) fn wanted_levels(&self) -> Vec<NewLevel> {
        let wanted = |(task, cancel): &(Task, Cancel)| match task {
            Task::Generate(wanted) if !cancel.is_cancelled() => Some(*wanted),
            _ => None,
        };
        self.tasks.iter().filter_map(wanted).collect()
    }

    /// Stands in for the generator with a corridor, one square longer than the last.
    pub(super) fn deliver(&mut self) {
        let all = self.wanted_levels();
        self.tasks.retain(|(task, _)| !matches!(task, Task::Generate(_)));
        for wanted in all {
            let length = 1 + self.app.cx.session.store().kept().len() % 8;
            let text = format!("#@${}.#", "-".repeat(length));
            let collection =
                Collection::read("corridor", text.as_bytes()).expect("this is a level");
            let position = collection.levels[0].position().expect("it is valid");
            let level = GeneratedLevel { position, par: Pushes(length as u32 + 1) };
            self.hear(Response::Generated(wanted, level));
        }
    }

    /// Lets the next frame of an animation come, and says whether there was one.
    pub fn tick(&mut self) -> bool {
        let Some(tick) = self.app.next_tick() else { return false };
        self.send(Message::Tick, tick.saturating_duration_since(self.app.cx.session.clock.now));
        true
    }

    /// Goes on as in a terminal that has `protocol`, and cells of 10 by 20 pixels.
    pub fn show_pictures(&mut self, protocol: Protocol) {
        self.display = Display::new(Some(protocol));
        self.send(Message::Measured(Some(CellSize::USUAL)), Duration::ZERO);
    }

    /// The bytes that bring the terminal from the last call to now.
    pub fn draw(&mut self) -> Vec<u8> {
        self.display.show(self.app.draw()).expect("writing to memory cannot fail")
    }

    pub(super) fn frame(&self) -> Buffer {
        self.app.draw().text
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
    if style & 32 != 0 {
        game.show_pictures(Protocol::Sixel);
    }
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
            9 => game.finish_tasks(),
            10..=13 if game.app.cx.session.play.game().start().boxes().len() <= 2 => game.think(),
            14..=17 => game.press(["enter", "esc", "v", "space", "o", "enter"][usize::from(a) % 6]),
            _ => {
                game.press_after(keys[usize::from(a) % keys.len()], Duration::from_millis(b.into()))
            }
        }
        check(&game);
    }
}

/// Asserts what must hold after any event.
pub(super) fn check(game: &Simulation) {
    let (play, ascii) = (&game.app.cx.session.play, game.app.cx.look.ascii);
    assert_eq!(play.win.is_some(), play.game().is_won());
    assert!(play.win.is_none() || play.autoplay.is_none());
    let mut replayed = play.game().start().clone();
    replayed.play(play.game().moves().iter().map(|step| step.direction())).expect("they are legal");
    assert_eq!(&replayed, play.game().position());
    if let Some(board) = game.app.top().board(&game.app.cx).filter(|it| !it.area.is_empty()) {
        assert_eq!(board.area, board.area.intersection(game.app.cx.regions().middle));
        let caption = game.app.caption().map(|(_, area)| area).filter(|area| !area.is_empty());
        assert!(caption.is_none_or(|area| !area.intersects(board.area)), "it covers the board");
    }
    for cell in game.frame().content {
        assert!(!cell.symbol().contains(char::is_control));
        assert!(!ascii || cell.symbol().is_ascii());
    }
}
