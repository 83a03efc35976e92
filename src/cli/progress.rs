//! The progress bar. It shows only on a terminal, and only once a run has lasted a moment.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const QUIET_START: Duration = Duration::from_millis(200);

const TEMPLATE: &str = "{spinner} {bar:20} {pos}/{len} {elapsed_precise} {wide_msg}";

pub(super) struct Progress {
    bar: Option<ProgressBar>,
    started: Instant,
    done: AtomicU64,
}

impl Progress {
    pub(super) fn new(levels: usize) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is sound");
            ProgressBar::new(levels as u64).with_style(style)
        });
        Self { bar, started: Instant::now(), done: AtomicU64::new(0) }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Says what is being worked on.
    pub(super) fn show(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = self.shown() {
            bar.set_position(self.done.load(Ordering::Relaxed));
            bar.set_message(message());
        }
    }

    /// Runs `print` with the bar out of the way, and counts one more level as done.
    pub(super) fn deliver<T>(&self, print: impl FnOnce() -> T) -> T {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        let Some(bar) = self.shown() else { return print() };
        let result = bar.suspend(print);
        bar.set_position(done);
        result
    }

    fn shown(&self) -> Option<&ProgressBar> {
        self.bar.as_ref().filter(|_| self.elapsed() >= QUIET_START)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
