//! A sitting at the game. Nothing here knows of keys, terminals or pixels.
//!
//! A [`Session`] is made of parts that own their state: the [`Play`] of the open level, the [`Packs`]
//! within reach and the [`Editor`]. A screen works on the part that it needs, and the session's own
//! methods are those that join two parts. After each change the caller lets it [`Session::settle`],
//! and hands its [`Request`]s to the [`Workers`], whose [`Response`]s it then hears.

mod editor;
mod navigation;
mod notices;
mod opening;
mod packs;
mod pasting;
mod play;
mod practice;
mod series;
#[cfg(test)]
mod tests;
mod work;

use std::time::{Instant, SystemTime};

pub use editor::{Editor, Opening, Saving, Twin};
pub use notices::{Notices, READING_TIME};
pub use packs::{Address, LevelInfo, PackEntry, Packs, Tally};
pub use play::{
    Aid, AidKind, Autoplay, AutoplayState, Copied, ListedSolution, Motion, Pace, Play, Reason,
    Side, SolutionSource, TourStop, TrackedGame, Travel, Win,
};
pub use practice::{Practice, Score, Turn};
pub use series::{KeptPack, NewLevel};
pub use work::{Request, Response, Task, Workers};

use crate::formats::{Collection, Diagnostic};
use crate::game::{Game, Manner};
use crate::library::{Origin, Pack};
use crate::rules::{Board, Solution};
use crate::store::{SavedSolution, Setting, Settings, SolutionOrigin, Store};
use editor::Editing;
use navigation::Upcoming;
use play::Shortening;
use practice::drills::DAY;
use work::{Requests, Running, Write};

pub struct Session {
    pub clock: Clock,
    pub settings: Settings,
    pub notices: Notices,
    pub packs: Packs,
    pub play: Play,
    pub editing: Editing,
    /// While there is one, it has the board and the analyst.
    pub practice: Option<Practice>,
    upcoming: Upcoming,
    /// It may read files, so only methods that take `&mut self` use it, and no view can.
    store: Store,
    /// A draft is played on this store, which saves nothing.
    draft_store: Store,
    requests: Requests,
    /// It goes on when another level opens.
    shortening: Option<Running>,
    just_opened: bool,
}

/// The time of what is being handled.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub now: Instant,
    /// Days since 1970, in UTC.
    pub today: u64,
    /// Seconds since that day began.
    pub second: u64,
}

impl Clock {
    pub fn read() -> Self {
        let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs());
        Self { now: Instant::now(), today: seconds / DAY, second: seconds % DAY }
    }

    /// Seconds since 1970.
    fn seconds(self) -> u64 {
        self.today * DAY + self.second
    }

    /// The days until `time`, which is in seconds since 1970.
    pub fn days_until(self, time: u64) -> u64 {
        (time / DAY).saturating_sub(self.today)
    }
}

impl Session {
    fn new(
        packs: Packs,
        address: Address,
        store: Store,
        settings: Settings,
        clock: Clock,
    ) -> Result<Self, Diagnostic> {
        let mut session = Self {
            play: Play::open(&packs, address, &store, &settings)?,
            clock,
            settings,
            notices: Notices::default(),
            packs,
            editing: Editing::default(),
            practice: None,
            upcoming: Upcoming::default(),
            store,
            draft_store: Store::in_memory(),
            requests: Requests::default(),
            shortening: None,
            just_opened: false,
        };
        session.begin_level();
        Ok(session)
    }

    /// A session on the first level of `levels`, a level file's text, that saves nothing.
    pub fn in_memory(levels: &str, settings: Settings) -> Self {
        let collection =
            Collection::read("levels.sok", levels.as_bytes()).expect("these are levels");
        let pack = Pack::new("levels", Origin::Path("/levels.sok".into()), collection);
        let store = Store::in_memory();
        let mut packs = Packs::new(None, Vec::new(), &store);
        let address = Address { pack: packs.add(pack), level: 0 };
        let clock = Clock { today: 20_000, ..Clock::read() };
        Self::new(packs, address, store, settings, clock).expect("the first is valid")
    }

    /// Does all that follows from a change, or from the passing of time. Given a `trial`, another game
    /// of the open level, the coach follows that in the place of the attempt.
    pub fn settle(&mut self, trial: Option<&Game>) {
        self.play.settle(trial, self.clock.now, self.settings.speed, &mut self.notices);
        self.settle_practice();
        self.save();
        self.settle_editor();
    }

    /// Hands what has changed to the store.
    pub fn save(&mut self) {
        let now = self.clock.seconds();
        let (play, store) = self.play_with_store();
        play.save_drills(store, now);
        if play.save(store) {
            self.save_place();
            self.note_streak();
        }
    }

