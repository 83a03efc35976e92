//! Every level within reach: the packs of the library, those opened or pasted, and the series that
//! grow as they are played.

use std::ops::{Index, IndexMut};
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use crate::formats::{Collection, Level};
use crate::generator::{Difficulty, GeneratedLevel, Style};
use crate::library::{Origin, Pack};
use crate::rules::Pushes;
use crate::store::{LevelId, Place, Store};

/// Shelves are only ever added, so a spot stays good.
pub struct Shelves(Vec<Shelf>);

/// Where a level stands, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub shelf: usize,
    pub level: usize,
}

pub struct Shelf {
    pub pack: Arc<Pack>,
    pub series: Option<Series>,
    /// Worked out in the background when the browser first opens, as that takes a while for
    /// thousands of levels.
    pub ids: Option<LevelIds>,
    pub(super) ids_wanted: bool,
    /// How many of the levels were solved when that was last counted.
    pub solved: Option<usize>,
}

/// The identity of each level of a pack; none for an invalid one.
pub type LevelIds = Vec<Option<Identity>>;

/// What it takes a level's board to know, and a list needs of every level at once.
#[derive(Clone, Copy, Debug)]
pub struct Identity {
    pub id: LevelId,
    pub width: u16,
    pub height: u16,
    pub boxes: u32,
}

/// Levels that are in no file, so that their boards are kept with the player's progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Daily,
    /// Rooms have a series for each difficulty.
    Endless(Difficulty),
    /// Each other style has one for all three, which keeps the list of packs short.
    Styled(Style),
    Pasted,
}

/// A level to be generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// For this many days since 1970.
    Daily(u64),
    Endless(Style, Difficulty),
}

/// Levels that the generator is making, or has made ahead of need.
#[derive(Default)]
pub struct Orders {
    pub placed: Vec<Order>,
    pub ready: Vec<(Order, GeneratedLevel)>,
    /// The level to open as soon as it is made.
    pub awaited: Option<Order>,
}

pub fn level_ids(pack: &Pack) -> LevelIds {
    pack.levels.iter().map(identify).collect()
}

fn identify(level: &Level) -> Option<Identity> {
    let start = level.position().ok()?;
    let (width, height) = (start.board().width(), start.board().height());
    Some(Identity { id: LevelId::of(&start), width, height, boxes: start.boxes().len() as u32 })
}

impl Series {
    /// Its name in the saved progress.
    pub fn name(self) -> String {
        match self {
            Self::Daily => "daily".into(),
            Self::Endless(difficulty) => format!("endless-{difficulty}"),
            Self::Styled(style) => format!("endless-{style}"),
            Self::Pasted => "pasted".into(),
        }
    }

    /// What saved places call it. No pack's name or absolute path begins so.
    pub fn source(self) -> String {
        format!(":{}", self.name())
    }

    /// The levels kept so far.
    pub fn shelf(self, store: &Store) -> Shelf {
        let (title, notes) = match self {
            Self::Daily => ("Daily".into(), "One level a day, the same for everyone."),
            Self::Endless(difficulty) => (format!("Endless {difficulty}"), about(Style::Rooms)),
            Self::Styled(style) => (format!("Endless {style}s"), about(style)),
            Self::Pasted => ("Pasted before".into(), "Levels that came from no file."),
        };
        let kept = store.kept(&self.name());
        let levels = kept.iter().map(|kept| Level::new(&kept.title, &kept.start)).collect();
        let collection =
            Collection { title: Some(title), notes: notes.into(), levels, author: None };
        let pack = Pack::new(&self.name(), Origin::Text, collection);
        Shelf {
            ids: Some(level_ids(&pack)),
            ids_wanted: false,
            solved: None,
            pack: Arc::new(pack),
            series: Some(self),
        }
    }
}

fn about(style: Style) -> &'static str {
    match style {
        Style::Rooms => "Levels made as you play, each with a proven par.",
        Style::Maze => "One box and the long way round, made as you play.",
        Style::Pattern => "Symmetric figures, made as you play.",
        Style::Depot => "Warehouses with a goal room to fill, made as you play.",
    }
}

