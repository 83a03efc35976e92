//! The stack of screens. A message changes it and yields effects; nothing here waits.

use std::time::{Duration, Instant};

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Cell, Rect, Size};

use super::context::{Context, Effect};
use super::held_key::HeldKey;
use super::keys::{Action, Key, Keymap};
use super::look::{Abilities, CellSize, Look, keep_to_ascii};
use super::mouse::Gesture;
use super::screen::{Next, Screen};
use super::terminal::{CopiedTo, Frame};
use super::widgets::caption::Caption;
use super::widgets::footer::Footer;
use super::widgets::page::Page;
use super::{global, screens};
use crate::picture::Ink;
use crate::rules::Orientation;
use crate::session::{Autoplay, Clock, Response, Session};

/// The time between two frames of an animation.
const FRAME: Duration = Duration::from_millis(16);
const NEVER_EMPTY: &str = "the play screen never closes";

pub struct App {
    pub cx: Context,
    /// From the bottom up.
    stack: Vec<Box<dyn Screen>>,
    held_key: HeldKey,
}

pub enum Message {
    Terminal(Event),
    /// The time that [`App::next_tick`] named has come.
    Tick,
    Response(Response),
    Copied(CopiedTo),
    /// The size of a cell, if the terminal shows pictures.
    Measured(Option<CellSize>),
}

/// The keys of all screens, before the settings change them.
pub fn default_keymap() -> Keymap {
    Keymap::new(screens::ALL.iter().flat_map(|entry| entry.keys).chain(global::KEYS))
}

impl App {
    pub fn new(session: Session, terminal: Abilities) -> Self {
        let mut keymap = default_keymap();
        for (action, keys) in &session.settings.keys {
            // Each binding was checked, with its line at hand, when the file was read.
            let _ = keymap.bind(action, keys);
        }
        let look = Look::new(&session.settings, terminal);
        let cx = Context {
            session,
            keymap,
            look,
            terminal,
            size: Size::ZERO,
            caption_lines: 1,
            zoom: None,
            view: Orientation::SAME,
            shades_dead_squares: false,
            copying: None,
            effects: Vec::new(),
        };
        let mut app = Self { cx, stack: vec![screens::bottom()], held_key: HeldKey::default() };
        if app.cx.session.editing.editor.is_some() {
            // The level beneath has just opened, which would close the editor again.
            app.cx.session.take_opened();
            app.go(Next::Pass(Action::Edit));
        } else if app.cx.session.practice.is_some() {
            app.go(Next::Pass(Action::Practice));
        }
        app
    }

    pub fn update(&mut self, message: Message, clock: Clock) -> Vec<Effect> {
        self.cx.session.clock = clock;
        match message {
            Message::Terminal(Event::Key(key)) => self.press(key),
            Message::Terminal(Event::Mouse(event)) => self.point(event),
            Message::Terminal(Event::Paste(text)) => self.paste(&text),
            Message::Terminal(Event::Resize(width, height)) => {
                self.cx.size = Size::new(width, height)
            }
            Message::Terminal(Event::FocusGained | Event::FocusLost) | Message::Tick => {}
            Message::Copied(place) => self.tell_of_copy(place),
            Message::Measured(cell) => self.measure(cell),
            Message::Response(response) => self.cx.session.hear(response),
        }
        self.settle();
        let work = self.cx.session.take_requests().into_iter().map(Effect::Work);
        work.chain(self.cx.effects.drain(..)).collect()
    }

    /// When the screen next needs a tick. With none, the game sleeps until a message comes.
    pub fn next_tick(&self) -> Option<Instant> {
        let session = &self.cx.session;
        let frame = self.top().needs_frame().then(|| session.clock.now + FRAME);
        frame.into_iter().chain(session.play.autoplay.as_ref().and_then(Autoplay::due)).min()
    }

    pub fn draw(&self) -> Frame {
        let mut text = Buffer::empty(Rect::from(self.cx.size));
        let mut pictures = Vec::new();
        let (cx, top, regions) = (&self.cx, self.top(), self.cx.regions());
        let page =
            &mut Page { buffer: &mut text, pictures: &mut pictures, look: &cx.look, view: cx.view };
        page.fill(page.buffer.area, Ink::Paper);
        let subject = self.stack.iter().rfind(|screen| !screen.is_aside()).expect(NEVER_EMPTY);
        subject.draw_header(top.title(cx), cx, regions.header, page);
        top.draw(cx, page);
        self.footer().draw(page);
        if let Some((caption, area)) = self.caption() {
            caption.draw(area, page);
        }
        if cx.look.ascii {
            keep_to_ascii(&mut text);
        }
        Frame { text, pictures }
    }

    pub fn top(&self) -> &dyn Screen {
        self.stack.last().expect(NEVER_EMPTY).as_ref()
    }

    fn top_mut(&mut self) -> (&mut dyn Screen, &mut Context) {
        (self.stack.last_mut().expect(NEVER_EMPTY).as_mut(), &mut self.cx)
    }

    fn footer(&self) -> Footer {
        let line = self.cx.regions().footer;
        let is_covered = self.caption().is_some_and(|(_, area)| area.intersects(line));
        let offers = if is_covered { Vec::new() } else { self.top().footer(&self.cx) };
        Footer::new(offers, &self.cx.keymap, line)
    }

