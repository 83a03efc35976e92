//! What the phases of a section would take if the free boxes were gone.
//!
//! Free boxes can only lengthen the walks, and their pushes are steps like any other. So these
//! moves are a lower bound for the section, and exact for a phase whose walks no free box blocks.

use super::section::Section;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, State, Walker};

pub struct Schedule {
    /// One for each phase.
    pub timings: Vec<Timing>,
    _lease: Lease,
}

pub struct Timing {
    /// Where the phase begins. For the last it is the section's exit, if there is one.
    pub entrance: Option<Cell>,
    /// The steps to the entrance from each cell.
    approach: Vec<u32>,
    /// The steps between the phase's pushes, and the cells that they pass.
    pub walking: u32,
    pub trodden: CellSet,
    /// From the entrance to the end of the section.
    moves_left: u32,
    pub pushes_left: u32,
}

impl Timing {
    /// The moves to the end of the section, for a player who stands on `cell` in the pause.
    pub fn moves_from(&self, cell: Cell) -> u32 {
        self.approach.get(cell.index()).copied().unwrap_or(0) + self.moves_left
    }
}

impl Schedule {
    /// With no `walker` it counts only the pushes.
    pub fn new(
        maze: &Maze,
        section: &Section,
        mut walker: Option<&mut Walker>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let (mut timings, mut lease) = (Vec::<Timing>::new(), meter.lease());
        lease.grow(section.phases.len() * maze.size() * 5)?;
        for phase in section.phases.iter().rev() {
            let entrance = phase.pushes.first().map(|push| push.stance(maze)).or(section.exit);
            let (mut approach, mut trodden, mut steps) = (Vec::new(), maze.empty_set(), Vec::new());
            let mut player = entrance.unwrap_or(Cell::WALL);
            if let (Some(walker), Some(_)) = (&mut walker, entrance) {
                approach.extend(walker.steps_everywhere(player, &phase.fixed, meter)?);
                let start = State { boxes: phase.fixed.clone(), player };
                steps = walker.spell_out(&start, &phase.pushes, meter)?;
            }
            for &step in &steps {
                player = maze.next(player, step);
                trodden.insert(player);
            }
            let pushes = phase.pushes.len() as u32;
            let moves = pushes.max(steps.len() as u32);
            let later = timings.last();
            timings.push(Timing {
                entrance,
                approach,
                walking: moves - pushes,
                trodden,
                moves_left: moves + later.map_or(0, |timing| timing.moves_from(player)),
                pushes_left: pushes + later.map_or(0, |timing| timing.pushes_left),
            });
        }
        timings.reverse();
        Ok(Self { timings, _lease: lease })
    }
}
