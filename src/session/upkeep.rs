//! The round that a session makes: it begins, hears news, and settles after each change.

use super::notices::Notices;
use super::play::Play;
use super::shelves::{Orders, Shelves};
use super::state::{Clock, Session};
use super::work::News;
use crate::game::Game;
use crate::store::{Settings, Store};

impl Session {
    pub fn new(
        play: Play,
        shelves: Shelves,
        store: Store,
        settings: Settings,
        clock: Clock,
    ) -> Self {
        let mut session = Self {
            clock,
            settings,
            shelves,
            play,
            notices: Notices::default(),
            editing: Default::default(),
            is_shortening: false,
            shades_dead_squares: false,
            knows_price_of_help: false,
            store,
            orders: Orders::default(),
            requests: Vec::new(),
            just_opened: false,
        };
        session.begin_level();
        session
    }

    /// A session on the first level of `levels`, a level file's text, that saves nothing.
    #[cfg(any(test, feature = "internals"))]
    pub fn in_memory(levels: &str, settings: Settings) -> Self {
        use super::shelves::Spot;
        use crate::formats::Collection;
        use crate::library::{Origin, Pack};

        let collection =
            Collection::read("levels.sok", levels.as_bytes()).expect("these are levels");
        let pack = Pack::new("levels", Origin::Path("/levels.sok".into()), collection);
        let store = Store::in_memory();
        let shelves = Shelves::new(vec![pack], [], &store);
        let play =
            Play::open(&shelves, Spot { shelf: 0, level: 0 }, &store).expect("the first is valid");
        let clock = Clock { today: 20_000, ..Clock::read() };
        Self::new(play, shelves, store, settings, clock)
    }

    pub fn hear(&mut self, news: News) {
        match news {
            News::Analysed(reply) => self.hear_analyst(reply),
            News::Generated(order, level) => self.deliver(order, level),
            News::Shelved(packs) => self.shelves.add_missing(packs),
            News::Identified(pack, ids) => self.note_identities(&pack, ids),
            News::Shortened(job, solution) => self.keep_shortened(&job, solution),
            News::Errand(tidings) => self.hear_errand(*tidings),
            News::Problem(problem) => self.notices.report(problem, self.clock.now),
        }
    }

    /// Does all that follows from a change, or from the passing of time. Given a `trial`, another game
    /// of the open level, the coach follows that in the place of the attempt.
    pub fn settle(&mut self, trial: Option<&Game>) {
        self.follow(trial);
        self.serve();
        self.make_due_move();
        // Serving and auto-solve may have moved.
        self.follow(trial);
        self.save();
        self.settle_editor();
    }
}
