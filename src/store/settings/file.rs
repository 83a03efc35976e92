//! Loading the settings file, and changing one value in it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;
use toml_edit::{DocumentMut, Item, TomlError, Value};

use super::parse::{SettingsError, parse, setting_named};
use super::values::{Setting, Settings};
use crate::formats::decode;
use crate::safe_write;
use crate::store::folder::{StoreError, read_if_there};
use crate::store::lock::Lock;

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

    /// The settings, and every mistake among them. `check_binding` says what is wrong with an
    /// action's name or a key's.
    pub fn read(
        &self,
        check_binding: impl Fn(&str, &str) -> Result<(), String>,
    ) -> (Settings, Vec<StoreError>) {
        match self.text() {
            Ok(text) => {
                let (settings, mistakes) = parse(&text, check_binding);
                (settings, mistakes.into_iter().map(|it| self.locate(&text, it)).collect())
            }
            Err(error) => (Settings::default(), vec![error]),
        }
    }

    /// Writes one value, and leaves the rest of the file as it is. A file that is not TOML is left
    /// for the player to mend.
    pub fn change(&self, setting: Setting) -> Result<(), StoreError> {
        let unsaved = |error: io::Error| StoreError::Unsaved {
            folder: self.folder.clone(),
            cause: error.to_string(),
        };
        let _lock = Lock::take(&self.folder).map_err(unsaved)?;
        let text = self.text()?;
        let mut changed = with_setting(&text, setting).map_err(|it| self.locate(&text, it))?;
        // Decoding has made every line end a line feed.
        if fs::read(self.path()).is_ok_and(|old| old.contains(&b'\r')) {
            changed = changed.replace('\n', "\r\n");
        }
        safe_write::replace(&self.path(), changed).map_err(unsaved)
    }

    fn path(&self) -> PathBuf {
        self.folder.join("settings.toml")
    }

    fn text(&self) -> Result<String, StoreError> {
        match read_if_there(&self.path()) {
            Ok(None) => Ok(TEMPLATE.to_owned()),
            Ok(Some(bytes)) => Ok(decode(&bytes).into_owned()),
            Err(error) => {
                Err(StoreError::Unreadable { path: self.path(), cause: error.to_string() })
            }
        }
    }

    fn locate(&self, text: &str, SettingsError { offset, cause }: SettingsError) -> StoreError {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        StoreError::Setting { folder: self.folder.clone(), line, cause }
    }
}

/// `text` with `setting` in it, and all else as it was. It must be TOML.
pub fn with_setting(text: &str, setting: Setting) -> Result<String, SettingsError> {
    let mut document: DocumentMut = text.parse().map_err(|error: TomlError| {
        SettingsError::new(error.span(), "no change is saved until this line is mended")
    })?;
    let (name, value) = match setting {
        Setting::Theme(theme) => ("theme", name_of(theme)),
        Setting::Speed(speed) => ("speed", Value::from(i64::from(speed))),
        Setting::Coach(mode) => ("coach", name_of(mode)),
        Setting::Metric(metric) => ("metric", Value::from(metric.name())),
    };
    let mut is_new = true;
    for (_, item) in document.iter_mut().filter(|(spelled, _)| setting_named(spelled) == name) {
        let mut value = value.clone();
        if let Some(old) = item.as_value() {
            value.decor_mut().clone_from(old.decor());
        }
        (*item, is_new) = (Item::Value(value), false);
    }
    if is_new {
        document[name] = Item::Value(value);
    }
    Ok(document.to_string())
}

fn name_of(variant: impl Serialize) -> Value {
    let value = toml::Value::try_from(variant).expect("a plain variant is a TOML string");
    Value::from(value.as_str().unwrap_or_default())
}

