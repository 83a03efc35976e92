//! A solution being played for the player to watch: the coach's, or a stored one.

use std::time::{Duration, Instant};

use crate::coach::{Coach, Step};
use crate::game::Game;
use crate::rules::{Direction, Push, Pushes, Solution};

pub struct Autoplay {
    script: Script,
    pub state: State,
    /// False while the player watches a solution of their own.
    pub(super) is_help: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The next move is due at this time.
    Running(Instant),
    /// It runs as soon as the coach has a solution.
    Waiting,
    /// It makes one push as soon as the coach has a solution, and pauses.
    Stepping,
    Paused,
}

enum Script {
    /// The coach's pushes, of which the first follows `after` pushes of the game. With them the
    /// attempt comes to `total` by the coach's metric.
    Plan { after: Pushes, pushes: Vec<Push>, steps: Vec<Step>, total: u32 },
    /// Played from the start of the level, move for move.
    Stored(Solution),
}

impl Autoplay {
    pub fn solving(state: State) -> Self {
        Self {
            script: Script::Plan {
                after: Pushes(0),
                pushes: Vec::new(),
                steps: Vec::new(),
                total: 0,
            },
            state,
            is_help: true,
        }
    }

    pub fn replaying(solution: Solution, is_help: bool) -> Self {
        Self { script: Script::Stored(solution), state: State::Waiting, is_help }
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
        if let State::Running(due) = self.state { Some(due) } else { None }
    }

    /// The step that the push after the first `made` of the game belongs to, and what is left of it.
    pub fn step_after(&self, made: Pushes) -> Option<(&Step, &[Push])> {
        let Script::Plan { after, steps, .. } = &self.script else { return None };
        let mut rests = steps.iter().flat_map(|step| {
            let route = &step.marks.pushes;
            (0..route.len()).map(move |done| (step, &route[done..]))
        });
        rests.nth(made.0.checked_sub(after.0)? as usize)
    }

    /// The push to come, if it is the coach's.
    fn next_push(&self, game: &Game) -> Option<Push> {
        self.pushes_ahead(game).first().copied()
    }

    fn pushes_ahead(&self, game: &Game) -> &[Push] {
        let Script::Plan { after, pushes, .. } = &self.script else { return &[] };
        let made = game.pushes().0.checked_sub(after.0);
        made.and_then(|made| pushes.get(made as usize..)).unwrap_or_default()
    }

    /// Takes the coach's solution if it is the first or a shorter one. It starts from where the
    /// boxes stand, so the picture never jumps.
    pub fn consult(&mut self, coach: &mut Coach, game: &Game) {
        if let Script::Plan { total: planned, .. } = self.script
            && let Some(total) = coach.total()
            && (self.pushes_ahead(game).is_empty() || total < planned)
            && let Some(plan) = coach.steps()
        {
            let steps = plan.steps().to_vec();
            let pushes = steps.iter().flat_map(|step| &step.marks.pushes).copied().collect();
            self.script = Script::Plan { after: game.pushes(), pushes, steps, total };
        }
    }

    /// Makes it take the coach's next solution, whatever its length.
    pub fn forget_plan(&mut self) {
        if let Script::Plan { pushes, .. } = &mut self.script {
            pushes.clear();
        }
    }

    /// The steps up to and including the next push; none while there is no solution.
    pub fn next_steps(&self, game: &Game) -> Vec<Direction> {
        match &self.script {
            Script::Plan { .. } => self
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
