//! From the text of the settings file to checked settings.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Deserialize;
use toml::Spanned;

use super::values::{CoachMode, Colours, Settings, ThemeName};

/// What is wrong, and at which byte of the text.
pub struct Mistake {
    pub offset: usize,
    pub cause: String,
}

impl Mistake {
    pub fn new(span: Option<Range<usize>>, cause: &str) -> Self {
        let offset = span.map_or(0, |span| span.start);
        Self { offset, cause: cause.trim().replace(char::is_control, " ") }
    }
}

/// The file as it is written, with the place of each value that is checked later.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Written {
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
    pub fn settings(self) -> Settings {
        let mut keys: Vec<_> = self.keys.into_iter().collect();
        keys.sort_by_key(|(_, keys)| keys.span().start);
        let plain =
            |keys: Vec<Spanned<String>>| keys.into_iter().map(Spanned::into_inner).collect();
        let usual = Settings::default();
        Settings {
            theme: self.theme,
            speed: self.speed.map_or(usual.speed, Spanned::into_inner),
            coach: self.coach,
            colours: self.colours,
            ascii: self.ascii,
            mouse: self.mouse.unwrap_or(usual.mouse),
            animate: self.animate.unwrap_or(usual.animate),
            keys: keys
                .into_iter()
                .map(|(action, keys)| (action, plain(keys.into_inner())))
                .collect(),
        }
    }
}

/// `check_binding` says what is wrong with an action's name or a key's.
pub fn parse(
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
