//! A solution being played for the player to watch: the coach's, or a stored one.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::{Aid, Pace, Play};
use crate::coach::{Coach, Count};
use crate::explain::sentence::Sentence;
use crate::explain::{Diagram, Marks, PlanStage, Step};
use crate::game::Game;
use crate::rules::{Direction, Push, Pushes, Solution, Square};

/// The time to read one character of a caption.
const READING_PACE: Duration = Duration::from_millis(45);
/// From this speed on, auto-solve does not wait for its captions to be read.
const HURRIED_SPEED: u8 = 7;

/// How long auto-solve waits for the ideas that it opens with.
const IDEAS_WAIT: Duration = Duration::from_secs(1);

pub struct Autoplay {
    script: Script,
    pub state: State,
    /// False while the player watches a solution of their own.
    is_help: bool,
    /// Whether it has yet to ask for the ideas of the position.
    is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The next move is due at this time.
    Running(Instant),
    /// It waits for the ideas of the position, at most until this time.
    Opening(Instant),
    /// It runs as soon as the coach has a solution.
    Waiting,
    /// It makes one push as soon as the coach has a solution, and pauses.
    Stepping,
    Paused,
}

enum Script {
    Plan(Box<Planned>),
    /// Played from the start of the level, move for move.
    Stored(Solution),
}

/// The coach's solution, and how far it has been told.
#[derive(Default)]
struct Planned {
    /// The pushes that the game had made when this solution began.
    after: Pushes,
    /// What the attempt comes to with it, by the coach's metric.
    total: u32,
    pushes: Vec<Push>,
    steps: Vec<Step>,
    /// Each with the indices of its pushes.
    stages: Vec<(Range<usize>, PlanStage)>,
    /// The idea of the level, which is on show until the first stage is announced.
    idea: Option<Diagram>,
    /// The index of the last stage that was given time to be read.
    announced: Option<usize>,
}

impl Planned {
    fn new(coach: &mut Coach, game: &Game, total: u32) -> Option<Self> {
        let plan = coach.steps()?;
        let ideas = coach.ideas();
        let steps = plan.steps().to_vec();
        let mut end = 0;
        let with_pushes = |stage: PlanStage| {
            let start = end;
            end += steps[stage.steps.clone()]
                .iter()
                .map(|step| step.marks.pushes.len())
                .sum::<usize>();
            (start..end, stage)
        };
        let stages = plan.stages(ideas).into_iter().map(with_pushes).collect();
        let pushes = steps.iter().flat_map(|step| &step.marks.pushes).copied().collect();
        let idea = ideas.first().map(|idea| idea.diagram().clone());
        Some(Self { after: game.pushes(), total, pushes, steps, stages, idea, announced: None })
    }

    /// How many of its pushes are among the first `made` of the game.
    fn done(&self, made: Pushes) -> Option<usize> {
        made.0.checked_sub(self.after.0).map(|done| done as usize)
    }

    fn stage_after(&self, made: Pushes) -> Option<usize> {
        let done = self.done(made)?;
        self.stages.iter().position(|(pushes, _)| pushes.contains(&done))
    }

    /// How long to wait before the next move, so that a new caption can be read.
    fn announce(
        &mut self,
        made: Pushes,
        is_starting: bool,
        interval: Duration,
    ) -> Option<Duration> {
        let reading = |sentence: &Sentence| READING_PACE * sentence.width() as u32;
        if let Some(idea) = self.idea.as_ref().filter(|_| is_starting) {
            return Some(reading(&idea.sentence));
        }
        self.idea = None;
        let index = self.stage_after(made).filter(|&index| self.announced != Some(index))?;
        self.announced = Some(index);
        let (pushes, stage) = &self.stages[index];
        // Some of the reading is done while the boxes move.
        let (reading, moving) = (reading(&stage.sentence), interval * pushes.len() as u32);
        Some(reading.saturating_sub(moving).max(reading / 2))
    }
}

impl Autoplay {
    pub fn solving(state: State) -> Self {
        Self { script: Script::Plan(Box::default()), state, is_help: true, is_new: true }
    }

