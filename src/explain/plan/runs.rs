//! A solution cut into runs: the consecutive pushes of one box.

use rustc_hash::FxHashMap;

use crate::rules::{Position, Push, Square};

/// A box through all its moves: its place among the boxes of the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxId(pub usize);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub box_id: BoxId,
    /// There is at least one.
    pub pushes: Vec<Push>,
    /// The index of the same box's next run.
    pub next: Option<usize>,
}

impl Run {
    pub fn from(&self) -> Square {
        self.pushes[0].from
    }

    pub fn to(&self) -> Square {
        self.pushes[self.pushes.len() - 1].to()
    }

    /// The squares that the box enters.
    pub fn path(&self) -> impl Iterator<Item = Square> {
        self.pushes.iter().map(|push| push.to())
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Runs {
    pub start: Position,
    pub list: Vec<Run>,
}

impl Runs {
    /// `pushes` must be playable from `start`.
    pub fn new(start: &Position, pushes: &[Push]) -> Self {
        let mut ids: FxHashMap<Square, BoxId> =
            start.boxes().iter().copied().zip((0..).map(BoxId)).collect();
        let mut latest: Vec<Option<usize>> = vec![None; ids.len()];
        let mut list: Vec<Run> = Vec::new();
        for pushes in pushes.chunk_by(|one, next| one.to() == next.from) {
            let Some(box_id) = ids.remove(&pushes[0].from) else { break };
            if let Some(earlier) = latest[box_id.0].replace(list.len()) {
                list[earlier].next = Some(list.len());
            }
            let run = Run { box_id, pushes: pushes.to_vec(), next: None };
            ids.insert(run.to(), box_id);
            list.push(run);
        }
        Self { start: start.clone(), list }
    }

    /// Where a box stands when the run with this `index` begins.
    pub fn square_before(&self, index: usize, box_id: BoxId) -> Square {
        let last = self.list[..index].iter().rfind(|run| run.box_id == box_id);
        last.map_or(self.start.boxes()[box_id.0], Run::to)
    }

    /// Where a box ends.
    pub fn goal_of(&self, box_id: BoxId) -> Square {
        self.square_before(self.list.len(), box_id)
    }

    /// The position when the run with this `index` begins; one past the last gives the end.
    pub fn position_before(&self, index: usize) -> Position {
        self.position_after(&self.list[..index])
    }

    /// The same, had the earlier run with the index `left_out` not been made.
    pub fn position_without(&self, left_out: usize, index: usize) -> Position {
        self.position_after(self.list[..left_out].iter().chain(&self.list[left_out + 1..index]))
    }

    fn position_after<'a>(&self, runs: impl IntoIterator<Item = &'a Run>) -> Position {
        let (mut boxes, mut player) = (self.start.boxes().to_vec(), self.start.player());
        for run in runs {
            boxes[run.box_id.0] = run.to();
            player = run.pushes[run.pushes.len() - 1].from;
        }
        self.start.rearranged(boxes, player)
    }

    /// How often each box is pushed, by its id.
    pub fn pushes_by_box(&self) -> Vec<usize> {
        let mut counts = vec![0; self.start.boxes().len()];
        self.list.iter().for_each(|run| counts[run.box_id.0] += run.pushes.len());
        counts
    }
}
