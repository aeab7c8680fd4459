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
    assert_eq!(computer.json("cora.config.json"), json!({ "projects": ["apps/docs", "apps/web"] }));
    assert_eq!(computer.json("apps/web/cora.config.json")["server"]["command"], "pnpm run dev");
    assert_eq!(computer.read("apps/docs/cora.config.json"), "{ /* mine */ }");
}