    pub fn replaying(solution: Solution, is_help: bool) -> Self {
        Self { script: Script::Stored(solution), state: State::Waiting, is_help, is_new: false }
    }

    /// The time that one move takes at a speed from 1 to 9.
    pub fn interval(speed: u8) -> Duration {
        const MILLISECONDS: [u64; 9] = [600, 400, 260, 170, 110, 70, 40, 20, 8];
        Duration::from_millis(MILLISECONDS[usize::from(speed.clamp(1, 9) - 1)])
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.script, Script::Stored(_))
    }

    pub fn due(&self) -> Option<Instant> {
        if let State::Running(due) | State::Opening(due) = self.state { Some(due) } else { None }
    }

    /// The idea that auto-solve opens with, while it is on show.
    pub fn opening(&self) -> Option<&Diagram> {
        let Script::Plan(plan) = &self.script else { return None };
        plan.idea.as_ref().filter(|_| self.due().is_some())
    }

    /// What is said of the push after the first `made` of the game: its stage while auto-solve runs,
    /// and else its step. `shows_box` tells where the picture has boxes, since it may lag.
    pub fn narration(
        &self,
        made: Pushes,
        shows_box: impl Fn(Square) -> bool,
    ) -> Option<(Sentence, Marks)> {
        let Script::Plan(plan) = &self.script else { return None };
        let done = plan.done(made)?;
        let shown = done + usize::from(!shows_box(plan.pushes.get(done)?.from));
        let (pushes, stage) = &plan.stages[plan.stage_after(made)?];
        if self.due().is_some() {
            return Some((
                stage.sentence.clone(),
                stage.marks.after(&plan.pushes[pushes.start..shown]),
            ));
        }
        let mut start = pushes.start;
        for step in &plan.steps[stage.steps.clone()] {
            let route = &step.marks.pushes;
            if done < start + route.len() {
                let (made, rest) = route.split_at(shown - start);
                return Some((
                    step.idea(),
                    Marks { pushes: rest.to_vec(), ..step.marks.after(made) },
                ));
            }
            start += route.len();
        }
        None
    }

    /// The push to come, if it is the coach's.
    fn next_push(&self, game: &Game) -> Option<Push> {
        let Script::Plan(plan) = &self.script else { return None };
        plan.pushes.get(plan.done(game.pushes())?).copied()
    }

    /// Takes the coach's solution if it is the first or a shorter one. It starts from where the
    /// boxes stand, so the picture never jumps.
    pub fn consult(&mut self, coach: &mut Coach, game: &Game) {
        let is_under_way = self.next_push(game).is_some();
        if let Script::Plan(plan) = &mut self.script
            && let Some(total) = coach.total().filter(|&total| !is_under_way || total < plan.total)
            && let Some(new) = Planned::new(coach, game, total)
        {
            // A search can find many shorter solutions in a row, and none must stop the show.
            **plan =
                if is_under_way { Planned { idea: None, announced: Some(0), ..new } } else { new };
        }
    }

    /// Makes it take the coach's next solution, whatever its length.
    pub fn forget_plan(&mut self) {
        if let Script::Plan(plan) = &mut self.script {
            **plan = Planned::default();
        }
    }

    /// How long to wait before the next move, so that a new caption can be read.
    fn time_to_read(&mut self, game: &Game, speed: u8) -> Option<Duration> {
        let Script::Plan(plan) = &mut self.script else { return None };
        if speed >= HURRIED_SPEED || self.state == State::Stepping {
            plan.idea = None;
            plan.announced = plan.stage_after(game.pushes());
            return None;
        }
        plan.announce(game.pushes(), self.state == State::Waiting, Self::interval(speed))
    }

    /// The steps up to and including the next push; none while there is no solution.
    pub fn next_steps(&self, game: &Game) -> Vec<Direction> {
        match &self.script {
            Script::Plan(_) => self
                .next_push(game)
                .and_then(|push| game.position().steps_for(push))
                .unwrap_or_default(),
            Script::Stored(solution) => {
                let ahead = solution.moves().get(game.moves().len()..).unwrap_or_default();
                let leg = ahead.split_inclusive(|step| step.is_push()).next().unwrap_or_default();
                leg.iter().map(|step| step.direction()).collect()
            }
        }
    }
}

