//! From the text of the settings file to checked settings.

use std::ops::Range;
use std::slice;

use itertools::Itertools;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

use super::values::Settings;
use crate::rules::Metric;

/// What is wrong, and at which byte of the text.
pub struct SettingsError {
    pub offset: usize,
    pub cause: String,
}

impl SettingsError {
    pub fn new(span: Option<Range<usize>>, cause: &str) -> Self {
        let offset = span.map_or(0, |span| span.start);
        Self { offset, cause: cause.trim().replace(char::is_control, " ") }
    }
}

/// The settings that `text` gives, and its mistakes in order. A mistake costs only the setting, or
/// the key, that it is in. `check_binding` says what is wrong with an action's name or a key's.
pub fn parse(
    text: &str,
    check_binding: impl Fn(&str, &str) -> Result<(), String>,
) -> (Settings, Vec<SettingsError>) {
    let (text, mistakes) = without_slips(text);
    let mut reader = Reader { settings: Settings::default(), mistakes };
    let table = DeTable::parse(&text).map(Spanned::into_inner).unwrap_or_default();
    for (name, value) in in_order(&table) {
        match value.get_ref().as_table().filter(|_| setting_named(name.get_ref()) == "keys") {
            Some(actions) => in_order(actions)
                .for_each(|(action, keys)| reader.take_keys(action, keys, &check_binding)),
            None => reader.take_setting(name, value),
        }
    }
    reader.mistakes.sort_by_key(|mistake| mistake.offset);
    (reader.settings, reader.mistakes)
}

/// `text` with spaces in place of each line that is no TOML, and what was wrong with those lines.
fn without_slips(text: &str) -> (String, Vec<SettingsError>) {
    /// A file with more is no settings file.
    const MOST_SLIPS: usize = 20;
    let mut text = text.to_owned();
    let mut mistakes = Vec::new();
    while let Some(error) = DeTable::parse(&text).err().filter(|_| mistakes.len() < MOST_SLIPS) {
        let mut mistake = SettingsError::new(error.span(), error.message());
        // A bracket that is left open is noticed only on a later line.
        let mut start = start_of_line(&text, mistake.offset);
        while DeTable::parse(&text[..start]).is_err() {
            start = start_of_line(&text, start - 1);
        }
        let length = text[start..].find('\n').unwrap_or(text.len() - start);
        if let Some(word) = bare_word(&text[start..start + length]) {
            mistake.cause = format!("`{word}` must be quoted, as in \"{word}\"");
        }
        text.replace_range(start..start + length, &" ".repeat(length));
        mistake.offset = start;
        mistakes.push(mistake);
    }
    (text, mistakes)
}

/// The value of `line`, if it is a word that lacks its quotes. TOML takes `full` for a bad `false`.
fn bare_word(line: &str) -> Option<&str> {
    let value = line.split('#').next()?.split_once('=')?.1.trim();
    let is_word = value.starts_with(|sign: char| sign.is_ascii_lowercase())
        && value.chars().all(|sign| sign.is_ascii_lowercase() || sign == '-');
    (is_word && value.parse::<bool>().is_err()).then_some(value)
}

/// A name as we spell it, from a name as people do.
pub fn setting_named(name: &str) -> String {
    match name.to_lowercase().as_str() {
        "colors" | "color" | "colour" => "colours".into(),
        name => name.into(),
    }
}

type Name<'a> = Spanned<DeString<'a>>;
type Value<'a> = Spanned<DeValue<'a>>;

struct Reader {
    settings: Settings,
    mistakes: Vec<SettingsError>,
}

impl Reader {
    fn take_setting(&mut self, name: &Name, value: &Value) {
        let word = word(value);
        if let Err(cause) = set(&mut self.settings, &setting_named(name.get_ref()), &word) {
            self.note(name.span(), &cause);
        }
    }

    fn take_keys(
        &mut self,
        name: &Name,
        keys: &Value,
        check_binding: impl Fn(&str, &str) -> Result<(), String>,
    ) {
        let action = name.get_ref().to_lowercase();
        let keys = keys.get_ref().as_array().map_or(slice::from_ref(keys), |keys| keys);
        if keys.is_empty() {
            return self.note(name.span(), &format!("`{action}` needs a key"));
        }
        let mut sound = Vec::new();
        for key in keys {
            let checked = spelling(key)
                .ok_or_else(|| format!("the keys of `{action}` must be text, as in [\"u\", \"z\"]"))
                .and_then(|key| check_binding(&action, &key).map(|()| key))
                .and_then(|key| self.if_free(key));
            match checked {
                Ok(key) => sound.push(key),
                Err(_) if is_setting(&action, key) => {
                    self.note(key.span(), &format!("`{action}` must stand above [keys]"));
                }
                Err(cause) => self.note(key.span(), &cause),
            }
        }
        if !sound.is_empty() {
            self.settings.keys.push((action, sound));
        }
    }

    fn if_free(&self, key: String) -> Result<String, String> {
        match self.settings.keys.iter().find(|(_, keys)| keys.contains(&key)) {
            Some((other, _)) => Err(format!("`{key}` is also a key of `{other}`")),
            None => Ok(key),
        }
    }

    fn note(&mut self, span: Range<usize>, cause: &str) {
        self.mistakes.push(SettingsError::new(Some(span), cause));
    }
}

fn set(settings: &mut Settings, name: &str, word: &str) -> Result<(), String> {
    let needs = |values: &str| format!("`{name}` must be {values}");
    let switch = || match word {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(needs("true or false")),
    };
    match name {
        "theme" => settings.theme = variant(name, word)?,
        "coach" => settings.coach = variant(name, word)?,
        "metric" => {
            settings.metric = Metric::named(word).ok_or_else(|| needs("\"pushes\" or \"moves\""))?
        }
        "colours" => settings.colours = variant(name, word)?,
        "pixels" => settings.pixels = variant(name, word)?,
        "ascii" => settings.ascii = switch()?,
        "mouse" => settings.mouse = switch()?,
        "animate" => settings.animate = switch()?,
        "speed" => {
            let (slowest, fastest) = Settings::SPEEDS.into_inner();
            let speed = word.parse().ok().filter(|speed| Settings::SPEEDS.contains(speed));
            settings.speed = speed.ok_or_else(|| needs(&format!("from {slowest} to {fastest}")))?;
        }
        "keys" => return Err(needs("a section that opens with [keys]")),
        _ => return Err(format!("there is no setting `{name}`")),
    }
    Ok(())
}

/// Whether this line would be right if it stood outside `[keys]`.
fn is_setting(name: &str, value: &Value) -> bool {
    set(&mut Settings::default(), &setting_named(name), &word(value)).is_ok()
}

fn variant<T: DeserializeOwned>(name: &str, word: &str) -> Result<T, String> {
    T::deserialize(word.into_deserializer()).map_err(|error: serde::de::value::Error| {
        error.to_string().replace("unknown variant", &format!("`{name}` cannot be"))
    })
}

/// The text of a plain value, with its quotes or without: `256` is `"256"`.
fn spelling(value: &Value) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Boolean(switch) => Some(switch.to_string()),
        _ => None,
    }
}

/// `"High Contrast"` is `high-contrast`.
fn word(value: &Value) -> String {
    spelling(value).unwrap_or_default().trim().to_lowercase().replace(['_', ' '], "-")
}

fn in_order<'a, 'b>(table: &'b DeTable<'a>) -> impl Iterator<Item = (&'b Name<'a>, &'b Value<'a>)> {
    table.iter().sorted_by_key(|(name, _)| name.span().start)
}

fn start_of_line(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].rfind('\n').map_or(0, |end| end + 1)
}
