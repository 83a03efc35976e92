//! Every level within reach: the packs of the library, those opened or pasted, and those that grow
//! as they are played.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::series::{KeptPack, NewLevel};
use super::work::{Requests, Running, Task};
use crate::formats::Level;
use crate::library::{COURSE, Origin, Pack};
use crate::rules::Pushes;
use crate::store::{LevelId, Place, Series, Store};

/// Counting stars reads this many files or boards at a time, so that no frame waits long.
const READS_AT_A_TIME: usize = 100;

/// Packs are only ever added, so an address stays good.
#[derive(Default)]
pub struct Packs {
    entries: Vec<PackEntry>,
    identifying: Option<Running>,
    /// The levels of which anything was saved when the counting of stars began.
    played: FxHashSet<LevelId>,
}

/// Where a level stands, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub pack: usize,
    pub level: usize,
}

pub struct PackEntry {
    pub pack: Arc<Pack>,
    pub kept: Option<KeptPack>,
    /// Where each level of a kept pack comes from.
    pub series: Vec<Series>,
    /// They are worked out in the background when they are first needed, as that takes a while for
    /// thousands of levels.
    pub infos: Option<LevelInfos>,
    is_being_identified: bool,
    /// What the player has won on each level, as far as that is read.
    tallies: Vec<Tally>,
}

/// An invalid level has none.
pub type LevelInfos = Vec<Option<LevelInfo>>;

/// What it takes a level's board to know, and a list needs of every level at once.
#[derive(Clone, Copy, Debug)]
pub struct LevelInfo {
    pub id: LevelId,
    pub width: u16,
    pub height: u16,
    pub boxes: u32,
    /// A level that starts solved has none.
    pub has_stars: bool,
}

/// What the player has won on some levels. Invalid ones count for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub levels: u32,
    pub solved: u32,
    pub stars: u32,
    pub most_stars: u32,
}

impl Tally {
    pub fn sum(tallies: &[Self]) -> Self {
        tallies.iter().fold(Self::default(), |sum, it| Self {
            levels: sum.levels + it.levels,
            solved: sum.solved + it.solved,
            stars: sum.stars + it.stars,
            most_stars: sum.most_stars + it.most_stars,
        })
    }

    pub fn is_complete(self) -> bool {
        self.solved == self.levels
    }
}

pub fn level_infos(pack: &Pack) -> LevelInfos {
    pack.levels.iter().map(identify).collect()
}

fn identify(level: &Level) -> Option<LevelInfo> {
    let start = level.position().ok()?;
    Some(LevelInfo {
        id: LevelId::of(&start),
        width: start.board().width(),
        height: start.board().height(),
        boxes: start.boxes().len() as u32,
        has_stars: !start.is_solved(),
    })
}

impl PackEntry {
    fn new(pack: Pack) -> Self {
        Self {
            pack: Arc::new(pack),
            kept: None,
            series: Vec::new(),
            infos: None,
            is_being_identified: false,
            tallies: Vec::new(),
        }
    }

    pub(super) fn read(kept: KeptPack, store: &Store) -> Self {
        let (pack, series) = kept.read(store);
        Self { infos: Some(level_infos(&pack)), kept: Some(kept), series, ..Self::new(pack) }
    }

    pub fn len(&self) -> usize {
        self.pack.levels.len()
    }

    pub fn id(&self, level: usize) -> Option<LevelId> {
        self.info(level).map(|it| it.id)
    }

    pub fn info(&self, level: usize) -> Option<LevelInfo> {
        match &self.infos {
            Some(infos) => infos[level],
            None => identify(&self.pack.levels[level]),
        }
    }

    /// One for each level, once all are read.
    pub fn tallies(&self) -> Option<&[Tally]> {
        (self.tallies.len() == self.len()).then_some(&self.tallies)
    }

    /// The levels that this pack could gain `today`.
    pub fn new_levels(&self, today: u64) -> Vec<NewLevel> {
        match self.kept {
            Some(KeptPack::Endless) => NewLevel::every_endless().collect(),
            Some(KeptPack::Daily) if !self.series.contains(&Series::Daily(today)) => {
                vec![NewLevel::Daily(today)]
            }
            _ => Vec::new(),
        }
    }

