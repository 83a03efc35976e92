//! Loading the settings file, and changing one value in it.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;
use toml_edit::{DocumentMut, Item, Value};

use super::parse::{Mistake, parse};
use super::values::{Setting, Settings};
use crate::store::disk::{self, Lock};
use crate::store::trouble::Trouble;

/// The file that the first change in the game starts from.
const TEMPLATE: &str = include_str!("template.toml");

/// `settings.toml`, which need not exist.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    folder: PathBuf,
}

impl SettingsFile {
    /// The file in `config_folder`.
    pub fn new(config_folder: &Path) -> Self {
        Self { folder: config_folder.to_owned() }
    }

    /// The settings. `check_binding` says what is wrong with an action's name or a key's.
    pub fn load(
        &self,
        check_binding: impl Fn(&str, &str) -> Result<(), String>,
    ) -> Result<Settings, Trouble> {
        let text = self.read()?;
        parse(&text, check_binding).map_err(|mistake| self.locate(&text, mistake))
    }

    /// Writes one value, and leaves the rest of the file as it is. A file that is not TOML is left
    /// for the player to mend.
    pub fn change(&self, setting: Setting) -> Result<(), Trouble> {
        let unsaved = |error: io::Error| Trouble::Unsaved {
            folder: self.folder.clone(),
            cause: error.to_string(),
        };
        let lock = Lock::take(&self.folder).map_err(unsaved)?;
        let text = self.read()?;
        let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            self.locate(&text, Mistake::new(error.span(), error.message()))
        })?;
        let (key, mut value) = match setting {
            Setting::Theme(theme) => ("theme", name_of(theme)),
            Setting::Speed(speed) => ("speed", Value::from(i64::from(speed))),
            Setting::Coach(mode) => ("coach", name_of(mode)),
        };
        if let Some(old) = document.get(key).and_then(Item::as_value) {
            value.decor_mut().clone_from(old.decor());
        }
        document[key] = Item::Value(value);
        lock.replace(&self.path(), &document.to_string()).map_err(unsaved)
    }

    fn path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    fn read(&self) -> Result<String, Trouble> {
        match disk::read(&self.path()) {
            Ok(None) => Ok(TEMPLATE.to_owned()),
            Ok(Some(bytes)) => String::from_utf8(bytes).map_err(|error| {
                let offset = error.utf8_error().valid_up_to();
                let mistake = Mistake::new(Some(offset..offset), "the text is not UTF-8");
                self.locate(&String::from_utf8_lossy(error.as_bytes()), mistake)
            }),
            Err(error) => Err(Trouble::Unreadable { path: self.path(), cause: error.to_string() }),
        }
    }

    fn locate(&self, text: &str, Mistake { offset, cause }: Mistake) -> Trouble {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Trouble::Setting { folder: self.folder.clone(), line, cause }
    }
}

fn name_of(variant: impl Serialize) -> Value {
    let value = toml::Value::try_from(variant).expect("a plain variant is a TOML string");
    Value::from(value.as_str().unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;
    use crate::store::{CoachMode, ThemeName};

    fn file_with(content: impl AsRef<[u8]>) -> (TempDir, SettingsFile) {
        let folder = TempDir::new().unwrap();
        let file = SettingsFile::new(folder.path());
        fs::write(file.path(), content).unwrap();
        (folder, file)
    }

    fn check_binding(_action: &str, key: &str) -> Result<(), String> {
        if key == "?!" { Err("no such key".to_owned()) } else { Ok(()) }
    }

    #[test]
    fn with_no_file_the_defaults_hold_and_a_change_writes_one() {
        let folder = TempDir::new().unwrap();
        let file = SettingsFile::new(&folder.path().join("new"));
        assert_eq!(file.load(check_binding), Ok(Settings::default()));
        file.change(Setting::Coach(CoachMode::Off)).unwrap();
        let expected = Settings { coach: CoachMode::Off, ..Settings::default() };
        assert_eq!(file.load(check_binding), Ok(expected));
    }

    #[test]
    fn a_mistake_is_reported_with_its_line() {
        let cases: [(&[u8], _, _); 8] = [
            (b"\ntheme = \"pink\"", 2, "high-contrast"),
            (b"# fast\n\nspeed = 10", 3, "from 1 to 9"),
            (b"ascii = true\nsped = 1", 2, "sped"),
            (b"ascii = true\ncoach = \"off", 2, "string"),
            (b"\n# caf\xe9", 2, "UTF-8"),
            (b"[keys]\nundo = [\n\"u\",\n\"?!\"]", 4, "no such key"),
            (b"[keys]\nundo = []", 2, "needs a key"),
            (b"[keys]\nredo = [\"x\"]\nundo = [\"x\"]", 3, "also a key of `redo`"),
        ];
        for (content, line, words) in cases {
            let (_folder, file) = file_with(content);
            let message = file.load(check_binding).unwrap_err().to_string();
            assert!(message.contains(&format!("line {line}:")), "{message}");
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn a_change_keeps_comments_and_other_values() {
        let (_folder, file) = file_with(
            "# mine\ntheme  = \"light\" # by day\n\n[keys]\n# left hand\nundo = [\"x\"]\n",
        );
        file.change(Setting::Theme(ThemeName::HighContrast)).unwrap();
        file.change(Setting::Speed(9)).unwrap();
        assert_eq!(
            fs::read_to_string(file.path()).unwrap(),
            "# mine\ntheme  = \"high-contrast\" # by day\nspeed = 9\n\n[keys]\n# left hand\nundo = [\"x\"]\n"
        );
        assert_eq!(file.load(check_binding).unwrap().keys, [("undo".into(), vec!["x".into()])]);
    }

    #[test]
    fn a_file_from_a_windows_editor_is_read_and_changed() {
        let (_folder, file) = file_with("\u{feff}# mine\r\nspeed = 2 # slow\r\n");
        assert_eq!(file.load(check_binding).unwrap().speed, 2);
        file.change(Setting::Speed(3)).unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        assert_eq!(text.lines().collect::<Vec<_>>(), ["# mine", "speed = 3 # slow"]);
    }

    #[test]
    fn a_file_that_is_not_toml_is_not_overwritten() {
        let (_folder, file) = file_with("theme = ");
        assert!(matches!(file.change(Setting::Speed(1)), Err(Trouble::Setting { line: 1, .. })));
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "theme = ");
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_file_stays_linked() {
        let (_elsewhere, target) = file_with("speed = 2\n");
        let folder = TempDir::new().unwrap();
        let file = SettingsFile::new(folder.path());
        std::os::unix::fs::symlink(target.path(), file.path()).unwrap();
        file.change(Setting::Speed(3)).unwrap();
        assert_eq!(fs::read_to_string(target.path()).unwrap(), "speed = 3\n");
    }
}
