//! What one learning search tells the board's [`SharedNogoods`], and what it takes from them.

use std::sync::Arc;

use super::nogood::Nogood;
use crate::solver::bounds::{Batch, Scope, SharedNogoods};
use crate::solver::meter::{Memory, Portion};
use crate::solver::space::State;

const BATCH_LENGTH: usize = 256;
/// In the midst of a search, larger nogoods of others cost more to read than they save.
const MOST_BOXES: usize = 8;

pub struct Exchange<'a> {
    shared: &'a SharedNogoods,
    /// How many batches it has read or written.
    had: usize,
    scope: Option<Scope>,
    untold: Vec<(State, u32)>,
    /// Batches that may hold in a later scope.
    deferred: Vec<Arc<Batch>>,
    memory: &'a Memory,
}

impl<'a> Exchange<'a> {
    pub fn new(shared: &'a SharedNogoods, memory: &'a Memory) -> Self {
        let (had, scope, untold, deferred) = Default::default();
        Self { shared, had, scope, untold, deferred, memory }
    }

    /// The nogoods of others that hold in `scope`, and have not been taken before. Dead ones
    /// may come again.
    pub fn turn_to(&mut self, scope: &Scope) -> Vec<(State, u32)> {
        let unread = self.publish();
        self.scope = Some(scope.clone());
        let batches = self.deferred.drain(..).chain(unread).collect();
        self.sift(batches, usize::MAX)
    }

    /// Notes that `group` wastes so much. Now and then that brings small nogoods in return.
    pub fn tell(&mut self, group: State, waste: u32) -> Vec<(State, u32)> {
        self.untold.push((group, waste));
        if self.untold.len() < BATCH_LENGTH {
            return Vec::new();
        }
        let unread = self.publish();
        self.sift(unread, MOST_BOXES)
    }

    /// Dead boxes are dead in any scope. Other nogoods are deferred unless they hold in ours.
    fn sift(&mut self, batches: Vec<Arc<Batch>>, most_boxes: usize) -> Vec<(State, u32)> {
        let mut news = Vec::new();
        for batch in batches {
            let Some(scope) = &self.scope else { break };
            let holds = batch.scope.carries_over_to(scope);
            let is_wanted = |(group, waste): &&(State, u32)| {
                (holds || *waste >= Nogood::DEAD) && group.boxes.len() <= most_boxes
            };
            news.extend(batch.nogoods.iter().filter(is_wanted).cloned());
            // Deferring them all through the search would keep forgotten batches in memory.
            if !holds && batch.scope.prices == scope.prices && most_boxes == usize::MAX {
                self.deferred.push(batch);
            }
        }
        news
    }

    /// Hands over what is untold, if there is room for it, and returns what others have.
    fn publish(&mut self) -> Vec<Arc<Batch>> {
        let (nogoods, mut lease) =
            (std::mem::take(&mut self.untold), self.memory.lease(Portion::ALL));
        let each = nogoods.first().map(|(group, _)| size_of_val(group.boxes.words()));
        let bytes = each.map(|words| nogoods.capacity() * (size_of::<(State, u32)>() + words));
        let has_room = bytes.is_some_and(|bytes| lease.grow(bytes).is_ok());
        let own = self.scope.clone().filter(|_| has_room);
        self.shared.exchange(own.map(|scope| Batch { scope, nogoods, lease }), &mut self.had)
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        self.publish();
    }
}
