//! The game from its keys to its screen, with no terminal.

mod browsing;
mod clipboard;
mod coaching;
mod commands;
mod course;
mod editing;
mod explaining;
mod ideas;
mod keys;
mod lines;
mod mouse;
mod moves;
mod pictures;
mod playing;
mod practice;
mod reverse;
mod robustness;
mod screens;
mod sending;
mod solutions;
mod tips;
mod turning;

use ratatui::layout::Position as Cell;
use unicode_width::UnicodeWidthStr;

use super::board::Viewport;
use super::simulation::Simulation;
use crate::store::{Colours, Settings};

/// Each has one shortest solution, so that no test depends on how the solver breaks ties.
const LEVELS: &str = "
  #####
###   #
#@$   #
#### ##
   #.#
   ###
Title: Bend
Comment: Turn in time.

########
#      #
#@$  . #
#      #
########
Title: Room

#########
#@  $  .#
#########
Title: Corridor
";

/// The pushes of `Bend` at par.
const BEND: &str = "l l k l j j";

/// A game with a coach that has finished thinking. Without colour, text shows all there is to see.
fn game_of(levels: &str, width: u16, height: u16) -> Simulation {
    let settings = Settings { colours: Colours::None, ..Settings::default() };
    let mut game = Simulation::with_settings(levels, width, height, settings);
    game.think();
    game
}

fn game() -> Simulation {
    game_of(LEVELS, 80, 24)
}

fn is_helped(game: &Simulation) -> bool {
    game.app.cx.session.play.game().is_helped()
}

impl Simulation {
    /// Presses `keys`, and after each lets the coach and the picture catch up.
    fn play(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.press(key);
            self.settle();
        }
        self
    }

    fn settle(&mut self) -> &mut Self {
        self.think();
        self.finish_tasks();
        // The first position of a practice comes from a task.
        self.think();
        // The hardest start is an edit, which asks for a par in its turn.
        (0..2).for_each(|_| _ = self.await_par(std::time::Duration::from_secs(600)));
        while self.tick() {
            self.think();
        }
        self
    }

    fn screen(&self) -> String {
        let frame = self.frame();
        let line = |cells: &[ratatui::buffer::Cell]| {
            let (mut text, mut column) = (String::new(), 0);
            while let Some(cell) = cells.get(column) {
                text += cell.symbol();
                column += cell.symbol().width().max(1);
            }
            text.trim_end().to_owned() + "\n"
        };
        frame.content.chunks(frame.area.width.into()).map(line).collect()
    }

    /// Whether the screen has `words`, however many spaces part them there.
    fn has(&self, words: &str) -> bool {
        let spaced =
            |text: &str| format!(" {} ", Vec::from_iter(text.split_whitespace()).join(" "));
        spaced(&self.screen()).contains(&spaced(words))
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        assert!(self.has(words), "no {words:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        assert!(!self.has(words), "{words:?} in\n{}", self.screen());
        self
    }

    /// Where `text` last begins on the screen.
    #[track_caller]
    fn find(&self, text: &str) -> Cell {
        let screen = self.screen();
        let lines = (0..).zip(screen.lines());
        let found =
            lines.filter_map(|(y, line)| Some((line[..line.find(text)?].width() as u16, y)));
        found.last().unwrap_or_else(|| panic!("no {text:?} in\n{screen}")).into()
    }

    fn board(&self) -> Viewport {
        self.app.top().board(&self.app.cx).expect("this screen has a board")
    }

    /// The moves made, in LURD.
    fn moves(&self) -> String {
        self.app.cx.session.play.game().moves().iter().map(|step| step.letter()).collect()
    }
}
