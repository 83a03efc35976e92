//! How a guide measures progress.

use crate::solver::find::fess::Progress;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, MacroMove, State};

/// Measures a position, and then cheaply each position that is one macro move from it.
pub trait Guide {
    /// Turns to `state`.
    fn assess(&mut self, state: &State, meter: &mut Meter) -> Result<Progress, Stop>;

    /// The progress after each macro move of the one box of that state that is not among `others`.
    fn after_macro_moves(&self, others: &CellSet) -> impl Fn(MacroMove) -> Progress;

    /// A guess at the most effort that measuring one macro move takes.
    fn macro_move_effort(&self) -> usize;
}
