//! The thread that writes changed settings, so that no key waits for the disk.

use std::mem::discriminant;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::file::SettingsFile;
use super::values::Setting;
use crate::store::trouble::Trouble;

/// A handle on the thread. Dropping it waits until all is written.
pub struct SettingsWriter(Option<(Sender<Setting>, JoinHandle<()>)>);

impl SettingsWriter {
    /// Starts the thread, which calls `on_trouble` for each change that `file` does not take.
    pub fn spawn(file: SettingsFile, on_trouble: impl Fn(Trouble) + Send + 'static) -> Self {
        let (changes, inbox) = mpsc::channel();
        let thread = thread::spawn(move || {
            while let Ok(first) = inbox.recv() {
                // A held key outruns the disk, and only its last value matters.
                let mut waiting: Vec<Setting> = vec![first];
                for newer in inbox.try_iter() {
                    waiting.retain(|older| discriminant(older) != discriminant(&newer));
                    waiting.push(newer);
                }
                let troubles = waiting.into_iter().filter_map(|it| file.change(it).err());
                troubles.for_each(&on_trouble);
            }
        });
        Self(Some((changes, thread)))
    }

    /// Has `setting` written, and returns at once.
    pub fn change(&self, setting: Setting) {
        if let Some((changes, _)) = &self.0 {
            _ = changes.send(setting);
        }
    }
}

impl Drop for SettingsWriter {
    fn drop(&mut self) {
        if let Some((changes, thread)) = self.0.take() {
            drop(changes);
            _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;
    use crate::store::disk::Lock;
    use crate::store::{CoachMode, Settings};

    #[test]
    fn changes_do_not_wait_for_the_file_and_the_last_of_each_is_written() {
        let folder = TempDir::new().unwrap();
        let file = SettingsFile::new(folder.path());
        let writer = SettingsWriter::spawn(file.clone(), drop);
        let lock = Lock::take(folder.path()).unwrap();
        for setting in [Setting::Speed(6), Setting::Coach(CoachMode::Off), Setting::Speed(7)] {
            writer.change(setting);
        }
        drop(lock);
        drop(writer);
        let expected = Settings { speed: 7, coach: CoachMode::Off, ..Settings::default() };
        assert_eq!(file.read(|_, _| Ok(())), (expected, vec![]));
    }
}
