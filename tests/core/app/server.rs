use cora_base::path::Path;
use cora_scanner::app::owner::{Listener, PortOwner, owner};
use cora_scanner::app::server::{self, FirstMove, ServerPlan};

use super::App;
use crate::test;

use serde_json::{Value, json};

const BASE: &str = "http://localhost:5173";

/// `/app` is a checkout, with one worktree inside it and one beside it.
fn machine() -> App {
    App::with(&[
        (".git/HEAD", ""),
        (".git/worktrees/inner/commondir", "../..\n"),
        (".git/worktrees/beside/commondir", "../..\n"),
        (".claude/worktrees/inner/.git", "gitdir: /app/.git/worktrees/inner\n"),
        ("/beside/.git", "gitdir: ../app/.git/worktrees/beside\r\n"),
        ("/other/.git/HEAD", ""),
    ])
}

fn listener(folder: &str, command: &str) -> Listener {
    Listener { host: "127.0.0.1".into(), folder: Some(Path::new(folder)), command: command.into() }
}

fn plan(config: Value, base_url: Option<&str>) -> Result<ServerPlan, String> {
    server::plan(
        &serde_json::from_value(json!({ "root": "/app", "config": config })).unwrap(),
        base_url.map(String::from),
    )
}

fn started_at(config: Value, mut starting: Value) -> Option<String> {
    starting["plan"] = json!(plan(config, None).unwrap());
    starting["failed"] = json!(starting["failed"] == true);
    server::started_at(&machine().disk, &serde_json::from_value(starting).unwrap()).map(|chosen| chosen.url)
}

fn answering(url: &str, folder: &str, age_ms: u32) -> Value {
    json!({ "url": url, "listeners": [listener(folder, "node vite")], "ageMs": age_ms })
}

#[test]
fn a_server_belongs_to_the_folder_that_it_runs_in() {
    let other = |folder| PortOwner::Other(Path::new(folder));
    let cases = [
        ("/app", "/app/public", "python3 -m http.server", PortOwner::ThisProject),
        ("/app", "/app/.claude/worktrees/inner", "node server.js", other("/app/.claude/worktrees/inner")),
        ("/app/.claude/worktrees/inner", "/app", "node server.js", other("/app")),
        ("/beside", "/app", "node server.js", other("/app")),
        ("/app", "/other", "next-server (v16.0.0)", other("/other")),
        ("/app/apps/web", "/app/apps/admin", "node /app/node_modules/vite/bin/vite.js", other("/app/apps/admin")),
        ("/app", "/other", "python3 manage.py runserver", PortOwner::Elsewhere(Path::new("/other"))),
        ("/app/apps/web", "/app", "node nx serve", PortOwner::Unknown),
        ("/app", "/", "docker-proxy", PortOwner::Unknown),
    ];
    for (root, folder, command, expected) in cases {
        assert_eq!(owner(&machine().disk, &Path::new(root), &listener(folder, command)), expected, "{folder}");
    }
}

#[test]
fn a_server_whose_owner_cannot_be_told_is_scanned_and_named() {
    let plan = plan(json!({ "baseUrl": BASE, "server": { "command": "vite" } }), None).unwrap();
    let Ok(FirstMove::Use(chosen)) = server::first_move(&machine().disk, &plan, Some(&[])) else { panic!() };
    assert!(chosen.note.unwrap().contains("already running at http://localhost:5173"));
}

#[test]
fn another_address_on_the_command_line_starts_nothing() {
    let config = json!({ "baseUrl": BASE, "server": { "command": "vite" } });
    assert_eq!(plan(config.clone(), Some("http://localhost:8000")).unwrap().command, None);
    assert!(plan(config.clone(), Some("http://localhost:5173/shop/")).unwrap().command.is_some());
    assert!(plan(config, Some("localhost:8000")).unwrap_err().contains("is not a web address"));
    assert!(plan(json!({}), None).unwrap_err().contains("cora init"));
}

#[test]
fn printed_addresses_are_read_as_dev_servers_write_them() {
    let cases = [
        (
            "  ➜  Local:   http://localhost:5174/shop/\n  ➜  Network: http://10.0.0.2:5174/\n",
            "http://localhost:5174/shop/",
            true,
        ),
        ("- Local:        http://localhost:3001\r\n", "http://localhost:3001", true),
        ("┃ Local    http://localhost:4322/\n", "http://localhost:4322/", true),
        ("Serving HTTP on 0.0.0.0 port 8000 (http://0.0.0.0:8000/) ...\n", "http://127.0.0.1:8000/", false),
        (
            "See https://example.com:8443/docs. Listening on http://[::1]:80801 or http://[::1]:8080.\n",
            "http://[::1]:8080",
            false,
        ),
        (
            "Proxy: /api -> http://localhost:9000\nUp at http://localhost:1234\nLocal: http://localhost:51",
            "http://localhost:1234",
            false,
        ),
    ];
    for (output, url, labelled) in cases {
        let printed: Vec<_> = server::printed(output).into_iter().map(|it| (it.url.to_string(), it.labelled)).collect();
        assert_eq!(printed, [(url.to_owned(), labelled)]);
    }
}

