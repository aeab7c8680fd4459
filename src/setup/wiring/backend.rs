//! The dev server of an app whose pages a server renders, where no script of `package.json` starts it.

use cora_base::{path::Path, system::System};

pub struct Backend {
    pub command: String,
    /// Absent where the project's own settings choose it.
    pub port: Option<u16>,
}

pub fn find(system: &dyn System, folder: &Path) -> Option<Backend> {
    let has = |file: &str| system.exists(&folder.join(file));
    let at = |port, command: String| Some(Backend { command, port: Some(port) });
    let is_web_project =
        |name: &String| name.ends_with(".csproj") && system.text_or_empty(&folder.join(name)).contains(".Sdk.Web");
    match () {
        () if has("manage.py") && system.text_or_empty(&folder.join("manage.py")).contains("django") => {
            at(8000, format!("{} manage.py runserver", python(system, folder)))
        }
        () if has("bin/rails") => at(3000, "ruby bin/rails server".into()),
        () if has("artisan") => at(8000, "php artisan serve".into()),
        () if system.list(folder).iter().any(is_web_project) => {
            Some(Backend { command: "dotnet watch run --non-interactive".into(), port: None })
        }
        () => {
            let app = flask_app(system, folder)?;
            Some(Backend {
                command: format!("{} -m flask --app {app} run --debug", python(system, folder)),
                port: None,
            })
        }
    }
}

/// The project's own environment, where it has one.
fn python(system: &dyn System, folder: &Path) -> String {
    let in_environment = [".venv", "venv", "env"]
        .into_iter()
        .flat_map(|it| [format!("{it}/bin/python"), format!("{it}\\Scripts\\python.exe")]);
    let runners =
        [("uv.lock", "uv run python"), ("poetry.lock", "poetry run python"), ("Pipfile", "pipenv run python")];
    let mut known = runners
        .map(|(file, command)| (file.to_owned(), command.to_owned()))
        .into_iter()
        .chain(in_environment.map(|it| (it.replace('\\', "/"), it)));
    known.find(|(file, _)| system.exists(&folder.join(file))).map_or("python3".into(), |(_, command)| command)
}

/// The module or the package that makes the app, as `--app` names it.
fn flask_app(system: &dyn System, folder: &Path) -> Option<String> {
    let makes_app = |file: String| {
        let text = system.text_or_empty(&folder.join(&file));
        text.contains("Flask(") || text.lines().any(|line| line.starts_with("app = create_app("))
    };
    let mut names = system.list(folder);
    // It goes into a shell command.
    names.retain(|name| {
        name.trim_end_matches(".py").chars().all(|it| it.is_ascii_alphanumeric() || it == '_')
            && !name.starts_with("test")
    });
    names.sort_by_key(|name| (!["wsgi.py", "app.py"].contains(&&**name), !name.ends_with(".py"), name.clone()));
    let found = names
        .into_iter()
        .find(|name| makes_app(if name.ends_with(".py") { name.clone() } else { format!("{name}/__init__.py") }));
    Some(found?.trim_end_matches(".py").into())
}
