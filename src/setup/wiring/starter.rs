//! A first config that fits the project. It names no pages, since CORA finds those.

use cora_base::{json, path::Path, system::System};
use cora_scanner::app::frameworks::DevServer;
use serde::Serialize;
use serde_json::{Value, json};
use yaml_rust2::{Yaml, YamlLoader};

use super::{backend, layout, unwatched};

const SCRIPTS: [&str; 4] = ["dev", "start", "serve", "develop"];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Starter {
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    schema: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_url: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    server: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    storybook: Option<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    projects: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ui: Option<Value>,
    fixer: Value,
}

/// The config for a folder, first. In a workspace it lists the apps, and one for each app that has none follows.
pub fn starters(system: &dyn System, folder: &Path) -> Vec<(Path, Starter)> {
    let apps = apps(system, folder);
    if apps.is_empty() || is_app(system, folder) {
        return vec![(folder.clone(), for_app(system, folder))];
    }
    let projects = apps.iter().map(|app| app.relative_to(folder)).collect();
    let root = Starter { schema: schema(system, folder), projects, ui: ui(system, folder), ..Starter::default() };
    let new = apps.into_iter().filter(|app| !has_config(system, app)).map(|app| (app.clone(), for_app(system, &app)));
    std::iter::once((folder.clone(), root)).chain(new).collect()
}

pub fn apps(system: &dyn System, folder: &Path) -> Vec<Path> {
    workspace_packages(system, folder).into_iter().filter(|app| is_app(system, app)).collect()
}

pub fn has_config(system: &dyn System, folder: &Path) -> bool {
    [cora_model::config::JSON_FILE, cora_model::config::SCRIPT_FILE]
        .iter()
        .any(|name| system.exists(&folder.join(name)))
}

impl Default for Starter {
    fn default() -> Self {
        let (schema, base_url, server, storybook, projects, ui) = Default::default();
        Self { schema, base_url, server, storybook, projects, ui, fixer: json!({ "when": "issues" }) }
    }
}

impl Starter {
    pub fn can_scan(&self) -> bool {
        self.server.is_some() || self.storybook.is_some() || !self.projects.is_empty()
    }

    pub fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("it is plain data") + "\n"
    }
}

fn for_app(system: &dyn System, folder: &Path) -> Starter {
    let script = dev_script(system, folder);
    let command = |name| format!("{} run {name}", layout::package_manager(system, folder));
    // Beside a backend, Vite with no document of its own only serves the scripts and the styles.
    let has_document = ["index.html", "src/app.html"].iter().any(|file| system.exists(&folder.join(file)));
    let serves_assets = script.as_ref().is_some_and(|(_, script)| words(script).contains(&"vite")) && !has_document;
    let backend = backend::find(system, folder).filter(|_| !is_app(system, folder) || serves_assets);
    let (base_url, command) = match (backend, script) {
        (Some(backend), _) => (backend.port.map(|port| format!("http://127.0.0.1:{port}")), Some(backend.command)),
        (None, Some((name, script))) => (address(system, folder, &script), Some(command(name))),
        (None, None) => (None, None),
    };
    Starter {
        schema: schema(system, folder),
        base_url,
        server: command.map(|command| json!({ "command": command })),
        storybook: storybook(system, folder),
        ui: ui(system, folder),
        ..Starter::default()
    }
}

/// `--ci` keeps it from asking questions and opening a browser.
fn storybook(system: &dyn System, folder: &Path) -> Option<Value> {
    let manifest = json::read(system, &folder.join("package.json"));
    let scripts = manifest["scripts"].as_object()?.iter().filter_map(|(name, script)| Some((name, script.as_str()?)));
    let is_plain = |name: &str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || ":-_".contains(letter));
    let (name, script) =
        scripts.filter(|(name, it)| starts_storybook(it) && is_plain(name)).min_by_key(|(_, it)| it.len())?;
    let (manager, words) = (layout::package_manager(system, folder), words(script));
    let flag = if words.contains(&"--ci") {
        ""
    } else if manager == "npm" {
        " -- --ci"
    } else {
        " --ci"
    };
    let mut settings = json!({ "command": format!("{manager} run {name}{flag}") });
    let port = words
        .iter()
        .position(|word| ["-p", "--port"].contains(word))
        .and_then(|at| words.get(at + 1)?.parse::<u16>().ok());
    port.into_iter().for_each(|port| settings["url"] = format!("http://localhost:{port}").into());
    Some(settings)
}

/// Angular's builder runs it as `ng run app:storybook`.
fn starts_storybook(script: &str) -> bool {
    words(script).windows(2).any(|pair| {
        pair == ["storybook", "dev"] || pair[0] == "run" && pair[1].ends_with(":storybook") && script.starts_with("ng ")
    })
}

fn ui(system: &dyn System, folder: &Path) -> Option<Value> {
    let include = unwatched::find(system, folder, &cora_model::config::Ui::default(), &[]).globs;
    (!include.is_empty()).then(|| json!({ "include": include }))
}

fn schema(system: &dyn System, folder: &Path) -> Option<String> {
    let file = layout::find_up(system, folder, &format!("node_modules/{}/pkg/config.schema.json", layout::PACKAGE))?;
    let way = file.relative_to(folder);
    Some(if way.starts_with("..") { way } else { format!("./{way}") })
}

