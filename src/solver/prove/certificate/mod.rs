//! Writes down why a prover's bound holds, in the format of docs/proofs.md.
//!
//! The `proof` module checks what is written here, and for that reason shares nothing with it.

mod log;
mod writer;

use std::sync::OnceLock;

pub use log::{Entry, Grounds, Log};
pub use writer::Writer;

use crate::rules::{Position, Pushes, Solution, Square};
use crate::solver::meter::{Budget, Meter, Stop};
use crate::solver::space::Maze;

/// A proof that is wanted. The first prover to get to the answer by itself writes it.
pub struct Certificate<'a> {
    start: &'a Position,
    /// `None` if the start is dead.
    solution: Option<&'a Solution>,
    /// The provers' budget is closed by the time that one of them writes.
    budget: Budget,
    text: OnceLock<String>,
}

impl<'a> Certificate<'a> {
    pub fn new(start: &'a Position, solution: Option<&'a Solution>, budget: Budget) -> Self {
        Self { start, solution, budget, text: OnceLock::new() }
    }

    /// Whether `bound` proves the answer. Parity is worth one more push.
    pub fn is_met_by(&self, bound: Pushes) -> bool {
        bound.0.saturating_add(1) >= self.solution.map_or(u32::MAX, |it| it.pushes().0)
    }

    /// Proves `bound` by what `argue` writes.
    pub fn write(
        &self,
        maze: &Maze,
        bound: Pushes,
        log: Log,
        argue: impl FnOnce(&mut Writer) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let mut writer = Writer::new(maze, log, Meter::new(&self.budget));
        argue(&mut writer)?;
        let text = writer.finish(self.head(bound))?;
        self.text.get_or_init(|| text);
        Ok(())
    }

    fn head(&self, bound: Pushes) -> String {
        let (board, mut head) = (self.start.board(), "sokoban proof 1\n".to_owned());
        for row in 0..board.height() {
            let signs = (0..board.width()).map(|column| self.start.sign(Square::new(row, column)));
            head += &format!("row {}\n", signs.collect::<String>().replace(' ', "-"));
        }
        head + &match self.solution {
            Some(it) => format!("bound {}\nsolution {it}\n", bound.min(it.pushes())),
            None => "bound dead\n".to_owned(),
        }
    }

    pub fn into_text(self) -> Option<String> {
        self.text.into_inner()
    }
}
