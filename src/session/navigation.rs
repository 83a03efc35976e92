//! Going from level to level, and to levels that have yet to be generated.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::packs::PackEntry;
use super::work::{Running, Task};
use super::{Address, KeptPack, LevelInfo, NewLevel, Play, Session};
use crate::generator::GeneratedLevel;
use crate::library::Origin;
use crate::store::{LevelId, Series, SeriesLevel, Summary};

/// The level that the generator is making, and those that it has made ahead of need.
#[derive(Default)]
pub struct Upcoming {
    making: Option<(NewLevel, Running)>,
    ready: Vec<(NewLevel, GeneratedLevel)>,
}

impl Session {
    /// Opens the level at `address`, or says why it is invalid.
    pub fn open(&mut self, address: Address) -> bool {
        match Play::open(&self.packs, address, &self.store, &self.settings) {
            Ok(play) => {
                self.play = play;
                self.begin_level();
                true
            }
            Err(diagnostic) => {
                self.notices.report(diagnostic, self.clock.now);
                false
            }
        }
    }

    /// Does what is due when a level has just opened.
    pub(super) fn begin_level(&mut self) {
        self.just_opened = true;
        if let Some(warning) = self.play.level().warning() {
            self.notices.say(format!("warning: {warning}"));
        }
        if let Some(next @ NewLevel::Endless(..)) = self.next_new_level() {
            self.generate(next);
        } else if self.packs[self.play.address.pack].is_loose() && !self.play.is_draft {
            self.keep_pasted(&[self.play.bare_level()]);
        }
        self.save_place();
        self.note_streak();
    }

    pub(super) fn note_streak(&mut self) {
        if let Some(daily) = &mut self.play.daily {
            daily.streak = self.store.streak(self.clock.today);
        }
    }

    /// A later game opens this level, or the one after it if this one is won.
    pub(super) fn save_place(&mut self) {
        let here = self.play.address;
        let goes_on = self.packs[here.pack].pack.origin != Origin::Text && self.play.win.is_some();
        let next = self.packs.after(here).next().filter(|_| goes_on);
        let place = next.into_iter().chain([here]).find_map(|address| self.packs.place(address));
        if let Some(place) = place.filter(|_| !self.play.is_draft) {
            self.store.save_place(place);
        }
    }

    /// The first valid level of `addresses`, and the first invalid one that comes before it.
    fn first_valid(&self, addresses: impl Iterator<Item = Address>) -> [Option<Address>; 2] {
        let mut addresses = addresses.peekable();
        let invalid = addresses.next_if(|&address| self.packs.id(address).is_none());
        [invalid, addresses.find(|&address| self.packs.id(address).is_some())]
    }

    /// Trying to open the invalid level tells the player why it is skipped.
    fn open_any(&mut self, addresses: [Option<Address>; 2]) -> bool {
        addresses.into_iter().flatten().any(|address| self.open(address))
    }

    pub fn previous_level(&mut self) {
        let here = self.play.address;
        let behind = self.packs.order_of_play(here.pack).rev().skip_while(|&it| it != here).skip(1);
        let addresses = self.first_valid(behind);
        if !self.open_any(addresses) {
            self.notices.say("This is the first level.");
        }
    }

    pub fn next_level(&mut self) {
        if !self.open_next() {
            self.notices.say("This is the last level.");
        }
    }

    fn open_next(&mut self) -> bool {
        let addresses = self.first_valid(self.packs.after(self.play.address));
        self.open_any(addresses) || self.extend_series()
    }

    pub fn unsolved_after(&mut self, here: Address) -> Option<Address> {
        self.packs.unsolved_after(here, &self.store)
    }

    fn open_unsolved(&mut self) -> bool {
        self.unsolved_after(self.play.address).is_some_and(|address| self.open(address))
    }

    pub fn next_unsolved(&mut self) {
        if !self.open_unsolved() && !self.extend_series() {
            self.notices.say("No other level here is unsolved.");
        }
    }

    /// The levels of the chapter or the pack that the win on the board ends: by being of its last
    /// level, or of the last that was unsolved.
    pub fn levels_ended(&mut self) -> Option<Range<usize>> {
        let Address { pack, level } = self.play.address;
        let entry = &self.packs[pack];
        let is_complete = |levels: &Range<usize>| {
            levels
                .clone()
                .all(|level| !self.packs.is_unsolved(Address { pack, level }, &self.store))
        };
        let ends = |levels: &Range<usize>| {
            level + 1 == levels.end || !self.play.was_solved && is_complete(levels)
        };
        let whole = Some(0..entry.len()).filter(|_| entry.kept.is_none() && entry.len() > 1);
        whole.into_iter().chain(self.play.chapter().map(|chapter| chapter.levels)).find(ends)
    }

