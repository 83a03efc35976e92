//! Shares the cores among strategies: the one that has had least, for its share, goes next.

use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

/// A strategy's place in the queue for the cores.
#[derive(Clone, Copy)]
pub struct Ticket(usize);

/// How many better solutions have been announced.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct News(u64);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Activity {
    Waiting,
    Running,
    Resting,
    /// Was resting when the last strategy that could have woken it left.
    Dismissed,
    Gone,
}

struct Runner {
    activity: Activity,
    share: u32,
    /// Effort spent, divided by the share.
    served: u64,
    thread: Option<Thread>,
}

#[derive(Default)]
struct Queue {
    runners: Vec<Runner>,
    /// What the latest runner to start had been served: one that wakes gets no credit for resting.
    now: u64,
    news: News,
    news_told: News,
}

pub struct Turns {
    cores: usize,
    queue: Mutex<Queue>,
    for_observer: Condvar,
}

impl Queue {
    fn count(&self, activity: Activity) -> usize {
        self.runners.iter().filter(|runner| runner.activity == activity).count()
    }

    fn fill(&mut self, cores: usize) {
        for _ in self.count(Activity::Running)..cores {
            let waiting = self.runners.iter_mut().filter(|it| it.activity == Activity::Waiting);
            let Some(next) = waiting.min_by_key(|runner| runner.served) else { break };
            self.now = next.served;
            next.wake(Activity::Running);
        }
        if self.count(Activity::Running) == 0 {
            let resting = self.runners.iter_mut().filter(|it| it.activity == Activity::Resting);
            resting.for_each(|runner| runner.wake(Activity::Dismissed));
        }
    }
}

impl Runner {
    fn wake(&mut self, activity: Activity) {
        self.activity = activity;
        self.thread.iter().for_each(Thread::unpark);
    }
}

impl Turns {
    pub fn new(cores: NonZeroUsize, shares: impl Iterator<Item = u32>) -> Self {
        let runner = |share| Runner { activity: Activity::Waiting, share, served: 0, thread: None };
        let mut queue = Queue { runners: shares.map(runner).collect(), ..Queue::default() };
        queue.fill(cores.get());
        Self { cores: cores.get(), queue: Mutex::new(queue), for_observer: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// One for each share, in their order.
    pub fn tickets(&self) -> impl Iterator<Item = Ticket> + use<> {
        (0..self.lock().runners.len()).map(Ticket)
    }

    pub fn set_share(&self, ticket: Ticket, share: u32) {
        self.lock().runners[ticket.0].share = share;
    }

    /// Blocks until `ticket` may run; false if it never will.
    pub fn await_turn(&self, ticket: Ticket) -> bool {
        loop {
            let mut queue = self.lock();
            let runner = &mut queue.runners[ticket.0];
            match runner.activity {
                Activity::Running => return true,
                Activity::Dismissed | Activity::Gone => return false,
                Activity::Waiting | Activity::Resting => runner.thread = Some(thread::current()),
            }
            drop(queue);
            thread::park();
        }
    }

    /// Ends a turn that took `spent`, and waits for the next.
    pub fn pass(&self, ticket: Ticket, spent: u64) {
        let mut queue = self.lock();
        let runner = &mut queue.runners[ticket.0];
        runner.served += spent / u64::from(runner.share.max(1));
        runner.activity = Activity::Waiting;
        queue.fill(self.cores);
        drop(queue);
        self.await_turn(ticket);
    }

    pub fn news(&self) -> News {
        self.lock().news
    }

    /// Waits for later news than `heard`, then for a turn; false if none can come.
    pub fn rest(&self, ticket: Ticket, heard: News) -> bool {
        let mut queue = self.lock();
        if queue.news == heard {
            queue.runners[ticket.0].activity = Activity::Resting;
            queue.fill(self.cores);
        }
        drop(queue);
        self.await_turn(ticket)
    }

    /// Tells the resting strategies and the observer of a better solution.
    pub fn announce(&self) {
        let mut queue = self.lock();
        queue.news.0 += 1;
        let now = queue.now;
        for runner in queue.runners.iter_mut().filter(|it| it.activity == Activity::Resting) {
            runner.activity = Activity::Waiting;
            runner.served = runner.served.max(now);
        }
        queue.fill(self.cores);
        self.for_observer.notify_one();
    }

    pub fn leave(&self, ticket: Ticket) {
        let mut queue = self.lock();
        queue.runners[ticket.0].activity = Activity::Gone;
        queue.fill(self.cores);
        self.for_observer.notify_one();
    }

    /// Waits at most `patience` for a better solution; false once every strategy has left.
    pub fn await_news(&self, patience: Duration) -> bool {
        let busy = |queue: &Queue| queue.count(Activity::Gone) < queue.runners.len();
        let quiet = |queue: &mut Queue| busy(queue) && queue.news == queue.news_told;
        let waited = self.for_observer.wait_timeout_while(self.lock(), patience, quiet);
        let (mut queue, _) = waited.unwrap_or_else(PoisonError::into_inner);
        queue.news_told = queue.news;
        busy(&queue)
    }
}
