use serde_json::json;

use super::Computer;
use crate::test;

#[test]
fn the_starter_config_fits_the_dev_script() {
    for (scripts, other, command, port) in [
        (
            json!({ "dev": "vite" }),
            ("vite.config.js", "// https://vite.dev/config/\nexport default {}"),
            "npm run dev",
            Some(5173),
        ),
        (json!({ "dev": "vite --port=4000" }), ("pnpm-lock.yaml", ""), "pnpm run dev", Some(4000)),
        (json!({ "dev": "vite" }), ("vite.config.ts", "export default { server: { port } }"), "npm run dev", None),
        (json!({ "dev": "next dev -p $PORT" }), ("yarn.lock", ""), "yarn run dev", None),
        (json!({ "dev": "next dev", "start": "next start" }), ("bun.lock", ""), "bun run dev", Some(3000)),
        (json!({ "start": "PORT=3100 react-scripts start" }), ("x", ""), "npm run start", Some(3100)),
        (json!({ "dev": "concurrently 'json-server --port 3001' 'vite'" }), ("x", ""), "npm run dev", Some(5173)),
        (json!({ "dev": "concurrently \"vite --port 4000\" 'api -p 1'" }), ("x", ""), "npm run dev", Some(4000)),
        (json!({ "dev": "vite --mode \"dev\" --open '/a b' --port '4000'" }), ("x", ""), "npm run dev", Some(4000)),
        (json!({ "dev": "tsc -p . && vite --port 4000 & api -p 1" }), ("x", ""), "npm run dev", Some(4000)),
        (json!({ "start": "set PORT=3100 && react-scripts start" }), ("x", ""), "npm run start", None),
        (json!({ "start": "node server.js" }), ("x", ""), "npm run start", None),
    ] {
        let computer = Computer::with(&[("package.json", &json!({ "scripts": scripts }).to_string()), other]);
        computer.wire();
        let config = computer.json("cora.config.json");
        assert_eq!(config["server"]["command"], command);
        assert_eq!(config["baseUrl"], json!(port.map(|port| format!("http://localhost:{port}"))), "{scripts}");
        cora_model::config::parse(&computer.read("cora.config.json")).unwrap();
    }
}

#[test]
fn a_workspace_gets_a_config_for_each_app() {
    let vite = r#"{ "scripts": { "dev": "vite" } }"#;
    let computer = Computer::with(&[
        ("package.json", r#"{ "packageManager": "pnpm@10.0.0", "scripts": { "dev": "turbo dev" } }"#),
        ("pnpm-workspace.yaml", "packages:\r\n  - 'apps/*' # apps\r\n  - packages/*\r\n  - '!apps/old'\r\n"),
        ("apps/web/package.json", vite),
        ("apps/old/package.json", vite),
        ("apps/docs/package.json", vite),
        ("apps/docs/cora.config.json", "{ /* mine */ }"),
        ("packages/ui/package.json", r#"{ "scripts": { "dev": "vite build --watch" } }"#),
    ]);
    computer.wire();
    assert_eq!(
        computer.json("cora.config.json"),
        json!({ "projects": ["apps/docs", "apps/web"], "fixer": { "when": "issues" } })
    );
    assert_eq!(computer.json("apps/web/cora.config.json")["server"]["command"], "pnpm run dev");
    assert_eq!(computer.read("apps/docs/cora.config.json"), "{ /* mine */ }");
}

#[test]
fn a_pnpm_workspace_is_read_in_each_form_of_list() {
    let vite = r#"{ "scripts": { "dev": "vite" } }"#;
    for yaml in [
        "packages: [apps/*, '!apps/old'] # ours\n",
        "\u{feff}packages:\n  [\n    \"apps/*\",\n    \"!apps/old\",\n  ]\n",
        "\"packages\":\n  - '{apps,sites}/{web,shop}'\n",
        "packages: [\r\n  'apps/web',\r\n]\r\n",
        "packages:\n# ours\n- apps/web\n\nignoredBuiltDependencies:\n- apps/old\n",
    ] {
        let apps = [("apps/web/package.json", vite), ("apps/old/package.json", vite)];
        let computer = Computer::with(&[("package.json", "{}"), ("pnpm-workspace.yaml", yaml), apps[0], apps[1]]);
        computer.wire();
        assert_eq!(computer.json("cora.config.json")["projects"], json!(["apps/web"]), "{yaml}");
    }
}

#[test]
fn an_app_that_a_server_renders_gets_that_servers_command() {
    let vite = ("package.json", r#"{ "scripts": { "dev": "vite" } }"#);
    let cases: [(&[_], _); 8] = [
        (&[("app.py", "Flask()"), ("package.json", r#"{ "scripts": { "dev": "next dev" } }"#)], "npm run dev"),
        (&[("manage.py", "import django")], "python3 manage.py runserver"),
        (&[("manage.py", "import django"), (".venv/bin/python", "")], ".venv/bin/python manage.py runserver"),
        (&[("manage.py", "import django"), vite, ("index.html", "")], "npm run dev"),
        (
            &[("shop/__init__.py", "app = Flask(__name__)"), ("uv.lock", "")],
            "uv run python -m flask --app shop run --debug",
        ),
        (&[("bin/rails", "")], "ruby bin/rails server"),
        (&[("artisan", ""), vite], "php artisan serve"),
        (&[("Shop.csproj", r#"<Project Sdk="Microsoft.NET.Sdk.Web">"#)], "dotnet watch run --non-interactive"),
    ];
    for (files, command) in cases {
        let computer = Computer::with(files);
        computer.wire();
        assert_eq!(computer.json("cora.config.json")["server"]["command"], command);
    }
}

#[test]
fn a_storybook_is_written_beside_the_app_or_alone() {
    let config = |scripts: serde_json::Value| {
        let computer = Computer::with(&[("package.json", &json!({ "scripts": scripts }).to_string())]);
        computer.wire();
        computer.json("cora.config.json")
    };
    let beside = config(json!({ "dev": "vite", "sb:build": "storybook build", "storybook": "storybook dev -p 6006" }));
    assert_eq!(beside["storybook"], json!({ "command": "npm run storybook -- --ci", "url": "http://localhost:6006" }));
    assert_eq!(
        config(json!({ "dev": "storybook dev --ci" })),
        json!({ "storybook": { "command": "npm run dev" }, "fixer": { "when": "issues" } })
    );
}