    /// After a win, opens the next level or one left unsolved. Says whether there was one.
    pub fn go_on(&mut self) -> bool {
        self.open_next() || self.open_unsolved()
    }

    fn next_new_level(&self) -> Option<NewLevel> {
        let Address { pack, level } = self.play.address;
        self.packs[pack].new_level_after(level, self.clock.today)
    }

    fn extend_series(&mut self) -> bool {
        self.next_new_level().map(|wanted| self.open_new(wanted)).is_some()
    }

    /// Opens today's level, which may have to be made first.
    pub fn open_daily(&mut self) {
        let (today, Some(pack)) = (self.clock.today, self.packs.place_of(KeptPack::Daily)) else {
            return;
        };
        match self.packs[pack].series.iter().position(|&it| it == Series::Daily(today)) {
            Some(level) => _ = self.open(Address { pack, level }),
            None => self.open_new(NewLevel::Daily(today)),
        }
    }

    /// Opens a new level of a series: at once if it is ready, and else when it has been made.
    pub fn open_new(&mut self, wanted: NewLevel) {
        match self.upcoming.ready.iter().position(|(made, _)| *made == wanted) {
            Some(index) => {
                let (_, level) = self.upcoming.ready.swap_remove(index);
                self.open_generated(wanted, level);
            }
            None => {
                self.play.awaited = Some(wanted);
                self.generate(wanted);
            }
        }
    }

    /// Has `wanted` made in the place of any other level, unless it is made or under way.
    fn generate(&mut self, wanted: NewLevel) {
        let Upcoming { making, ready } = &mut self.upcoming;
        let is_under_way = making.as_ref().is_some_and(|(it, _)| *it == wanted);
        if !is_under_way && ready.iter().all(|(made, _)| *made != wanted) {
            *making = Some((wanted, self.requests.start(Task::Generate(wanted))));
        }
    }

    pub(super) fn receive_level(&mut self, wanted: NewLevel, level: GeneratedLevel) {
        self.upcoming.making.take_if(|(making, _)| *making == wanted);
        self.upcoming.ready.push((wanted, level));
        if self.play.awaited == Some(wanted) {
            self.open_new(wanted);
        }
    }

    /// Keeps the board, since another release may generate another from the same seed, and opens it.
    fn open_generated(&mut self, wanted: NewLevel, level: GeneratedLevel) {
        let GeneratedLevel { position: start, par } = level;
        let (series, id) = (Series::from(wanted), LevelId::of(&start));
        let kept = KeptPack::of(series);
        let Some(pack) = self.packs.place_of(kept) else { return };
        self.store.save_par(&start, par);
        self.store.keep(vec![SeriesLevel { series, title: wanted.title(), start }]);
        self.packs[pack] = PackEntry::read(kept, &self.store);
        let address = self.packs.order_of_play(pack).rfind(|&it| self.packs.id(it) == Some(id));
        if let Some(address) = address {
            self.open(address);
        }
    }

    /// What is saved of the level at `address`.
    pub fn read_summary(&mut self, address: Address) -> Summary {
        self.packs.id(address).map(|id| self.store.summary(id)).unwrap_or_default()
    }

    /// What is saved of all levels. It costs nothing for those that were never opened.
    pub fn read_summaries(&mut self) -> FxHashMap<LevelId, Summary> {
        self.store.opened().into_iter().map(|id| (id, self.store.summary(id))).collect()
    }

    /// Begins to count what the player has won in each pack.
    pub fn recount(&mut self) {
        self.packs.recount(&self.store, &mut self.requests);
    }

    /// Counts a little further in `packs`, and says whether it should be called again at once.
    pub fn count_on(&mut self, packs: impl Iterator<Item = usize>) -> bool {
        self.packs.count_on(packs, &self.store)
    }

    /// Where to take up `pack`: at the open level, past the end of a series, or at the first unsolved.
    pub fn level_to_take_up(&mut self, pack: usize) -> usize {
        let (entry, here) = (&self.packs[pack], self.play.address);
        let unsolved = |it: &Option<LevelInfo>| it.is_some_and(|it| !self.store.is_solved(it.id));
        match (entry.kept, &entry.infos) {
            _ if pack == here.pack => here.level,
            (Some(KeptPack::Daily | KeptPack::Endless), _) => entry.len(),
            (_, infos) => infos.iter().flatten().position(unsolved).unwrap_or(0),
        }
    }

    pub fn clear_progress(&mut self, address: Address) {
        let Ok(start) = self.packs.level(address).position() else { return };
        self.store.clear(&start);
        // The open game would otherwise save itself again.
        if self.packs.id(address) == Some(self.play.id)
            && let Ok(play) =
                Play::open(&self.packs, self.play.address, &self.store, &self.settings)
        {
            self.play = play;
        }
        self.recount();
        self.notices.say("The progress on this level is cleared.");
    }
}
