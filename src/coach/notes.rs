//! What a study has found, and how much of it the coach has been told.

use super::job::{Activity, Findings, Job, Reasons, Reply};
use super::judgement::Count;
use super::lookout::Lookout;
use crate::solver::Cancel;
use crate::solver::explain::DeadEnd;

pub struct Notes<'a> {
    /// The findings go into its tree.
    pub job: Job,
    pub nodes: u64,
    reasons: Reasons,
    lookout: Lookout,
    told_revision: u64,
    told_activity: Activity,
    on_reply: &'a mut dyn FnMut(Reply),
}

impl<'a> Notes<'a> {
    pub fn new(job: Job, cancel: &Cancel, on_reply: &'a mut dyn FnMut(Reply)) -> Self {
        let (told_revision, told_activity) = (job.revision(), Activity::on(job.count(), 0));
        let (reasons, lookout) = (Reasons::default(), Lookout::new(cancel));
        Self { job, nodes: 0, reasons, lookout, told_revision, told_activity, on_reply }
    }

    /// Whether the position is dead, and the coach has not been told why.
    pub fn lack_dead_end(&self) -> bool {
        self.reasons.dead_end.is_none() && self.job.count() == Count::Dead
    }

    fn lack_solution(&self) -> bool {
        matches!(self.job.count(), Count::AtLeast(_))
    }

    /// Replies if there is news.
    pub fn tell(&mut self) {
        let activity = Activity::on(self.job.count(), self.nodes);
        if self.lack_solution()
            && let Some(outlook) = self.lookout.poll(self.job.game.position())
        {
            self.reasons.outlook = Some(outlook.into());
            self.tell_all(activity);
        } else if self.told_revision != self.job.revision() {
            self.tell_all(activity);
        } else if std::mem::replace(&mut self.told_activity, activity) != activity {
            (self.on_reply)(Reply { job: self.job.id, activity, findings: None });
        }
    }

    pub fn tell_dead_end(&mut self, dead_end: DeadEnd) {
        self.reasons.dead_end = Some(dead_end.into());
        self.tell_all(Activity::Pondering);
    }

    /// Sends the last reply.
    pub fn close(mut self) {
        if self.lack_solution()
            && let Some(outlook) = self.lookout.finish(self.job.game.position())
        {
            self.reasons.outlook = Some(outlook.into());
        }
        self.tell_all(Activity::Resting);
    }

    fn tell_all(&mut self, activity: Activity) {
        (self.told_revision, self.told_activity) = (self.job.revision(), activity);
        let (tree, other_tree) = (self.job.tree.clone(), self.job.other_tree.clone());
        let findings = Some(Findings { tree, other_tree, reasons: self.reasons.clone() });
        (self.on_reply)(Reply { job: self.job.id, activity, findings });
    }
}
