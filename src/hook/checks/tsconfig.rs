//! `tsc` does not follow a tsconfig's `references` unless it builds, and a check must write nothing.

use cora_base::{json, path::Path, system::System};
use serde_json::Value;

const COMPILERS: [&str; 3] = ["tsc", "vue-tsc", "tsgo"];
const FILE: &str = "tsconfig.json";

/// For each run that checking `file` takes, the arguments to add to `run`.
pub fn runs(system: &dyn System, run: &[String], cwd: &Path, file: &Path) -> Vec<Vec<String>> {
    let names_its_input =
        |word: &String| ["-p", "--project", "-b", "--build"].contains(&word.as_str()) || word.contains("{path");
    if !run.first().is_some_and(|name| COMPILERS.contains(&name.as_str())) || run.iter().any(names_its_input) {
        return vec![Vec::new()];
    }
    let (mut configs, mut runs, mut next) = (vec![cwd.join(FILE)], Vec::new(), 0);
    while let Some(path) = configs.get(next).cloned() {
        let (config, folder) = (json::read(system, &path), path.join(".."));
        for reference in items(&config["references"]).filter_map(|reference| reference["path"].as_str()) {
            let named = folder.join(reference);
            let referred = if system.is_folder(&named) { named.join(FILE) } else { named };
            if referred.inside(cwd).is_some() && !configs.contains(&referred) {
                configs.push(referred);
            }
        }
        if may_hold(&config, &folder, file) {
            runs.push(if next == 0 { Vec::new() } else { vec!["-p".into(), format!("./{}", path.relative_to(cwd))] });
        }
        next += 1;
    }
    runs
}

fn may_hold(config: &Value, folder: &Path, file: &Path) -> bool {
    let mut inputs = items(&config["files"]).chain(items(&config["include"])).filter_map(Value::as_str).peekable();
    if inputs.peek().is_none() {
        let only_refers =
            config["references"].is_array() && (config["files"].is_array() || config["include"].is_array());
        return !only_refers && (file.inside(folder).is_some() || !config["extends"].is_null());
    }
    file.inside(folder).is_some() || inputs.any(|input| input.starts_with(".."))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
