//! What a study has found, and how much of it the coach has been told.

use super::job::{Activity, Findings, Job, Reply};
use super::{Blame, Count};

pub struct Notes<'a> {
    /// The findings go into its tree.
    pub job: Job,
    pub nodes: u64,
    blame: Option<Blame>,
    told_revision: u64,
    told_activity: Activity,
    on_reply: &'a mut dyn FnMut(Reply),
}

impl<'a> Notes<'a> {
    pub fn new(job: Job, on_reply: &'a mut dyn FnMut(Reply)) -> Self {
        let (told_revision, told_activity) = (job.revision(), Activity::on(job.count(), 0));
        Self { job, nodes: 0, blame: None, told_revision, told_activity, on_reply }
    }

    /// Whether the position is dead, and the coach has not been told why.
    pub fn lack_blame(&self) -> bool {
        self.blame.is_none() && self.job.count() == Count::Dead
    }

    /// Replies if there is news.
    pub fn tell(&mut self) {
        let activity = Activity::on(self.job.count(), self.nodes);
        if self.told_revision != self.job.revision() {
            self.tell_all(activity);
        } else if std::mem::replace(&mut self.told_activity, activity) != activity {
            (self.on_reply)(Reply { job: self.job.id, activity, findings: None });
        }
    }

    pub fn tell_blame(&mut self, blame: Blame) {
        self.blame = Some(blame);
        self.tell_all(Activity::Pondering);
    }

    /// Sends the last reply.
    pub fn close(mut self) {
        self.tell_all(Activity::Resting);
    }

    fn tell_all(&mut self, activity: Activity) {
        (self.told_revision, self.told_activity) = (self.job.revision(), activity);
        let (tree, other_tree) = (self.job.tree.clone(), self.job.other_tree.clone());
        let findings = Some(Findings { tree, other_tree, blame: self.blame.clone() });
        (self.on_reply)(Reply { job: self.job.id, activity, findings });
    }
}
