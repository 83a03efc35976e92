//! The settings file. People edit it, so mistakes get a line number and comments are kept.

use std::collections::BTreeMap;
use std::io;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Spanned;
use toml_edit::{DocumentMut, Item, Value};

use super::Trouble;
use super::disk::{self, Lock};

/// The file that the first change in the game starts from.
const TEMPLATE: &str = include_str!("settings.toml");

/// How the player likes the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: ThemeName,
    /// Of auto-solve; one of [`Self::SPEEDS`].
    pub speed: u8,
    pub coach: CoachMode,
    pub colours: Colours,
    pub ascii: bool,
    pub mouse: bool,
    pub animate: bool,
    /// The actions that are given other keys, in the file's order.
    pub keys: Vec<(String, Vec<String>)>,
}

impl Settings {
    /// From slowest to fastest.
    pub const SPEEDS: RangeInclusive<u8> = 1..=9;
}

impl Default for Settings {
    fn default() -> Self {
        Written::default().settings()
    }
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    HighContrast,
}

impl ThemeName {
    /// The next in the cycle.
    pub fn next(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::HighContrast,
            Self::HighContrast => Self::Dark,
        }
    }
}

/// How much the coach says unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CoachMode {
    /// The count, verdicts, par and dead ends.
    #[default]
    Full,
    /// Par and dead ends.
    Warnings,
    /// Nothing.
    Off,
}

impl CoachMode {
    /// The next in the cycle.
    pub fn next(self) -> Self {
        match self {
            Self::Full => Self::Warnings,
            Self::Warnings => Self::Off,
            Self::Off => Self::Full,
        }
    }
}

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Colours {
    /// As many as its environment tells.
    #[default]
    Auto,
    True,
    #[serde(rename = "256")]
    Ansi256,
    #[serde(rename = "16")]
    Ansi16,
    None,
}

/// A setting that can be changed in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme(ThemeName),
    Speed(u8),
    Coach(CoachMode),
}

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

pub(super) struct Mistake {
    offset: usize,
    cause: String,
}

impl Mistake {
    fn new(span: Option<Range<usize>>, cause: &str) -> Self {
        let offset = span.map_or(0, |span| span.start);
        Self { offset, cause: cause.trim().replace(char::is_control, " ") }
    }
}

/// The file as it is written, with the place of each value that is checked later.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    theme: ThemeName,
    speed: Option<Spanned<u8>>,
    coach: CoachMode,
    colours: Colours,
    ascii: bool,
    mouse: Option<bool>,
    animate: Option<bool>,
    keys: BTreeMap<String, Spanned<Vec<Spanned<String>>>>,
}

impl Written {
    fn settings(self) -> Settings {
        let mut keys: Vec<_> = self.keys.into_iter().collect();
        keys.sort_by_key(|(_, keys)| keys.span().start);
        let plain =
            |keys: Vec<Spanned<String>>| keys.into_iter().map(Spanned::into_inner).collect();
        Settings {
            theme: self.theme,
            speed: self.speed.map_or(5, Spanned::into_inner),
            coach: self.coach,
            colours: self.colours,
            ascii: self.ascii,
            mouse: self.mouse.unwrap_or(true),
            animate: self.animate.unwrap_or(true),
            keys: keys
                .into_iter()
                .map(|(action, keys)| (action, plain(keys.into_inner())))
                .collect(),
        }
    }
}

pub(super) fn parse(
    text: &str,
    check_binding: impl Fn(&str, &str) -> Result<(), String>,
) -> Result<Settings, Mistake> {
    let written: Written =
        toml::from_str(text).map_err(|error| Mistake::new(error.span(), error.message()))?;
    if let Some(speed) =
        written.speed.as_ref().filter(|it| !Settings::SPEEDS.contains(it.get_ref()))
    {
        let (slowest, fastest) = Settings::SPEEDS.into_inner();
        let cause = format!("the speed must be from {slowest} to {fastest}");
        return Err(Mistake::new(Some(speed.span()), &cause));
    }
    let mut taken = BTreeMap::new();
    for (action, keys) in &written.keys {
        if keys.get_ref().is_empty() {
            return Err(Mistake::new(Some(keys.span()), &format!("`{action}` needs a key")));
        }
        for key in keys.get_ref() {
            let mistake = |cause: String| Mistake::new(Some(key.span()), &cause);
            check_binding(action, key.get_ref()).map_err(mistake)?;
            if let Some(other) = taken.insert(key.get_ref(), action).filter(|&it| it != action) {
                return Err(mistake(format!("`{}` is also a key of `{other}`", key.get_ref())));
            }
        }
    }
    Ok(written.settings())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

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