    /// The caption and its place, which is never on the board. A long one grows up into the free
    /// lines, and then down over the footer.
    pub fn caption(&self) -> Option<(Caption, Rect)> {
        let (cx, regions) = (&self.cx, self.cx.regions());
        let caption = self.top().caption(cx).filter(|_| !regions.caption.is_empty())?;
        let height = caption.height(regions.caption.width);
        let highest = self.top().board(cx).map_or(regions.middle.y, |board| board.area.bottom());
        let y = regions.caption.bottom().saturating_sub(height).max(highest);
        let height = height.min(cx.size.height.saturating_sub(y));
        Some((caption, Rect { y, height, ..regions.caption }))
    }

    /// The board gives way to a caption only if that would otherwise be cut.
    fn make_room_for_caption(&mut self) {
        let before = self.cx.caption_lines;
        self.cx.caption_lines = self.top().caption_lines(&self.cx);
        if let Some((caption, area)) = self.caption()
            && area.height < caption.height(area.width)
        {
            self.cx.caption_lines = caption.height(area.width);
        }
        if self.cx.caption_lines != before {
            let (top, cx) = self.top_mut();
            top.settle(cx);
        }
    }

    fn measure(&mut self, cell: Option<CellSize>) {
        let cx = &mut self.cx;
        if cx.terminal.cell != cell {
            cx.terminal.cell = cell;
            cx.look = Look::new(&cx.session.settings, cx.terminal);
            cx.zoom = None;
        }
    }

    fn tell_of_copy(&mut self, place: CopiedTo) {
        let Some(what) = self.cx.copying.take() else { return };
        self.cx.session.notices.say(match place {
            CopiedTo::Desktop => format!("Copied {what}."),
            CopiedTo::Terminal => format!("Asked the terminal to copy {what}. Not all do."),
        });
    }

    fn press(&mut self, event: KeyEvent) {
        if event.kind == KeyEventKind::Release {
            return;
        }
        // Esc and a key that arrive together are reported as Alt with that key.
        if event.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT {
            self.press(KeyCode::Esc.into());
        }
        let (key, now) = (Key::from(event), self.cx.session.clock.now);
        let (top, cx) = self.top_mut();
        if top.type_key(key, cx) {
            return;
        }
        match cx.keymap.action(key, top.scope()) {
            Some(Action::Move(way) | Action::Run(way)) if self.held_key.is_held_over(way, now) => {}
            Some(action) => self.act(action),
            None => {}
        }
    }

    fn point(&mut self, event: MouseEvent) {
        let cell = Cell::new(event.column, event.row);
        if event.kind == MouseEventKind::Drag(MouseButton::Left) {
            let (top, cx) = self.top_mut();
            return top.drag(cell, cx);
        }
        let Some(gesture) = Gesture::of(event.kind) else { return };
        if gesture == Gesture::Click {
            if let Some(action) = self.footer().action_at(cell) {
                return self.act(action);
            }
            self.move_on();
        }
        let (top, cx) = self.top_mut();
        if let Some(action) = top.point(gesture, cell, cx) {
            self.act(action);
        }
    }

    fn paste(&mut self, text: &str) {
        self.move_on();
        let (top, cx) = self.top_mut();
        let next = top.paste(text, cx);
        let closes = matches!(next, Next::Close);
        self.go(next);
        if closes {
            self.paste(text);
        }
    }

    fn act(&mut self, action: Action) {
        let session = &mut self.cx.session;
        if action == Action::Cancel && session.notices.dismiss(session.clock.now) {
            return;
        }
        self.move_on();
        let (top, cx) = self.top_mut();
        let next = top.act(action, cx);
        self.go(next);
    }

    fn move_on(&mut self) {
        let session = &mut self.cx.session;
        session.notices.move_on(session.clock.now);
    }

    fn go(&mut self, next: Next) {
        match next {
            Next::Stay => {}
            Next::Close => _ = self.stack.pop(),
            Next::CloseAndDo(action) => {
                self.stack.pop();
                self.act(action);
            }
            Next::Open(screen) => self.stack.push(screen),
            Next::Pass(Action::Help) => {
                let (top, cx) = self.top_mut();
                let help = screens::help::over(top, cx);
                self.stack.push(help);
            }
            Next::Pass(Action::Commands) => {
                let (top, cx) = self.top_mut();
                let commands = screens::commands::over(top, cx);
                self.stack.push(commands);
            }
            Next::Pass(action) => {
                let (top, cx) = self.top_mut();
                match screens::ALL.iter().find_map(|entry| (entry.open)(action, top.scope(), cx)) {
                    Some(screen) => self.stack.push(screen),
                    None => global::act(action, top, cx),
                }
            }
        }
    }

    /// All that follows from a change, whichever message made it.
    fn settle(&mut self) {
        if self.cx.session.take_opened() {
            self.stack.retain(|screen| screen.outlasts_level());
            self.cx.zoom = None;
            self.cx.view = Orientation::SAME;
            self.held_key.note_new_level();
        }
        self.cx.session.settle(self.stack.iter().rev().find_map(|screen| screen.trial()));
        for screen in &mut self.stack {
            screen.settle(&mut self.cx);
        }
        self.make_room_for_caption();
        // A screen that has just shown an answer has marked the try as helped.
        self.cx.session.save();
        // The editor opens a level as it settles, once its file is saved.
        if self.cx.session.has_opened() {
            self.settle();
        }
    }
}
