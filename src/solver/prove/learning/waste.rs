//! From a bound on the waste to a bound on the pushes, and to the proof of that.

use std::cell::RefCell;

use super::nogood::Nogood;
use crate::rules::Pushes;
use crate::solver::bounds::Prices;
use crate::solver::findings::Findings;
use crate::solver::meter::Stop;
use crate::solver::problem::Problem;
use crate::solver::prove::certificate::{Certificate, Grounds, Log};
use crate::solver::space::{Cell, CellSet, Maze};

/// Cells round the goals, and the least that pushes into them waste.
#[derive(Clone)]
pub struct Zone {
    pub cells: CellSet,
    pub waste: u32,
    /// Why, for the player in each region of the solved position.
    pub grounds: Vec<(Cell, Grounds)>,
}

impl Zone {
    pub fn none(maze: &Maze) -> Self {
        Self { cells: maze.empty_set(), waste: 0, grounds: Vec::new() }
    }
}

/// The most waste that the learning search has proven by itself.
pub struct Waste<'a> {
    pub prices: &'a Prices<'a>,
    pub findings: &'a Findings,
    zone: Zone,
    /// What the start wastes outside the zone.
    outside: Nogood,
}

impl<'a> Waste<'a> {
    pub fn new(maze: &Maze, prices: &'a Prices<'a>, findings: &'a Findings) -> Self {
        findings.prove_at_least(Pushes(prices.base()));
        Self { prices, findings, zone: Zone::none(maze), outside: Nogood::none(maze) }
    }

    /// Records that every solution wastes so much `outside` the `zone`, and so much in it.
    pub fn prove(&mut self, outside: &Nogood, zone: &Zone) {
        if outside.waste + zone.waste > self.outside.waste + self.zone.waste {
            (self.outside, self.zone) = (outside.clone(), zone.clone());
            self.findings.prove_at_least(self.bound());
        }
    }

    fn bound(&self) -> Pushes {
        match self.outside.waste + self.zone.waste {
            Nogood::DEAD.. => Findings::ENDLESS,
            waste => Pushes(self.prices.base() + waste),
        }
    }

    /// Writes `certificate`, if the waste is enough for it.
    pub fn certify(
        &self,
        problem: Problem,
        certificate: &Certificate,
        log: RefCell<Log>,
    ) -> Result<(), Stop> {
        if !certificate.is_met_by(self.bound()) {
            return Ok(());
        }
        certificate.write(problem.maze, self.bound(), log.into_inner(), |writer| {
            writer.prices(self.prices.of_goals(), &self.zone.cells);
            self.zone.grounds.iter().for_each(|(player, grounds)| writer.solved(*player, grounds));
            writer.start(&self.outside.grounds, &[problem.into()])
        })
    }
}
