//! Reads a `Config` key by key. Derived, this is a tenth of the code that V8 compiles for every event of the hook.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};

use super::Config;

struct ConfigVisitor;

macro_rules! read_keys {
    ($($key:literal => $field:ident,)*) => {
        const KEYS: &[&str] = &[$($key),*];

        #[derive(Deserialize)]
        #[serde(field_identifier)]
        #[expect(non_camel_case_types)]
        enum Key {
            $(#[serde(rename = $key)] $field,)*
        }

        fn read_keys<'de, Map: MapAccess<'de>>(mut map: Map, config: &mut Config) -> Result<(), Map::Error> {
            // A field that has no key does not compile.
            let Config { $($field),* } = config;
            while let Some(key) = map.next_key()? {
                match key {
                    $(Key::$field => read_value(&mut map, $field),)*
                }?;
            }
            Ok(())
        }
    };
}

read_keys! {
    "$schema" => schema,
    "baseUrl" => base_url,
    "targets" => targets,
    "discover" => discover,
    "server" => server,
    "storybook" => storybook,
    "rules" => rules,
    "explore" => explore,
    "ignore" => ignore,
    "baseline" => baseline,
    "browser" => browser,
    "ui" => ui,
    "fixer" => fixer,
    "projects" => projects,
    "account" => account,
    "presets" => presets,
    "checks" => checks,
}

#[inline(never)]
fn read_value<'de, Map: MapAccess<'de>, T: Deserialize<'de>>(map: &mut Map, field: &mut T) -> Result<(), Map::Error> {
    map.next_value().map(|value| *field = value)
}

impl<'de> Deserialize<'de> for Config {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Config", KEYS, ConfigVisitor)
    }
}

impl<'de> Visitor<'de> for ConfigVisitor {
    type Value = Config;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("struct Config")
    }

    fn visit_map<Map: MapAccess<'de>>(self, map: Map) -> Result<Config, Map::Error> {
        let mut config = Config::default();
        read_keys(map, &mut config).map(|()| config)
    }
}
