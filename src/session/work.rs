//! Work that takes time. The session asks for it, and never waits for it.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use super::editor::{EditorResponse, EditorTask, EditorWrite};
use super::packs::{LevelInfos, level_infos};
use super::play::Shortening;
use super::practice::{Chosen, choose};
use super::series::NewLevel;
use crate::coach::{Analyst, Job, Reply};
use crate::generator::{GeneratedLevel, Generator, daily_level};
use crate::library::{Library, Pack, Source};
use crate::rules::Solution;
use crate::solver::Cancel;
use crate::store::{Record, Setting, SettingsFile, Store};

/// The three kinds of background work.
pub enum Request {
    /// The analyst studies the position on the board, and drops the job before.
    Analyse(Box<Job>),
    /// The disk's thread writes in the order of asking, and finishes before the game ends.
    Write(Write),
    /// A task runs on a thread of its own until it is done or cancelled.
    Run(Task, Cancel),
}

pub enum Write {
    Setting(Setting),
    Editor(EditorWrite),
}

pub enum Task {
    /// Reads the imported packs, which may be too large for the start to wait for.
    ReadLibrary(Library),
    /// Works out the [`LevelInfos`] of each pack.
    Identify(Vec<Arc<Pack>>),
    Generate(NewLevel),
    Shorten(Box<Shortening>),
    Editor(EditorTask),
    /// Chooses what to practise at this time, from these records.
    ChoosePractice(Box<dyn Iterator<Item = Record> + Send>, u64),
}

/// What comes of a request. It names its subject, so that one that comes late is known.
pub enum Response {
    Analysed(Reply),
    LibraryRead(Vec<Pack>),
    Identified(Arc<Pack>, LevelInfos),
    Generated(NewLevel, GeneratedLevel),
    /// The shortest solution that was found, which may be the one that was given.
    Shortened(Box<Shortening>, Solution),
    Editor(Box<EditorResponse>),
    PracticeChosen(Chosen),
    Problem(String),
}

impl Task {
    /// Does the work on this thread.
    pub fn run(self, cancel: &Cancel, respond: &dyn Fn(Response)) {
        match self {
            Self::ReadLibrary(library) => {
                let Source { packs, problems, .. } = library.packs();
                problems.iter().for_each(|problem| respond(Response::Problem(problem.to_string())));
                respond(Response::LibraryRead(packs));
            }
            Self::Identify(packs) => {
                for pack in packs.into_iter().take_while(|_| !cancel.is_cancelled()) {
                    let infos = level_infos(&pack);
                    respond(Response::Identified(pack, infos));
                }
            }
            Self::Generate(wanted) => {
                if let Some(level) = generate(wanted, cancel) {
                    respond(Response::Generated(wanted, level));
                }
            }
            Self::ChoosePractice(records, now) => {
                let chosen = choose(records, now, cancel);
                if !cancel.is_cancelled() {
                    respond(Response::PracticeChosen(chosen));
                }
            }
            Self::Shorten(job) => {
                let solution = job.run(cancel);
                respond(Response::Shortened(job, solution));
            }
            Self::Editor(task) => task.run(cancel, &|it| respond(Response::Editor(it.into()))),
        }
    }
}

fn generate(wanted: NewLevel, cancel: &Cancel) -> Option<GeneratedLevel> {
    match wanted {
        NewLevel::Daily(day) => daily_level(day, cancel),
        NewLevel::Endless(style, difficulty) => {
            let seed = RandomState::new().hash_one(());
            Generator::new(difficulty, seed).with_style(style).level(0, cancel)
        }
    }
}

impl Write {
    fn run(self, settings: &SettingsFile) -> Option<Response> {
        match self {
            Self::Setting(setting) => {
                settings.change(setting).err().map(|error| Response::Problem(error.to_string()))
            }
            Self::Editor(write) => write.run().map(|it| Response::Editor(it.into())),
        }
    }

    /// A write takes the place of a waiting one with the same key, as a held key outruns the disk.
    fn key(&self) -> Option<PathBuf> {
        match self {
            Self::Setting(Setting::Speed(_)) => Some("speed".into()),
            Self::Setting(Setting::Theme(_)) => Some("theme".into()),
            Self::Setting(Setting::Coach(_)) => Some("coach".into()),
            Self::Setting(Setting::Metric(_)) => Some("metric".into()),
            Self::Editor(write) => write.recovery_path(),
        }
    }
}

/// The requests that are yet to reach the [`Workers`].
#[derive(Default)]
pub struct Requests(Vec<Request>);

/// A task under way, which stops when this is dropped. Whoever asks keeps one for each kind of task,
/// so the newest of its kind wins.
#[must_use]
pub struct Running(Cancel);

impl Requests {
    pub fn write(&mut self, write: Write) {
        self.0.push(Request::Write(write));
    }

    pub fn start(&mut self, task: Task) -> Running {
        let cancel = Cancel::new();
        self.0.push(Request::Run(task, cancel.clone()));
        Running(cancel)
    }

    pub fn append(&mut self, other: &mut Self) {
        self.0.append(&mut other.0);
    }

    pub fn take(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.0)
    }
}

impl Running {
    pub fn cancel(&self) {
        self.0.cancel();
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Hands each request to the thread that is to do it.
pub struct Workers {
    analyst: Analyst,
    settings: SettingsFile,
    respond: Arc<dyn Fn(Response) + Send + Sync>,
}

impl Workers {
    pub fn spawn(
        settings: SettingsFile,
        respond: impl Fn(Response) + Clone + Send + Sync + 'static,
    ) -> Self {
        let for_analyst = respond.clone();
        let analyst = Analyst::spawn(move |reply| for_analyst(Response::Analysed(reply)));
        Self { analyst, settings, respond: Arc::new(respond) }
    }

    /// The disk's thread is the one with which `store` writes progress.
    pub fn submit(&mut self, request: Request, store: &Store) {
        let respond = Arc::clone(&self.respond);
        match request {
            Request::Analyse(job) => self.analyst.submit(*job),
            Request::Write(write) => {
                let settings = self.settings.clone();
                store.write_later(write.key(), move || {
                    write.run(&settings).into_iter().for_each(&*respond)
                });
            }
            Request::Run(task, cancel) => _ = thread::spawn(move || task.run(&cancel, &*respond)),
        }
    }
}