impl Order {
    pub fn series(self) -> Series {
        match self {
            Self::Daily(_) => Series::Daily,
            Self::Endless(Style::Rooms, difficulty) => Series::Endless(difficulty),
            Self::Endless(style, _) => Series::Styled(style),
        }
    }

    /// The title of the level when it joins `shelf`.
    pub fn title(self, shelf: &Shelf) -> String {
        match self {
            Self::Daily(day) => {
                let midnight = UNIX_EPOCH + Duration::from_secs(day * 86_400);
                humantime::format_rfc3339(midnight).to_string().chars().take(10).collect()
            }
            Self::Endless(Style::Rooms, _) => format!("Level {}", shelf.len() + 1),
            Self::Endless(_, difficulty) => format!("Level {}, {difficulty}", shelf.len() + 1),
        }
    }
}

impl Shelf {
    pub fn len(&self) -> usize {
        self.pack.levels.len()
    }

    pub fn id(&self, level: usize) -> Option<LevelId> {
        self.identity(level).map(|it| it.id)
    }

    pub fn identity(&self, level: usize) -> Option<Identity> {
        match &self.ids {
            Some(ids) => ids[level],
            None => identify(&self.pack.levels[level]),
        }
    }

    /// Counts the solved levels, if their identities are known.
    pub(super) fn count_solved(&mut self, store: &Store) {
        let count =
            |ids: &LevelIds| ids.iter().flatten().filter(|it| store.is_solved(it.id)).count();
        self.solved = self.ids.as_ref().map(count);
    }

    /// The levels that this shelf could gain `today`.
    pub fn orders(&self, today: u64) -> Vec<Order> {
        match self.series {
            Some(Series::Endless(difficulty)) => vec![Order::Endless(Style::Rooms, difficulty)],
            Some(Series::Styled(style)) => Difficulty::ALL
                .iter()
                .map(|&difficulty| Order::Endless(style, difficulty))
                .collect(),
            Some(Series::Daily) => {
                let title = Order::Daily(today).title(self);
                let is_new = self.pack.levels.iter().all(|level| level.title != title);
                Vec::from_iter(is_new.then_some(Order::Daily(today)))
            }
            Some(Series::Pasted) | None => Vec::new(),
        }
    }

    /// The level to make when the player goes on from `level`: one as hard as its title says.
    pub fn order_after(&self, level: usize, today: u64) -> Option<Order> {
        let (orders, title) = (self.orders(today), &self.pack.levels[level].title);
        let is_as_hard = |order: &&Order| matches!(order, Order::Endless(_, difficulty) if title.ends_with(difficulty.name()));
        orders.iter().find(is_as_hard).or(orders.first()).copied()
    }

    /// What opens this pack again in a later game.
    pub fn source(&self) -> String {
        match &self.pack.origin {
            Origin::BuiltIn | Origin::Imported => self.pack.name.clone(),
            Origin::Path(path) => path.to_string_lossy().into_owned(),
            Origin::Text => self.series.unwrap_or(Series::Pasted).source(),
        }
    }

    /// Whether its levels came from standard input or a paste, and will be gone after this game.
    pub fn is_loose(&self) -> bool {
        self.series.is_none() && self.pack.origin == Origin::Text
    }

    /// Whether this shelf and `other` are played one after the other.
    fn goes_with(&self, other: &Self) -> bool {
        matches!(self.pack.origin, Origin::BuiltIn | Origin::Path(_))
            && self.pack.origin == other.pack.origin
    }
}

impl Shelves {
    /// The packs `opened`, then the `built_in` ones and the series.
    pub fn new(opened: Vec<Pack>, built_in: impl IntoIterator<Item = Pack>, store: &Store) -> Self {
        let mut shelves = Self(Vec::new());
        shelves.add_missing(opened.into_iter().filter(|pack| pack.origin != Origin::BuiltIn));
        shelves.add_missing(built_in);
        let series =
            [Series::Daily].into_iter().chain(Difficulty::ALL.iter().copied().map(Series::Endless));
        let styled = Style::ALL.iter().copied().filter(|&style| style != Style::Rooms);
        shelves
            .0
            .extend(series.chain(styled.map(Series::Styled)).map(|series| series.shelf(store)));
        shelves.0.extend(Some(Series::Pasted.shelf(store)).filter(|shelf| shelf.len() > 0));
        shelves
    }