#[cfg(test)]
mod tests {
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
        assert_eq!(file.read(check_binding), (Settings::default(), vec![]));
        file.change(Setting::Coach(CoachMode::Off)).unwrap();
        let expected = Settings { coach: CoachMode::Off, ..Settings::default() };
        assert_eq!(file.read(check_binding), (expected, vec![]));
    }

    #[test]
    fn a_mistake_is_reported_with_its_line_and_costs_no_other_setting() {
        for (mistake, line, words) in [
            ("theme = \"pink\"", 2, "high-contrast"),
            ("theme = light", 2, "quoted"),
            ("coach = full # all of it", 2, "`full` must be quoted"),
            ("theme = ", 2, "quoted"),
            ("theme light", 2, "="),
            ("# fast\nspeed = 10", 3, "from 1 to 9"),
            ("sped = 1", 2, "no setting `sped`"),
            ("mouse = 3", 2, "true or false"),
            ("ascii = false", 2, "duplicate"),
            ("coach = \"off", 2, "string"),
            ("[keys]\nundo = [\n\"?!\"]", 4, "no such key"),
            ("[keys]\nundo = [\"u\"", 3, "array"),
            ("[keys]\nundo = []", 3, "needs a key"),
        ] {
            let keys = if mistake.contains("[keys]") { "" } else { "[keys]" };
            let text = format!("ascii = true\n{mistake}\n{keys}\nredo = [\"y\"]");
            let (settings, errors) = file_with(text).1.read(check_binding);
            let keys = vec![("redo".into(), vec!["y".into()])];
            assert_eq!(
                settings,
                Settings { ascii: true, keys, ..Settings::default() },
                "{mistake}"
            );
            let [error] = &errors[..] else { panic!("{mistake}: {errors:?}") };
            let message = error.to_string();
            assert!(message.contains(&format!("line {line}:")), "{message}");
            assert!(message.contains(words), "{message}");
        }
    }

    #[test]
    fn all_mistakes_are_named_in_order_and_a_wrong_key_costs_no_other() {
        let text = "speed = 0\ntheme = pink\n[keys]\nundo = [\"?!\", \"x\"]\nredo = \"x\"";
        let (settings, errors) = file_with(text).1.read(check_binding);
        assert_eq!(settings.keys, [("undo".into(), vec!["x".into()])]);
        let causes = ["from 1 to 9", "quoted", "no such key", "also a key of `undo`"];
        assert_eq!(errors.len(), causes.len());
        assert!(errors.iter().zip(causes).all(|(it, cause)| it.to_string().contains(cause)));
    }

    #[test]
    fn a_setting_that_is_added_at_the_end_of_the_file_is_told_its_place() {
        let no_action = |_: &str, _: &str| Err("no such action".to_owned());
        let (_, errors) = file_with("[keys]\nmouse = false").1.read(no_action);
        assert!(errors[0].to_string().contains("`mouse` must stand above [keys]"));
    }

    #[test]
    fn ordinary_spellings_and_encodings_are_no_mistakes() {
        let clean = "colours = \"256\"\ntheme = \"high-contrast\"\nspeed = 7\nmouse = false\n\
                     [keys]\nundo = [\"U\"]";
        let loose = "# café\ncolors = 256\nTheme = \"High Contrast\"\nspeed = \"7\"\nmouse = \"No\"\n\
                     [Keys]\nUndo = \"U\"";
        let expected = (file_with(clean).1.read(check_binding).0, vec![]);
        let utf16 = format!("\u{feff}{loose}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1: Vec<u8> = loose.chars().map(|sign| sign as u8).collect();
        for bytes in [loose.into(), latin1, utf16] {
            let (_folder, file) = file_with(bytes);
            assert_eq!(file.read(check_binding), expected);
            file.change(Setting::Theme(ThemeName::Light)).unwrap();
            assert!(fs::read_to_string(file.path()).unwrap().contains("Theme = \"light\""));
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
        assert_eq!(file.read(check_binding).0.keys, [("undo".into(), vec!["x".into()])]);
    }

    #[test]
    fn a_change_reaches_every_spelling_of_its_setting() {
        let (_folder, file) = file_with("Speed = 1\nspeed = 2\n");
        file.change(Setting::Speed(9)).unwrap();
        assert_eq!(file.read(check_binding).0.speed, 9);
    }

    #[test]
    fn a_file_from_a_windows_editor_is_read_and_changed() {
        let (_folder, file) = file_with("\u{feff}# mine\r\nspeed = 2 # slow\r\n");
        assert_eq!(file.read(check_binding).0.speed, 2);
        file.change(Setting::Speed(3)).unwrap();
        file.change(Setting::Coach(CoachMode::Off)).unwrap();
        let text = fs::read_to_string(file.path()).unwrap();
        assert_eq!(text, "# mine\r\nspeed = 3 # slow\r\ncoach = \"off\"\r\n");
    }

    #[test]
    fn a_file_that_is_not_toml_is_not_overwritten() {
        let (_folder, file) = file_with("theme = ");
        assert!(matches!(file.change(Setting::Speed(1)), Err(StoreError::Setting { line: 1, .. })));
        assert_eq!(fs::read_to_string(file.path()).unwrap(), "theme = ");
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_file_stays_linked_even_if_the_link_dangles() {
        let (_elsewhere, target) = file_with("speed = 2\n");
        let folder = TempDir::new().unwrap();
        let file = SettingsFile::new(folder.path());
        std::os::unix::fs::symlink(target.path(), file.path()).unwrap();
        file.change(Setting::Speed(3)).unwrap();
        assert_eq!(fs::read_to_string(target.path()).unwrap(), "speed = 3\n");

        fs::remove_file(target.path()).unwrap();
        file.change(Setting::Speed(4)).unwrap();
        assert!(file.path().is_symlink());
        assert_eq!(target.read(check_binding).0.speed, 4);
    }
}