fn dev_script(system: &dyn System, folder: &Path) -> Option<(&'static str, String)> {
    let manifest = json::read(system, &folder.join("package.json"));
    let scripts = SCRIPTS.into_iter().filter_map(|name| Some((name, manifest["scripts"][name].as_str()?.to_owned())));
    scripts.into_iter().find(|(_, script)| !starts_storybook(script))
}

fn is_app(system: &dyn System, folder: &Path) -> bool {
    dev_script(system, folder).is_some_and(|(_, script)| server_of(&words(&script)).is_some())
}

/// `vite build --watch` is a library's dev script, and serves nothing.
fn server_of(words: &[&str]) -> Option<(u16, &'static str)> {
    let serves = |program| (0..words.len()).any(|at| words[at] == program && words.get(at + 1) != Some(&"build"));
    DevServer::all().filter(|(program, _)| serves(*program)).find_map(|(_, server)| server.port)
}

/// Nothing where the address is in doubt. The scan then takes the one that the server prints.
fn address(system: &dyn System, folder: &Path, script: &str) -> Option<String> {
    // A script may start an API beside the app, with a port of its own.
    let scripts = scripts_in(script);
    let commands = scripts.iter().flat_map(|script| script.split(['&', '|', ';'])).map(words);
    let (own, others): (Vec<_>, Vec<_>) = commands.partition(|command| server_of(command).is_some());
    let words = own.first().filter(|_| !others.concat().contains(&"PORT"))?;
    let (default_port, config) = server_of(words)?;
    let configs =
        system.list(folder).into_iter().filter(|name| name.starts_with(&format!("{config}.")) && !config.is_empty());
    let settings: String = configs.filter_map(|name| system.read_text(&folder.join(&name)).ok().flatten()).collect();
    let keys: Vec<_> = settings.split(|character: char| !character.is_alphanumeric()).collect();
    let moves_address = ["port", "host", "https", "base", "baseURL", "ssl", "basicSsl", "mkcert"];
    let moves_by_flag =
        ["--host", "--hostname", "-H", "--base", "--https", "--experimental-https", "--ssl", "--config"];
    let is_set = |key: &str| settings.contains(&format!("{key}:")) && !settings.contains(&format!("{key}://"));
    let in_doubt = moves_address.iter().any(|key| keys.contains(key) && (*key != "https" || is_set(key)));
    if in_doubt || words.iter().any(|word| moves_by_flag.contains(word)) {
        return None;
    }
    let port = match words.iter().position(|word| ["--port", "-p", "PORT"].contains(word)) {
        Some(flag) => words.get(flag + 1)?.parse().ok()?,
        None => default_port,
    };
    Some(format!("http://localhost:{port}"))
}

/// Several words in quotes are a script of their own, as with `concurrently`. One word is an argument.
fn scripts_in(script: &str) -> Vec<String> {
    let mut scripts = vec![String::new()];
    for (index, managed_entry) in script.split(['"', '\'']).enumerate() {
        if index % 2 == 1 && managed_entry.contains(' ') {
            scripts.push(managed_entry.into());
        } else {
            scripts[0].push_str(managed_entry);
        }
    }
    scripts
}

fn words(script: &str) -> Vec<&str> {
    script.split([' ', '=', '"', '\'', ';']).filter(|word| !word.is_empty()).collect()
}

/// The packages that `workspaces` or `pnpm-workspace.yaml` names.
fn workspace_packages(system: &dyn System, folder: &Path) -> Vec<Path> {
    let manifest = json::read(system, &folder.join("package.json"));
    let listed = manifest["workspaces"].as_array().or(manifest["workspaces"]["packages"].as_array());
    let pnpm = system.text_or_empty(&folder.join("pnpm-workspace.yaml"));
    // pnpm allows a closing bracket at the start of a line, and YAML does not.
    let pnpm = YamlLoader::load_from_str(&json::without_mark(&pnpm).replace("\n]", "\n ]")).unwrap_or_default();
    let of_pnpm = pnpm.iter().filter_map(|yaml| yaml["packages"].as_vec()).flatten().filter_map(Yaml::as_str);
    let (mut packages, mut excluded) = (Vec::new(), Vec::new());
    for pattern in listed.into_iter().flatten().filter_map(Value::as_str).chain(of_pnpm) {
        match pattern.strip_prefix('!') {
            Some(pattern) => excluded.extend(expand(system, folder, pattern)),
            None => packages.extend(expand(system, folder, pattern)),
        }
    }
    packages.retain(|package| !excluded.contains(package) && package.inside(folder).is_some_and(|way| !way.is_empty()));
    packages.sort();
    packages.dedup();
    packages
}

/// `**` stands for one folder, like `*`, which covers the usual layouts.
fn expand(system: &dyn System, folder: &Path, pattern: &str) -> Vec<Path> {
    pattern.split('/').fold(vec![folder.clone()], |folders, part| {
        let step = |folder: &Path| match part.contains(['*', '{']) {
            true => {
                let names = system.list(folder).into_iter().filter(|name| fast_glob::glob_match(part, name));
                names.filter(|name| name != "node_modules").map(|name| folder.join(&name)).collect()
            }
            false => vec![folder.join(part)],
        };
        folders.iter().flat_map(step).collect()
    })
}
