//! The lines of a proof. Only the nogoods that it comes to cite are written.

use std::collections::VecDeque;
use std::fmt::Write;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::log::{Entry, Log, Step};
use crate::solver::deadlocks::Destination;
use crate::solver::meter::{Lease, Meter, Stop};
use crate::solver::space::{Cell, CellSet, Maze, State, Way};

pub struct Writer<'a> {
    maze: &'a Maze,
    /// The number of each cell in a proof, after a space.
    names: Vec<String>,
    log: Log,
    numbers: FxHashMap<Entry, usize>,
    unwritten: VecDeque<Entry>,
    /// The lines that name the kind of proof, and then its nogoods.
    opening: String,
    /// The lines after the nogoods.
    text: String,
    meter: Meter<'a>,
    lease: Lease,
}

impl<'a> Writer<'a> {
    pub(super) fn new(maze: &'a Maze, log: Log, meter: Meter<'a>) -> Self {
        let mut names = vec![String::new(); maze.size()];
        for (number, cell) in maze.floor().iter().enumerate() {
            names[cell.index()] = format!(" {number}");
        }
        let ((numbers, unwritten, opening, text), lease) = (Default::default(), meter.lease());
        Self { maze, names, log, numbers, unwritten, opening, text, meter, lease }
    }

    /// Begins a proof by waste.
    pub fn prices(&mut self, prices: &[u32], zone: &CellSet) {
        let prices = prices.iter().format_with("", |it, show| show(&format_args!(" {it}")));
        let zone = zone.iter().map(|cell| &self.names[cell.index()]).format("");
        self.opening = format!("prices{prices}\nzone{zone}\n");
    }

    /// Begins a proof by search. With no `radius`, nothing waits at the backward end.
    pub fn radius(&mut self, radius: Option<u32>) {
        self.opening = format!("radius {}\n", amount(radius));
    }

    /// Lists a state that a search has expanded, `depth` shifts from its root.
    pub fn position(
        &mut self,
        destination: Destination,
        depth: u32,
        state: State,
        fence: Option<CellSet>,
    ) -> Result<(), Stop> {
        let step =
            self.log.step(self.maze, destination, (state, fence), |_| Some([][..].into()))?;
        let keyword = if destination.distances.way() == Way::Push { "from" } else { "to" };
        let _ = write!(self.text, "{keyword} {depth}");
        self.step(&step)
    }

    pub fn solved(&mut self, player: Cell, grounds: &[Entry]) {
        self.text.extend(["solved", &self.names[player.index()]]);
        self.cite(grounds.iter().copied());
        self.text.push('\n');
    }

    /// The last step. Then writes every nogood that is cited, for which `ends` may be needed: the
    /// destination of pushes, and then that of pulls.
    pub fn start(&mut self, grounds: &[Entry], ends: &[Destination]) -> Result<(), Stop> {
        self.text += "start";
        self.cite(grounds.iter().copied());
        self.text += "\nend\n";
        std::mem::swap(&mut self.text, &mut self.opening);
        while let Some(entry) = self.unwritten.pop_front() {
            let record = self.log.complete(self.maze, entry, |way| ends[way as usize])?;
            let way = if record.way == Way::Push { "push" } else { "pull" };
            let (number, waste) = (self.numbers[&entry], amount(record.waste));
            let _ = write!(self.text, "nogood {number} {way} {waste}");
            self.step(&record.step)?;
        }
        std::mem::swap(&mut self.text, &mut self.opening);
        Ok(())
    }

    pub(super) fn finish(mut self, head: String) -> Result<String, Stop> {
        self.lease.grow(2 * self.opening.len())?;
        self.text.insert_str(0, &(head + &self.opening));
        Ok(self.text)
    }

    fn step(&mut self, Step { state, fence, citations }: &Step) -> Result<(), Stop> {
        let name = |cell: Cell| self.names[cell.index()].as_str();
        self.text.extend([name(state.player), " :"]);
        self.text.extend(state.boxes.iter().map(name));
        if let Some(fence) = fence.as_ref().filter(|&fence| *fence != state.boxes) {
            self.text += " /";
            self.text.extend(fence.iter().map(name));
        }
        for answer in citations.chunk_by(|(one, _), (other, _)| one == other) {
            let (shift, _) = answer[0];
            self.text.extend([" ;", &self.names[shift.from.index()], " "]);
            self.text.push(shift.direction.letter());
            self.cite(answer.iter().map(|&(_, entry)| entry));
        }
        self.text.push('\n');
        self.lease
            .grow_to(self.text.capacity() + self.opening.capacity() + 40 * self.numbers.len())?;
        self.meter.work(self.maze.flood_effort() * (4 + citations.len()))
    }

    fn cite(&mut self, entries: impl Iterator<Item = Entry>) {
        for entry in entries {
            let next = self.numbers.len() + 1;
            let number = self.numbers.entry(entry).or_insert_with(|| {
                self.unwritten.push_back(entry);
                next
            });
            let _ = write!(self.text, " {number}");
        }
    }
}

fn amount(number: Option<u32>) -> String {
    number.map_or_else(|| "dead".to_owned(), |number| number.to_string())
}
