//! Which boxes to free, and for how long: a random few that have to do with each other.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::push_list::PushList;
use super::section::Neighbourhood;
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{Cell, Maze, Shift};

/// Pauses beyond those in which a free box moved. They let it move at quite another time.
const EXTRA_PAUSES: usize = 6;
/// Less than this is added at random to each distance, so that the nearest does not always win.
const NOISE: usize = 3;

/// The size of a neighbourhood.
#[derive(Clone, Copy)]
pub struct Extent {
    pub runs: usize,
    pub boxes: usize,
}

/// The runs of a window and their boxes, which are numbered.
struct Window<'a> {
    maze: &'a Maze,
    list: &'a PushList,
    runs: &'a [Range<usize>],
    /// Where each box stands as the window begins.
    boxes: Vec<Cell>,
    /// The box of each run.
    movers: Vec<usize>,
    freed: Vec<bool>,
}

/// A neighbourhood of at most this `extent`, round a random run whose box it frees.
pub fn random_neighbourhood(
    maze: &Maze,
    list: &PushList,
    extent: Extent,
    rng: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Neighbourhood, Stop> {
    meter.work(2000 + list.pushes.len() * 8 + maze.size())?;
    let runs = list.runs();
    let centre = rng.random_range(0..runs.len());
    let end = runs.len().min(centre.saturating_sub(rng.random_range(0..extent.runs)) + extent.runs);
    let first = end.saturating_sub(extent.runs);
    let runs = &runs[first..end];
    let pushes = runs[0].start..runs[runs.len() - 1].end;

    let mut window = Window::new(maze, list, runs);
    let mut freed = maze.set_of([window.free(window.movers[centre - first])]);
    for _ in 1..extent.boxes.min(window.boxes.len()) {
        meter.work(200 + (pushes.len() + window.boxes.len()) * 4)?;
        let partner = window.partner(rng).or_else(|| window.partner(rng));
        freed.extend(partner.map(|partner| window.free(partner)));
    }
    let mut pauses: Vec<usize> = runs.sample(rng, EXTRA_PAUSES).map(|run| run.start).collect();
    pauses.sort_unstable();
    Ok(Neighbourhood { window: pushes, freed, pauses })
}

impl<'a> Window<'a> {
    fn new(maze: &'a Maze, list: &'a PushList, runs: &'a [Range<usize>]) -> Self {
        let boxes: Vec<Cell> = list.state_at(runs[0].start).boxes.iter().collect();
        let mut box_on = vec![0; maze.size()];
        boxes.iter().enumerate().for_each(|(number, cell)| box_on[cell.index()] = number);
        let mover = |run: &Range<usize>| {
            let mover = box_on[list.pushes[run.start].from.index()];
            box_on[list.pushes[run.end - 1].to.index()] = mover;
            mover
        };
        let movers = runs.iter().map(mover).collect();
        Self { maze, list, runs, freed: vec![false; boxes.len()], boxes, movers }
    }

    /// Frees a box, and tells where it stands as the window begins.
    fn free(&mut self, number: usize) -> Cell {
        self.freed[number] = true;
        self.boxes[number]
    }

    fn pushes(&self, run: usize) -> &[Shift] {
        &self.list.pushes[self.runs[run].clone()]
    }

    /// A box, not yet free, that is close in space or time to a random run of a free one.
    fn partner(&self, rng: &mut ChaCha8Rng) -> Option<usize> {
        let (free, fixed): (Vec<usize>, Vec<usize>) =
            (0..self.runs.len()).partition(|&run| self.freed[self.movers[run]]);
        let run = *free.choose(rng)?;
        let pushes = self.pushes(run);
        let spots = [pushes[0].from, pushes.choose(rng)?.to, pushes[pushes.len() - 1].to];
        let spot = self.maze.square(*spots.choose(rng)?);
        let distance = |cell| self.maze.square(cell).distance(spot);
        let nearest_pass = |other| {
            let pushes = self.pushes(other);
            pushes.iter().map(|push| distance(push.to)).fold(distance(pushes[0].from), usize::min)
        };
        let other_run = match rng.random_range(0..10) {
            0..3 => {
                let (cells, others) = (self.cells_before(run), 0..self.boxes.len());
                let others = others.filter(|&number| !self.freed[number]);
                return about_least(others, |number| distance(cells[number]), rng);
            }
            3..6 => about_least(fixed, nearest_pass, rng),
            6..9 => about_least(fixed, |other| other.abs_diff(run), rng),
            _ => fixed.choose(rng).copied(),
        };
        other_run.map(|run| self.movers[run])
    }

    /// Where each box stands as `run` begins.
    fn cells_before(&self, run: usize) -> Vec<Cell> {
        let mut cells = self.boxes.clone();
        for (earlier, &mover) in self.runs[..run].iter().zip(&self.movers) {
            cells[mover] = self.list.pushes[earlier.end - 1].to;
        }
        cells
    }
}

fn about_least(
    candidates: impl IntoIterator<Item = usize>,
    distance: impl Fn(usize) -> usize,
    rng: &mut ChaCha8Rng,
) -> Option<usize> {
    candidates.into_iter().min_by_key(|&it| distance(it) + rng.random_range(0..NOISE))
}

/// For windows of 3, 6, 12, ... runs, how many free boxes an exact search can afford.
pub struct Scales {
    boxes: [f32; 7],
    most_boxes: f32,
    drawn: usize,
}

impl Scales {
    pub fn new(level_boxes: usize) -> Self {
        // Room above the level's count makes it likely that a neighbourhood frees every box.
        Self { boxes: [2.0; 7], most_boxes: (1.5 * level_boxes as f32).clamp(1.0, 30.0), drawn: 0 }
    }

    /// A random extent for a list of so many `runs`.
    pub fn draw(&mut self, runs: usize, rng: &mut ChaCha8Rng) -> Extent {
        let fitting = (0..self.boxes.len()).take_while(|scale| 3 << scale < runs).count();
        self.drawn = rng.random_range(0..fitting.max(1));
        let boxes = rng.random_range(0.5..1.0) * self.boxes[self.drawn] + rng.random::<f32>();
        let runs = rng.random_range(3 << self.drawn..=6 << self.drawn);
        Extent { runs, boxes: (boxes as usize).max(1) }
    }

    /// Hears whether the search of the last extent `finished` within its effort. This settles
    /// where about four in five do.
    pub fn adapt(&mut self, finished: bool) {
        let boxes = &mut self.boxes[self.drawn];
        *boxes = (*boxes * if finished { 1.03 } else { 0.9 }).clamp(1.0, self.most_boxes);
    }
}
