//! The editor's collection as a whole: arranging its levels, their pars, and which are the same.

use std::ops::Range;
use std::sync::Arc;

use super::Editor;
use super::work::{EditorTask, shape_of};
use crate::draft::{Contents, Item, OutlineStep};
use crate::formats::Level;
use crate::session::work::Task;
use crate::solver::Outcome;

/// Where a level stands already, perhaps turned or mirrored. Levels are counted from 1.
pub enum Twin {
    Here(usize),
    InLibrary { pack: Arc<str>, number: usize },
}

impl Editor {
    /// Puts a copy of the level at `index` after it, or else an empty room, and opens that.
    pub fn add_after(&mut self, index: usize, copies: bool) {
        let level = if copies {
            Level::clone(&self.outline.items[index].level)
        } else {
            Contents::blank().bare_level()
        };
        self.arrange(OutlineStep::Insert(index + 1, Item::new(level)));
        self.go_to(index + 1);
    }

    /// Takes `step`, and says whether that could be done.
    pub fn arrange(&mut self, step: OutlineStep) -> bool {
        let Some((back, _)) = self.take(step) else { return false };
        self.steps_back.push(back);
        self.steps_forth.clear();
        true
    }

    /// Takes the last step back, and returns the index of the level that it was about, if any.
    pub fn undo_step(&mut self) -> Option<Option<usize>> {
        let step = self.steps_back.pop()?;
        let (forth, index) = self.take(step)?;
        self.steps_forth.push(forth);
        Some(index)
    }

    /// Takes again the step that [`Self::undo_step`] took back, and answers as that does.
    pub fn redo_step(&mut self) -> Option<Option<usize>> {
        let step = self.steps_forth.pop()?;
        let (back, index) = self.take(step)?;
        self.steps_back.push(back);
        Some(index)
    }

    fn take(&mut self, step: OutlineStep) -> Option<(OutlineStep, Option<usize>)> {
        let open = self.index();
        let back = self.outline.take(step)?;
        // The editor must be left with a level that it can show.
        if !self.stay_near(open) {
            self.outline.take(back);
            return None;
        }
        let index = match &back {
            OutlineStep::Remove(key) | OutlineStep::Move(key, _) => self.outline.index_of(*key),
            OutlineStep::Insert(index, _) => Some(*index),
            OutlineStep::Name { .. } => None,
        };
        self.back_up();
        Some((back, index))
    }

    /// What is known of the par of `item`, once it has been looked for. An invalid level has none.
    pub fn par(&self, item: &Item) -> Option<Option<&Outcome>> {
        if let Some(appraisal) = self.appraisal.as_ref().filter(|_| item.key == self.key) {
            return Some(Some(&appraisal.outcome));
        }
        let (_, outcome) = self.pars.get(&item.key).filter(|(rated, _)| rated == item)?;
        Some(outcome.as_ref())
    }

    /// Has the pars of the levels in `range` looked for, unless that is done or under way.
    pub fn rate(&mut self, range: Range<usize>) {
        let wanted = self.outline.items[range].iter().filter(|item| self.par(item).is_none());
        let wanted = Vec::from_iter(wanted.cloned());
        let asked = self.rating.as_ref().map_or(&[][..], |(asked, _)| asked);
        if !wanted.iter().all(|item| asked.contains(item)) {
            let running = self.requests.start(Task::Editor(EditorTask::Rate(wanted.clone())));
            self.rating = Some((wanted, running));
        }
    }

    /// Another level that is the same as `item`.
    pub fn twin(&self, item: &Item) -> Option<Twin> {
        let shape = shape_of(&item.level)?;
        let is_twin = |other: &Item| {
            other.key != item.key && self.shapes.own.get(&other.key) == Some(&Some(shape))
        };
        match self.outline.items.iter().position(is_twin) {
            Some(index) => Some(Twin::Here(index + 1)),
            None => {
                let (pack, number) = self.shapes.in_library.get(&shape)?.clone();
                Some(Twin::InLibrary { pack, number })
            }
        }
    }
}