    /// Adds `pack`, and returns its shelf.
    pub fn add(&mut self, pack: Pack) -> usize {
        self.0.push(Shelf {
            pack: Arc::new(pack),
            series: None,
            ids: None,
            ids_wanted: false,
            solved: None,
        });
        self.0.len() - 1
    }

    /// Puts `pack` in the place of the one of its name, whose levels it must still have, or else adds it.
    pub fn renew(&mut self, pack: Pack) -> usize {
        let is_it = |old: &Shelf| old.pack.name == pack.name && old.pack.origin == pack.origin;
        let old = self.0.iter().position(|old| is_it(old) && old.len() <= pack.levels.len());
        let new = self.add(pack);
        old.inspect(|&old| _ = self.0.swap_remove(old)).unwrap_or(new)
    }

    pub fn add_missing(&mut self, packs: impl IntoIterator<Item = Pack>) {
        let before = self.0.len();
        for pack in packs {
            let same =
                |shelf: &Shelf| shelf.pack.name == pack.name && shelf.pack.origin == pack.origin;
            if !pack.levels.is_empty() && !self.0[..before].iter().any(same) {
                self.add(pack);
            }
        }
    }

    pub fn all(&self) -> &[Shelf] {
        &self.0
    }

    pub fn level(&self, spot: Spot) -> &Level {
        &self[spot.shelf].pack.levels[spot.level]
    }

    pub fn id(&self, spot: Spot) -> Option<LevelId> {
        self[spot.shelf].id(spot.level)
    }

    /// The par that a built-in level states. What other files claim is not proven.
    pub fn par(&self, spot: Spot) -> Option<Pushes> {
        let built_in = (self[spot.shelf].pack.origin == Origin::BuiltIn).then(|| self.level(spot));
        built_in?.field("Par")?.parse().ok().map(Pushes)
    }

    /// The levels of `shelf` and of the packs that go with it, in order of play.
    pub fn course(&self, shelf: usize) -> impl DoubleEndedIterator<Item = Spot> + Clone {
        self.spots(move |index, other| index == shelf || other.goes_with(&self[shelf]))
    }

    /// The levels that follow `here` in its course.
    pub fn after(&self, here: Spot) -> impl Iterator<Item = Spot> {
        self.course(here.shelf).skip_while(move |&spot| spot != here).skip(1)
    }

    /// The levels that `source` opens, in the order that numbers them.
    pub fn of_source(&self, source: &str) -> impl DoubleEndedIterator<Item = Spot> + Clone {
        self.spots(move |_, shelf| shelf.source() == source)
    }

    fn spots(
        &self,
        wanted: impl Fn(usize, &Shelf) -> bool + Clone,
    ) -> impl DoubleEndedIterator<Item = Spot> + Clone {
        let shelves = self.0.iter().enumerate().filter(move |(index, shelf)| wanted(*index, shelf));
        shelves
            .flat_map(|(shelf, levels)| (0..levels.len()).map(move |level| Spot { shelf, level }))
    }

    /// How a later game finds `spot` again.
    pub fn place(&self, spot: Spot) -> Option<Place> {
        let source = self[spot.shelf].source();
        let level = self.of_source(&source).position(|other| other == spot)? + 1;
        Some(Place { source, level, id: self.id(spot)? })
    }

    /// The level of `place`, wherever it has moved to in its source; or else the one that now has
    /// its number.
    pub fn find(&self, place: &Place) -> Option<Spot> {
        let spots = self.of_source(&place.source);
        let numbered = spots.clone().nth(place.level.saturating_sub(1));
        let same = |spot: &Spot| self.id(*spot) == Some(place.id);
        numbered.into_iter().chain(spots).find(same).or(numbered)
    }
}

impl Index<usize> for Shelves {
    type Output = Shelf;

    fn index(&self, shelf: usize) -> &Shelf {
        &self.0[shelf]
    }
}

impl IndexMut<usize> for Shelves {
    fn index_mut(&mut self, shelf: usize) -> &mut Shelf {
        &mut self.0[shelf]
    }
}