    /// The work that has been asked for since the last call.
    pub fn take_requests(&mut self) -> Vec<Request> {
        let job = match &mut self.practice {
            Some(practice) => practice.take_job(),
            None => self.play.take_job(),
        };
        let analysis = job.map(|job| Request::Analyse(job.into()));
        let editor = self.editing.editor.iter_mut().flat_map(|editor| editor.requests.take());
        analysis.into_iter().chain(self.requests.take()).chain(editor).collect()
    }

    pub fn hear(&mut self, response: Response) {
        match response {
            Response::Analysed(reply) => match &mut self.practice {
                Some(practice) => practice.hear(reply),
                None => self.play.hear(reply),
            },
            Response::PracticeChosen(chosen) => {
                if let Some(practice) = &mut self.practice {
                    practice.begin(chosen);
                }
            }
            Response::Generated(wanted, level) => self.receive_level(wanted, level),
            Response::LibraryRead(packs) => self.packs.add_missing(packs),
            Response::Identified(pack, infos) => self.packs.note_infos(&pack, infos),
            Response::Shortened(job, solution) => self.keep_shortened(&job, solution),
            Response::Editor(response) => self.hear_for_editor(*response),
            Response::Problem(problem) => self.notices.report(problem, self.clock.now),
        }
    }

    /// Changes a setting, for later games too.
    pub fn choose(&mut self, setting: Setting) {
        match setting {
            Setting::Theme(theme) => self.settings.theme = theme,
            Setting::Speed(speed) => self.settings.speed = speed,
            Setting::Coach(mode) => self.settings.coach = mode,
            Setting::Metric(metric) => self.settings.metric = metric,
        }
        self.play.obey(&self.settings);
        self.requests.write(Write::Setting(setting));
    }

    pub fn change_speed(&mut self, by: i8) {
        let (slowest, fastest) = Settings::SPEEDS.into_inner();
        let speed = self.settings.speed.saturating_add_signed(by).clamp(slowest, fastest);
        self.choose(Setting::Speed(speed));
        self.notices.say(format!("Auto-solve speed: {speed} of {fastest}."));
    }

    /// Has the positions of a new sitting chosen.
    pub fn begin_practice(&mut self) {
        self.play.rest();
        let task = Task::ChoosePractice(Box::new(self.store.records()), self.clock.seconds());
        self.practice = Some(Practice::new(self.requests.start(task)));
    }

    pub fn end_practice(&mut self) {
        self.practice = None;
        self.play.coach.lose_job();
    }

    /// An answer about the open level helps a try that is under way, as it does in the review.
    fn settle_practice(&mut self) {
        let Some(practice) = &mut self.practice else { return };
        practice.settle(&mut self.store, self.clock.seconds());
        let is_under_way = !self.play.game().push_list().is_empty() && !self.play.game().is_won();
        if is_under_way && practice.level_of_answer() == Some(self.play.id) {
            self.play.mark_helped();
        }
    }

    /// The board that is on show: that of the position to practise, or else of the open level.
    pub fn board(&self) -> &Board {
        let exercise = self.practice.as_ref().and_then(Practice::exercise);
        exercise.map_or(self.play.game().start(), |exercise| &exercise.start).board()
    }

    pub fn is_shortening(&self) -> bool {
        self.shortening.is_some()
    }

    /// Has `solution` of the open level shortened. A search that is under way stops instead, and
    /// hands in the best that it has.
    pub fn toggle_shortening(&mut self, solution: &Solution) {
        if let Some(running) = &self.shortening {
            return running.cancel();
        }
        let job = self.play.shortening(solution);
        self.shortening = Some(self.requests.start(Task::Shorten(job.into())));
    }

    /// A shorter solution is the solver's work, so it is saved as one with help.
    fn keep_shortened(&mut self, job: &Shortening, solution: Solution) {
        self.shortening = None;
        let Some(length) = job.gain(&solution) else {
            return self.notices.say("No shorter solution was found.");
        };
        self.notices.say(format!("Shortened to {length}, and saved as a solution with help."));
        self.play.coach.offer(&solution);
        let saved = SavedSolution::new(solution, Manner::Helped, SolutionOrigin::Shortened);
        let store = if job.is_draft { &mut self.draft_store } else { &mut self.store };
        store.save_solutions(&job.start, &job.name, vec![saved]);
    }

    /// The player's progress. Asking it may read files.
    pub fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    /// The open level, and the store that its game goes to.
    pub fn play_with_store(&mut self) -> (&mut Play, &mut Store) {
        let store = if self.play.is_draft { &mut self.draft_store } else { &mut self.store };
        (&mut self.play, store)
    }

    /// Whether a level has opened since the last [`Self::take_opened`].
    pub fn has_opened(&self) -> bool {
        self.just_opened
    }

    pub fn take_opened(&mut self) -> bool {
        std::mem::take(&mut self.just_opened)
    }
}
