//! Saving every solution, beside the results that hold only the best.

use itertools::Itertools;

use super::Store;
use super::change::Change;
use super::format::{Album, solutions_file};
use super::level_id::LevelId;
use super::results::{LevelName, Reached, Results};
use crate::rules::Position;

impl Store {
    /// All solutions of a level, oldest first, with the bests that an earlier release has saved.
    pub fn solutions(&self, id: LevelId) -> Vec<Reached> {
        let kept = match self.albums.get(&id) {
            Some((solutions, receipt)) if self.holds(receipt) => solutions.clone(),
            _ => self.read(&solutions_file(id)).map_or_else(Vec::new, |it: Album| it.solutions),
        };
        Reached::union(kept, self.results(id).iter().flat_map(Results::reached).collect_vec())
    }

    /// Keeps a solution of the level `start`. Returns whether it is a new best.
    pub fn save_solution(&mut self, start: &Position, name: &LevelName, reached: Reached) -> bool {
        let id = LevelId::of(start);
        let known = self.results(id);
        // The best that this one beats may be in no other file.
        let mut added = known.iter().flat_map(Results::reached).collect_vec();
        added.push(reached.clone());
        let all = Reached::union(self.solutions(id), added.clone());
        self.change_album(id, all, Change::AddSolutions(start.clone(), added));

        let new = Results::of(start, name, reached);
        let merged = Some(new.clone().merged_into(known.clone()));
        let improved = merged != known;
        // Even a worse solution goes to the file, which another game may have cleared.
        self.change_results(id, merged, Change::Results(new));
        improved
    }

    /// Forgets one solution of the level `start`. The best of the rest take its place.
    pub fn delete_solution(&mut self, start: &Position, name: &LevelName, gone: &Reached) {
        let id = LevelId::of(start);
        let mut rest = self.solutions(id);
        rest.retain(|reached| reached != gone);
        let name = self.results(id).map_or_else(|| name.clone(), |results| results.name);
        let results = Results::best_of(start, &name, rest.clone());
        self.change_album(id, rest, Change::DropSolution(gone.clone()));
        self.change_results(id, results.clone(), Change::DropResult(gone.clone(), results));
    }

    pub(super) fn change_album(&mut self, id: LevelId, solutions: Vec<Reached>, change: Change) {
        let receipt = self.save(solutions_file(id), change);
        self.albums.insert(id, (solutions, receipt));
    }
}