    /// The level to make when the player goes on from `level`, if that is the last.
    pub fn new_level_after(&self, level: usize, today: u64) -> Option<NewLevel> {
        match *self.series.get(level..)? {
            [Series::Endless(style, difficulty)] => Some(NewLevel::Endless(style, difficulty)),
            [Series::Daily(_), ..] => self.new_levels(today).pop(),
            _ => None,
        }
    }

    /// What opens this pack again in a later game.
    pub fn source(&self) -> String {
        match &self.pack.origin {
            Origin::BuiltIn | Origin::Imported => self.pack.name.clone(),
            Origin::Path(path) => path.to_string_lossy().into_owned(),
            Origin::Text => self.kept.unwrap_or(KeptPack::Pasted).source(),
        }
    }

    /// Whether its levels came from standard input or a paste, and will be gone after this game.
    pub fn is_loose(&self) -> bool {
        self.kept.is_none() && self.pack.origin == Origin::Text
    }

    pub fn is_course(&self) -> bool {
        self.pack.origin == Origin::BuiltIn && self.pack.name == COURSE
    }

    fn holds(&self, pack: &Pack) -> bool {
        self.kept.is_none() && self.pack.name == pack.name && self.pack.origin == pack.origin
    }

    /// Whether this pack and `other` are played one after the other.
    fn goes_with(&self, other: &Self) -> bool {
        matches!(self.pack.origin, Origin::BuiltIn | Origin::Path(_))
            && self.pack.origin == other.pack.origin
            && self.is_course() == other.is_course()
    }
}

impl Packs {
    /// The `course` and the ways to play every day come first, and then the `others`.
    pub fn new(course: Option<Pack>, others: Vec<Pack>, store: &Store) -> Self {
        let mut packs = Self::default();
        packs.add_missing(course);
        let every_day = [KeptPack::Daily, KeptPack::Practice, KeptPack::Endless];
        packs.entries.extend(every_day.map(|kept| PackEntry::read(kept, store)));
        packs.add_missing(others);
        let pasted = PackEntry::read(KeptPack::Pasted, store);
        packs.entries.extend(Some(pasted).filter(|entry| entry.len() > 0));
        packs
    }

    /// Adds `pack`, and returns its place.
    pub fn add(&mut self, pack: Pack) -> usize {
        self.entries.push(PackEntry::new(pack));
        self.entries.len() - 1
    }

    /// Puts `pack` in the place of the one of its name, or else adds it. Addresses in the old one are void.
    pub fn renew(&mut self, pack: Pack) -> usize {
        let Some(place) = self.entries.iter().position(|old| old.holds(&pack)) else {
            return self.add(pack);
        };
        self.entries[place] = PackEntry::new(pack);
        place
    }

    pub fn add_missing(&mut self, packs: impl IntoIterator<Item = Pack>) {
        let before = self.entries.len();
        for pack in packs {
            if !pack.levels.is_empty() && !self.entries[..before].iter().any(|it| it.holds(&pack)) {
                self.add(pack);
            }
        }
    }

    /// Forgets the tallies, and sends for the infos that are missing.
    pub(super) fn recount(&mut self, store: &Store, requests: &mut Requests) {
        self.played = store.opened();
        self.entries.iter_mut().for_each(|entry| entry.tallies.clear());
        if self.entries.iter().all(|entry| entry.infos.is_some() || entry.is_being_identified) {
            return;
        }
        let mut wanted = Vec::new();
        for entry in self.entries.iter_mut().filter(|entry| entry.infos.is_none()) {
            entry.is_being_identified = true;
            wanted.push(Arc::clone(&entry.pack));
        }
        // Small packs go first, so that they do not wait for a huge one.
        wanted.sort_by_key(|pack| pack.levels.len());
        self.identifying = Some(requests.start(Task::Identify(wanted)));
    }

    /// The editor may have put another pack in the place of `pack` meanwhile.
    pub(super) fn note_infos(&mut self, pack: &Arc<Pack>, infos: LevelInfos) {
        if let Some(entry) = self.entries.iter_mut().find(|it| Arc::ptr_eq(&it.pack, pack)) {
            entry.infos = Some(infos);
        }
    }

