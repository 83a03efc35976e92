//! The dead ends that show only when the boxes are played out. Each sentence states something that
//! holds in all their [`Prospects`].

use itertools::Itertools;

use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern, by_count};
use super::prospects::{Career, Prospects};
use super::rail::Rail;
use crate::rules::Direction;
use crate::solver::deadlocks::frozen_among;
use crate::solver::explain::diagram::Marks;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, CellSet, State};
use crate::words::counted;

/// The effort for playing a set of boxes out.
const PROSPECTS_EFFORT: u64 = 60_000_000;
/// The effort for trying them with the player in another region.
const ELSEWHERE_EFFORT: u64 = 2_000_000;
/// A player is shut in, and not out, if the floor beyond is this many times the floor within reach.
const SHUT_IN_RATIO: usize = 3;

impl Inquiry<'_> {
    /// The plainest true account of `dead`, which is dead with the board to itself.
    pub fn pattern(&self, dead: &State, meter: &mut Meter) -> Result<Option<Pattern>, Stop> {
        if let Some(pattern) = self.glance(dead, meter)? {
            return Ok(Some(pattern));
        }
        if let Some(pattern) = self.walled_off(dead, meter)? {
            return Ok(Some(pattern));
        }
        let explore = |meter: &mut Meter| Prospects::explore(self, dead, meter);
        let Some(prospects) = &meter.attempt(PROSPECTS_EFFORT, explore)? else { return Ok(None) };
        let closed = self.closed(dead, prospects);
        if closed.is_some() && self.is_alive_from_elsewhere(dead, meter)? {
            return Ok(closed);
        }
        Ok(self.kept_out(dead, prospects).or_else(|| self.rivals(dead, prospects)).or(closed))
    }

    /// Whether the boxes might get home if only the player were in another region.
    fn is_alive_from_elsewhere(&self, dead: &State, meter: &mut Meter) -> Result<bool, Stop> {
        let mut alone = self.dead_alone(meter);
        let elsewhere = self.maze.regions(&dead.boxes).filter(|it| !it.contains(dead.player));
        for player in elsewhere.filter_map(|region| region.first()) {
            if !alone.proves_dead(&State { player, ..dead.clone() }, ELSEWHERE_EFFORT, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Boxes are frozen on goals, and as walls they leave the others too few goals.
    fn walled_off(&self, dead: &State, meter: &mut Meter) -> Result<Option<Pattern>, Stop> {
        let maze = self.maze;
        let frozen = frozen_among(maze, self.distances.live(), &dead.boxes);
        let loose = State { boxes: &dead.boxes - &frozen, player: dead.player };
        let open = &self.range(&loose, &frozen, meter)? & maze.goals();
        let alone = &self.range(&loose, &maze.empty_set(), meter)? & maze.goals();
        let barred = &(&alone - &open) - &frozen;
        if frozen.is_empty() || barred.is_empty() || open.len() >= loose.boxes.len() {
            return Ok(None);
        }
        let subject = by_count(
            frozen.len(),
            "Frozen on its goal, this box bars",
            "Frozen on goals, these boxes bar",
        );
        let whom = by_count(loose.boxes.len(), "the other box", "the others");
        let goals = by_count(barred.len(), "goal", "goals");
        let text = format!("{subject} {whom} from the marked {goals}.");
        let marks = Marks {
            others: self.squares(&loose.boxes),
            goals: self.squares(&barred),
            ..self.blame(&frozen)
        };
        Ok(Some(Pattern::new(DeadEndKind::Barred, marks, text)))
    }

    /// There is floor that the player never gets to again.
    fn closed(&self, dead: &State, prospects: &Prospects) -> Option<Pattern> {
        let beyond = &(self.maze.floor() - &prospects.walked) - &dead.boxes;
        let within = |area| Marks { area: self.squares(area), ..self.blame(&dead.boxes) };
        if beyond.is_empty() {
            None
        } else if prospects.walked.len() * SHUT_IN_RATIO < beyond.len() {
            let text = "You are shut in the shaded area: every way out of it jams a box.";
            Some(Pattern::new(DeadEndKind::ShutIn, within(&prospects.walked), text))
        } else {
            let text = "The shaded area is closed off: every way into it jams a box.";
            Some(Pattern::new(DeadEndKind::ClosedOff, within(&beyond), text))
        }
    }

    /// Some box never gets to a goal.
    fn kept_out(&self, dead: &State, prospects: &Prospects) -> Option<Pattern> {
        let maze = self.maze;
        let victims = prospects.careers.iter().filter(|it| !it.range.intersects(maze.goals()));
        let victims: Vec<&Career> = victims.collect();
        let around = |victim: &Career| {
            let culprits = dead.boxes.without(victim.start);
            (Marks { others: vec![maze.square(victim.start)], ..self.blame(&culprits) }, culprits)
        };
        let count = dead.boxes.len() - 1;
        if let Some(victim) = victims.iter().find(|it| self.is_never_backed(it)) {
            let (marks, _) = around(victim);
            let text = by_count(
                count,
                "This box leaves you no safe way to get behind the other and push it home.",
                "These boxes leave you no safe way to get behind the other and push it home.",
            );
            return Some(Pattern::new(DeadEndKind::Behind, marks, text));
        }
        if victims.len() == dead.boxes.len() {
            let none = by_count(count, "neither", "none");
            let text = format!(
                "These boxes block each other's way: {none} can get to a goal without a jam."
            );
            return Some(Pattern::new(DeadEndKind::Blocked, self.blame(&dead.boxes), text));
        }
        let (marks, culprits) = around(victims.first()?);
        Some(if culprits.is_subset(maze.goals()) {
            let text = by_count(
                count,
                "Wrong order: this box is home too early, so the other can reach no goal.",
                "Wrong order: these boxes are home too early, so the other can reach no goal.",
            );
            Pattern::new(DeadEndKind::Order, marks, text)
        } else if let Some(rail) = Rail::under(maze, &culprits) {
            let (subject, keep) =
                (by_count(count, "This box", "These"), by_count(count, "keeps", "keep"));
            let text = format!(
                "{subject} can never leave {}, and {keep} the other from every goal.",
                rail.name
            );
            Pattern::new(
                DeadEndKind::Blocked,
                Marks { area: self.squares(&rail.cells), ..marks },
                text,
            )
        } else {
            let text = by_count(
                count,
                "Wherever this box can still go, it blocks the other box's way to a goal.",
                "Wherever these boxes can still go, they block the other box's way to a goal.",
            );
            Pattern::new(DeadEndKind::Blocked, marks, text)
        })
    }

    /// Whether each push that would take the box further lacks the player behind it.
    fn is_never_backed(&self, career: &Career) -> bool {
        let leads_on = |&(cell, direction): &(Cell, Direction)| {
            let [to, stance] = [direction, direction.opposite()].map(|it| self.maze.next(cell, it));
            to != Cell::WALL
                && stance != Cell::WALL
                && !career.range.contains(to)
                && !self.is_stranded(to, cell)
        };
        let mut pushes = career.range.iter().cartesian_product(Direction::ALL).filter(leads_on);
        pushes.all(|(cell, direction)| !career.is_ever_backed(cell, direction))
    }

    /// Each box gets to some goal, but in each other's way they get to too few.
    fn rivals(&self, dead: &State, prospects: &Prospects) -> Option<Pattern> {
        let goals_of = |career: &Career| &career.range & self.maze.goals();
        prospects.careers.iter().map(goals_of).sorted_by_key(CellSet::len).find_map(|goals| {
            let rivals = prospects.careers.iter().filter(|it| goals_of(it).is_subset(&goals));
            let rivals = self.maze.set_of(rivals.map(|career| career.start));
            let (boxes, few) = (rivals.len(), counted(goals.len(), "goal"));
            let bystanders = &dead.boxes - &rivals;
            let cause = match bystanders.len() {
                0 => "In each other's way",
                1 => "With the other box in the way",
                _ => "With the others in the way",
            };
            let text = format!("{cause}, these {boxes} boxes can reach only {few}.");
            let marks = Marks {
                goals: self.squares(&goals),
                others: self.squares(&bystanders),
                ..self.blame(&rivals)
            };
            (boxes > goals.len()).then(|| Pattern::new(DeadEndKind::Crowded, marks, text))
        })
    }
}