#[test]
fn the_configured_address_gets_time_before_a_printed_one_is_taken() {
    let config = json!({ "baseUrl": "http://localhost:8000/shop/", "server": { "command": "dev" } });
    let after =
        |age_ms| json!({ "output": format!("Local: {BASE}\n"), "answering": [answering(BASE, "/app", age_ms)] });
    assert_eq!(started_at(config.clone(), after(500)), None);
    assert_eq!(started_at(config, after(10_000)).unwrap(), "http://localhost:5173/shop/");
}

#[test]
fn of_several_apps_that_one_command_starts_this_one_is_taken() {
    let output = "docs: Local: http://localhost:3000\nweb: Local: http://localhost:3001\n";
    let answers = [answering("http://localhost:3000", "/other", 0), answering("http://localhost:3001", "/app", 0)];
    let found =
        started_at(json!({ "server": { "command": "dev" } }), json!({ "output": output, "answering": answers }));
    assert_eq!(found.unwrap(), "http://localhost:3001");
}

#[test]
fn a_port_that_two_servers_share_is_reached_by_its_ip_address() {
    let ours = Listener { host: "[::1]".into(), ..listener("/app", "vite") };
    let answers = [json!({ "url": BASE, "listeners": [listener("/other", "vite"), ours], "ageMs": 0 })];
    let starting = json!({ "output": "", "taken": "/other", "answering": answers });
    assert_eq!(
        started_at(json!({ "baseUrl": BASE, "server": { "command": "dev" } }), starting).unwrap(),
        "http://[::1]:5173"
    );
}

#[test]
fn a_command_that_fails_may_name_this_projects_running_server() {
    let config = json!({ "server": { "command": "next dev" } });
    let output = format!("Another next dev server is already running.\n- Local: {BASE}\n");
    let failed = |folder| json!({ "output": output, "failed": true, "answering": [answering(BASE, folder, 0)] });
    assert_eq!(started_at(config.clone(), failed("/app")).unwrap(), BASE);
    assert_eq!(started_at(config, failed("/other")), None);
}

#[test]
fn credentials_stay_in_the_apps_address_and_out_of_every_text() {
    let base = "http://baker:sourdough9@localhost:5173/?token=sourdough9";
    let ready = |url: &str| plan(json!({ "baseUrl": base, "server": { "url": url } }), None).unwrap().ready.unwrap();
    assert_eq!(ready("http://localhost:5173/up").as_str(), "http://baker:sourdough9@localhost:5173/up");
    assert_eq!(ready("http://localhost:8000/up").as_str(), "http://localhost:8000/up");

    let alone = plan(json!({ "baseUrl": base }), None).unwrap();
    let first = |listeners: Option<&[Listener]>| server::first_move(&machine().disk, &alone, listeners);
    let Ok(FirstMove::Use(used)) = first(Some(&[])) else { panic!("the server answers") };
    assert_eq!(used.url, base);
    let starting = json!({
        "plan": alone, "taken": "/beside", "failed": false, "output": "Local: http://localhost:5174/\n",
        "answering": [answering("http://localhost:5174/", "/app", 0)],
    });
    let moved = server::started_at(&machine().disk, &serde_json::from_value(starting).unwrap()).unwrap();
    assert_eq!(moved.url, base.replace("5173", "5174"));

    let ending = cora_scanner::app::messages::StartFailure::TimedOut(180);
    for text in [
        used.note.unwrap(),
        moved.note.unwrap(),
        first(None).unwrap_err(),
        first(Some(&[listener("/beside", "vite")])).unwrap_err(),
        plan(json!({}), Some("baker:sourdough9@localhost:5173")).unwrap_err(),
        cora_scanner::app::messages::did_not_start(
            &format!("wait-on {base}"),
            alone.ready.as_ref(),
            None,
            &ending,
            base,
        ),
    ] {
        assert!(text.contains("localhost:517") && !text.contains("sourdough9"), "{text}");
    }
}