    /// Reads a few more tallies of the packs `wanted`, and says whether it stopped short.
    pub(super) fn count_on(&mut self, wanted: impl Iterator<Item = usize>, store: &Store) -> bool {
        let mut reads = 0;
        for place in wanted {
            let entry = &mut self.entries[place];
            if entry.infos.is_none() && entry.len() > READS_AT_A_TIME {
                continue;
            }
            for level in entry.tallies.len()..entry.len() {
                if reads == READS_AT_A_TIME {
                    return true;
                }
                let info = entry.info(level);
                let played = info.filter(|info| self.played.contains(&info.id));
                let par = || entry.pack.proven_par(&entry.pack.levels[level]);
                let stars =
                    played.filter(|it| it.has_stars).map(|it| store.summary(it.id).stars(par()));
                entry.tallies.push(Tally {
                    levels: info.is_some().into(),
                    solved: played.is_some_and(|info| store.is_solved(info.id)).into(),
                    stars: stars.unwrap_or(0).into(),
                    most_stars: if info.is_some_and(|info| info.has_stars) { 3 } else { 0 },
                });
                reads += usize::from(played.is_some() || entry.infos.is_none());
            }
        }
        false
    }

    /// The first unsolved level after `here` in its order of play, going round at the end.
    pub fn unsolved_after(&self, here: Address, store: &Store) -> Option<Address> {
        let earlier = self.order_of_play(here.pack).take_while(|&address| address != here);
        self.after(here).chain(earlier).find(|&address| self.is_unsolved(address, store))
    }

    /// An invalid level is neither solved nor unsolved.
    pub fn is_unsolved(&self, address: Address, store: &Store) -> bool {
        self.id(address).is_some_and(|id| !store.is_solved(id))
    }

    pub fn all(&self) -> &[PackEntry] {
        &self.entries
    }

    pub fn place_of(&self, kept: KeptPack) -> Option<usize> {
        self.entries.iter().position(|entry| entry.kept == Some(kept))
    }

    pub fn level(&self, address: Address) -> &Level {
        &self[address.pack].pack.levels[address.level]
    }

    pub fn id(&self, address: Address) -> Option<LevelId> {
        self[address.pack].id(address.level)
    }

    /// The par that a built-in level states. What other files claim is not proven.
    pub fn par(&self, address: Address) -> Option<Pushes> {
        self[address.pack].pack.proven_par(self.level(address))
    }

    /// The levels of `pack` and of the packs that go with it.
    pub fn order_of_play(&self, pack: usize) -> impl DoubleEndedIterator<Item = Address> + Clone {
        self.addresses(move |index, other| index == pack || other.goes_with(&self[pack]))
    }

    /// The levels that follow `here` in its order of play.
    pub fn after(&self, here: Address) -> impl Iterator<Item = Address> {
        self.order_of_play(here.pack).skip_while(move |&address| address != here).skip(1)
    }

    /// The levels that `source` opens, in the order that numbers them.
    pub fn of_source(&self, source: &str) -> impl DoubleEndedIterator<Item = Address> + Clone {
        self.addresses(move |_, entry| entry.source() == source)
    }

    fn addresses(
        &self,
        wanted: impl Fn(usize, &PackEntry) -> bool + Clone,
    ) -> impl DoubleEndedIterator<Item = Address> + Clone {
        let packs =
            self.entries.iter().enumerate().filter(move |(index, pack)| wanted(*index, pack));
        packs.flat_map(|(pack, levels)| (0..levels.len()).map(move |level| Address { pack, level }))
    }

    /// How a later game finds `address` again.
    pub fn place(&self, address: Address) -> Option<Place> {
        let source = self[address.pack].source();
        let level = self.of_source(&source).position(|other| other == address)? + 1;
        Some(Place { source, level, id: self.id(address)? })
    }

    /// The level of `place`, wherever it has moved to in its source; or else the one that now has
    /// its number.
    pub fn find(&self, place: &Place) -> Option<Address> {
        let addresses = self.of_source(&place.source);
        let numbered = addresses.clone().nth(place.level.saturating_sub(1));
        let same = |address: &Address| self.id(*address) == Some(place.id);
        numbered.into_iter().chain(addresses).find(same).or(numbered)
    }
}

impl Index<usize> for Packs {
    type Output = PackEntry;

    fn index(&self, pack: usize) -> &PackEntry {
        &self.entries[pack]
    }
}

impl IndexMut<usize> for Packs {
    fn index_mut(&mut self, pack: usize) -> &mut PackEntry {
        &mut self.entries[pack]
    }
}
