use cora::app::projects::projects_for;
use cora::path::Path;
use serde_json::json;

use super::{App, run};
use crate::test;

/// `web` needs `forms`, which needs `ui`. `admin` needs neither, and `api` has no config.
fn monorepo() -> App {
    let app = App::with(&[
        ("package.json", "{}"),
        ("apps/web/cora.config.json", "{}"),
        ("apps/web/package.json", r#"{ "dependencies": { "forms": "workspace:*" } }"#),
        ("apps/admin/cora.config.json", "{}"),
        ("apps/api/package.json", "{}"),
        ("packages/forms/package.json", r#"{ "peerDependencies": { "ui": "*" } }"#),
        ("packages/ui/package.json", r#"{ "devDependencies": { "forms": "*" } }"#),
        ("packages/aliased/package.json", "{}"),
    ]);
    for name in ["forms", "ui"] {
        app.disk.link(&Path::new("/app/node_modules").join(name), &Path::new("/app/packages").join(name));
    }
    app
}

fn names(app: &App, globs: &[&str], file: Option<&str>) -> Result<Vec<String>, String> {
    let top = serde_json::from_value(json!({ "root": "/app", "config": { "projects": globs } })).unwrap();
    let files = file.map(|file| vec![file.to_owned()]);
    let projects = run(&app.disk, async move |world| projects_for(world, &top, files.as_deref()).await)?;
    Ok(projects.into_iter().map(|project| project.name).collect())
}

#[test]
fn the_apps_are_the_matching_folders_with_a_config() {
    for glob in ["apps/*", "./apps/*/", "apps\\*", "**", "apps/{web,admin}"] {
        assert_eq!(names(&monorepo(), &[glob], None).unwrap(), ["apps/admin", "apps/web"], "{glob}");
    }
    assert_eq!(names(&monorepo(), &["apps/*", "!apps/admin"], None).unwrap(), ["apps/web"]);
}

#[test]
fn an_edit_goes_to_the_apps_that_may_render_it() {
    let cases: [(&str, &[&str]); 5] = [
        ("apps/admin/src/A.tsx", &["apps/admin"]),
        ("packages/ui/Button.tsx", &["apps/web"]),
        ("packages/aliased/Card.tsx", &["apps/admin", "apps/web"]),
        ("theme.css", &["apps/admin", "apps/web"]),
        ("/elsewhere/A.tsx", &[]),
    ];
    for (file, apps) in cases {
        assert_eq!(names(&monorepo(), &["apps/*"], Some(file)).unwrap(), apps, "{file}");
    }
}

#[test]
fn a_pattern_without_an_app_or_an_app_with_a_broken_config_is_named() {
    let app = monorepo();
    assert!(names(&app, &["apps/*", "sites/*"], None).unwrap_err().contains("\"sites/*\""));
    app.write("apps/admin/cora.config.json", r#"{ "target": [] }"#);
    assert!(names(&app, &["apps/*"], None).unwrap_err().starts_with("apps/admin/cora.config.json: `target`"));
    assert!(names(&app, &["apps/*"], Some("apps/web/A.tsx")).is_ok());
}