impl Play {
    pub fn toggle_auto_solve(&mut self) {
        let paused = self.autoplay.as_ref().is_none_or(|auto| auto.state == State::Paused);
        self.set_autoplay(if paused { State::Waiting } else { State::Paused });
    }

    fn set_autoplay(&mut self, state: State) {
        if self.autoplay.is_none() && !self.can_help() {
            return;
        }
        self.aid = None;
        self.autoplay.get_or_insert_with(|| Autoplay::solving(state)).state = state;
        self.wake_coach();
    }

    /// Goes one push on, through the history or the solution being watched, and says whether there
    /// is one. It never begins an auto-solve, which would be help that the player did not ask for.
    pub fn push_on(&mut self) -> bool {
        if self.autoplay.is_none() {
            let changed = self.attempt.jump(Game::redo_push);
            self.arrive(changed);
            return changed;
        }
        self.set_autoplay(State::Stepping);
        true
    }

    pub fn push_back(&mut self) {
        self.pause();
        // Going further would undo a restart, and leave the solution behind.
        self.attempt.jump(|game| !game.moves().is_empty() && game.undo_push());
    }

    /// Holds an auto-solve while the board is out of sight.
    pub fn pause(&mut self) {
        if let Some(autoplay) = &mut self.autoplay {
            autoplay.state = State::Paused;
        }
    }

    /// Makes the move that is due, if one is.
    pub(super) fn make_due_move(&mut self, now: Instant, speed: u8) {
        let Some(autoplay) = &mut self.autoplay else { return };
        let game = self.attempt.game();
        if !autoplay.is_replay()
            && (game.awaits_first_push() || self.coach.count() == Some(Count::Dead))
        {
            // Asking for a hint makes the coach explain, in any mode.
            self.aid = Some(Aid::Hint { gentle: false, moves: game.moves().len(), shown: None });
            self.autoplay = None;
            return;
        }
        if std::mem::take(&mut autoplay.is_new) && speed < HURRIED_SPEED {
            autoplay.state = State::Opening(now + IDEAS_WAIT);
            self.job = self.coach.want_ideas().or(self.job.take());
        }
        match autoplay.state {
            State::Opening(until) if now < until && !self.coach.has_all_ideas() => return,
            State::Opening(_) => autoplay.state = State::Waiting,
            // A player who speeds up does not wait out the time for reading.
            State::Running(due) if speed >= HURRIED_SPEED => {
                autoplay.state = State::Running(due.min(now + Autoplay::interval(speed)));
            }
            _ => {}
        }
        autoplay.consult(&mut self.coach, game);
        if autoplay.state == State::Paused || autoplay.due().is_some_and(|due| now < due) {
            return;
        }
        if let Some(time) = autoplay.time_to_read(game, speed) {
            autoplay.state = State::Running(now + time);
            self.attempt.mark_helped();
            return;
        }
        let (mut steps, mut pace) = (autoplay.next_steps(game), Pace::Stride);
        autoplay.state = match autoplay.state {
            State::Stepping if steps.is_empty() => return,
            _ if steps.is_empty() => {
                autoplay.state = State::Waiting;
                return;
            }
            State::Stepping => State::Paused,
            _ => {
                // A walk of the coach's teaches nothing, so it goes twice as fast.
                let is_hurried = steps.len() > 1 && !autoplay.is_replay();
                let interval = Autoplay::interval(speed) / if is_hurried { 2 } else { 1 };
                steps.truncate(1);
                pace = Pace::Timed(interval);
                State::Running(now + interval)
            }
        };
        if autoplay.is_help {
            self.attempt.mark_helped();
        }
        self.attempt.advance(pace, |game| _ = game.play(steps));
    }
}
