//! The rows of the list, and what is known of each.

use std::time::{Duration, Instant};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::coach::Count;
use crate::formats::printable;
use crate::game::{Game, Reverse};
use crate::rules::{Metric, Move, Position};
use crate::session::{Session, Side};
use crate::store::CoachMode;
use crate::tui::widgets::field::TextField;
use crate::tui::widgets::list::List;

/// How long the coach looks at one line while others in view wait for their verdict.
const GLANCE: Duration = Duration::from_millis(300);
/// Going to a line takes time by its length, so after this many moves the next waits for a frame.
const MOVES_PER_FRAME: usize = 50_000;

pub struct LinesScreen {
    pub side: Side,
    /// Places among the lines: the one in play, the bookmarks, then the rest, the newest first.
    pub rows: Vec<usize>,
    pub in_play: Option<usize>,
    pub list: List,
    pub mode: Mode,
    /// The chosen line, and where it ends.
    pub preview: Option<(usize, Position)>,
    /// The coach's last word on each line that it has looked at.
    pub counts: FxHashMap<usize, Count>,
    /// What they count.
    metric: Metric,
    /// The lines of which the coach has no more to say.
    finished: FxHashSet<usize>,
    judged: Option<Judged>,
    /// Whether a line waits for the next frame.
    pub is_behind: bool,
    /// Copies of the attempt, which go from line to line for the picture and for the coach.
    shown_game: Game,
    judged_game: Game,
}

pub enum Mode {
    Choosing,
    Naming(TextField),
    Deleting,
}

/// The line that the coach is looking at.
struct Judged {
    index: usize,
    since: Instant,
}

impl LinesScreen {
    pub fn open(side: Side, session: &mut Session) -> Self {
        session.play.cancel();
        session.play.keep_line(side);
        let mut screen = Self {
            side,
            rows: Vec::new(),
            in_play: None,
            list: List::default(),
            mode: Mode::Choosing,
            preview: None,
            counts: FxHashMap::default(),
            metric: session.settings.metric,
            finished: FxHashSet::default(),
            judged: None,
            is_behind: false,
            shown_game: session.play.game().clone(),
            judged_game: session.play.game().clone(),
        };
        screen.list_anew(session);
        screen.list.cursor = usize::from(screen.in_play.is_some());
        screen
    }

    /// Makes the rows, and forgets all that is known by a line's place.
    pub fn list_anew(&mut self, session: &Session) {
        let lines = session.play.lines(self.side).all();
        self.in_play = session.play.line_in_play(self.side);
        self.rows = (0..lines.len()).rev().collect();
        self.rows.sort_by_key(|&it| (Some(it) != self.in_play, lines[it].name.is_none()));
        (self.preview, self.judged) = (None, None);
        self.counts.clear();
        self.finished.clear();
    }

    /// The place among the lines of the row under the cursor.
    pub fn chosen(&self) -> Option<usize> {
        self.rows.get(self.list.cursor).copied()
    }

    pub fn label(&self, index: usize, session: &Session) -> String {
        match &session.play.lines(self.side).all()[index].name {
            Some(name) => printable(name),
            None if Some(index) == self.in_play => "This line".into(),
            None => format!("Line {}", index + 1),
        }
    }

    /// The name that is being typed.
    pub fn name_field(&mut self) -> Option<&mut TextField> {
        if let Mode::Naming(name) = &mut self.mode { Some(name) } else { None }
    }

    pub fn judged_game(&self) -> Option<&Game> {
        self.judged.as_ref().map(|_| &self.judged_game)
    }

    /// Fetches the picture of the chosen line, and leads the coach along the `height` rows in view:
    /// first for a glance at each, and then for as long as those take that are still open.
    pub fn catch_up(&mut self, height: u16, session: &mut Session) {
        self.is_behind = false;
        if std::mem::replace(&mut self.metric, session.settings.metric) != self.metric {
            self.counts.clear();
            self.finished.clear();
        }
        let Some(chosen) = self.chosen() else { return };
        if self.preview.as_ref().is_none_or(|(shown, _)| *shown != chosen) {
            let position = self.position_after(&session.play.lines(self.side).moves(chosen));
            self.preview = position.map(|position| (chosen, position));
        }
        if self.side == Side::Reverse || session.play.coach_mode() == CoachMode::Off {
            return;
        }
        let mut moves = 0;
        while let Some(index) = self.next_to_judge(chosen, height, session) {
            if moves >= MOVES_PER_FRAME {
                self.is_behind = true;
                break;
            }
            self.judged_game.switch_to(&session.play.lines(self.side).moves(index));
            moves += self.judged_game.moves().len();
            session.settle(Some(&self.judged_game));
            self.judged = Some(Judged { index, since: session.clock.now });
        }
    }

    /// Notes what the coach says of its line, and returns the line that it should turn to, if any.
    fn next_to_judge(&mut self, chosen: usize, height: u16, session: &Session) -> Option<usize> {
        let play = &session.play;
        if let Some(Judged { index, since }) = self.judged {
            self.counts.extend(play.coach.count().map(|count| (index, count)));
            if play.coach.count().is_none_or(Count::is_proven) || !play.coach_is_working() {
                self.finished.insert(index);
            } else if session.clock.now < since + GLANCE {
                return None;
            }
        }
        let in_view = self.rows[self.list.in_view(self.rows.len(), height)].iter().copied();
        let open = [chosen].into_iter().chain(in_view).filter(|it| !self.finished.contains(it));
        let index = open.min_by_key(|it| self.counts.contains_key(it))?;
        self.judged.as_ref().is_none_or(|judged| judged.index != index).then_some(index)
    }

    fn position_after(&mut self, line: &[Move]) -> Option<Position> {
        if self.side == Side::Reverse {
            return Reverse::position_on(self.shown_game.start(), line);
        }
        self.shown_game.switch_to(line);
        Some(self.shown_game.position().clone())
    }
}
