//! What one learning search tells the board's [`Lessons`], and what it takes from them.

use std::sync::Arc;

use super::nogood::Nogood;
use crate::solver::bounds::{Bookmark, Chapter, Lessons, Scope};
use crate::solver::meter::{Memory, Portion};
use crate::solver::space::State;

const CHAPTER_LENGTH: usize = 256;
/// In the midst of a search, larger nogoods of others cost more to read than they save.
const MOST_BOXES: usize = 8;

pub struct Exchange<'a> {
    lessons: &'a Lessons,
    bookmark: Bookmark,
    scope: Option<Scope>,
    untold: Vec<(State, u32)>,
    /// Chapters that may hold in a later scope.
    shelved: Vec<Arc<Chapter>>,
    memory: &'a Memory,
}

impl<'a> Exchange<'a> {
    pub fn new(lessons: &'a Lessons, memory: &'a Memory) -> Self {
        let (bookmark, scope, untold, shelved) = Default::default();
        Self { lessons, bookmark, scope, untold, shelved, memory }
    }

    /// The nogoods of others that hold in `scope`, and have not been taken before.
    pub fn turn_to(&mut self, scope: &Scope) -> Vec<(State, u32)> {
        let unread = self.publish();
        self.scope = Some(scope.clone());
        let chapters = self.shelved.drain(..).chain(unread).collect();
        self.sift(chapters, usize::MAX)
    }

    /// Notes that `group` wastes so much. Now and then that brings small nogoods in return.
    pub fn tell(&mut self, group: State, waste: u32) -> Vec<(State, u32)> {
        self.untold.push((group, waste));
        if self.untold.len() < CHAPTER_LENGTH {
            return Vec::new();
        }
        let unread = self.publish();
        self.sift(unread, MOST_BOXES)
    }

    /// Dead boxes are dead in any scope. Other nogoods are shelved unless they hold in ours.
    fn sift(&mut self, chapters: Vec<Arc<Chapter>>, most_boxes: usize) -> Vec<(State, u32)> {
        let mut news = Vec::new();
        for chapter in chapters {
            let Some(scope) = &self.scope else { break };
            let holds = chapter.scope.carries_over_to(scope);
            let is_wanted = |(group, waste): &&(State, u32)| {
                (holds || *waste >= Nogood::DEAD) && group.boxes.len() <= most_boxes
            };
            news.extend(chapter.nogoods.iter().filter(is_wanted).cloned());
            // A shelf that grew during the search would keep forgotten chapters in memory.
            if !holds && chapter.scope.prices == scope.prices && most_boxes == usize::MAX {
                self.shelved.push(chapter);
            }
        }
        news
    }

    /// Hands over what is untold, if there is room for it, and returns what others have.
    fn publish(&mut self) -> Vec<Arc<Chapter>> {
        let (nogoods, mut lease) =
            (std::mem::take(&mut self.untold), self.memory.lease(Portion::ALL));
        let each = nogoods.first().map(|(group, _)| size_of_val(group.boxes.words()));
        let bytes = each.map(|words| nogoods.capacity() * (size_of::<(State, u32)>() + words));
        let has_room = bytes.is_some_and(|bytes| lease.grow(bytes).is_ok());
        let own = self.scope.clone().filter(|_| has_room);
        self.lessons
            .exchange(own.map(|scope| Chapter { scope, nogoods, lease }), &mut self.bookmark)
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        self.publish();
    }
}
