use cora_base::path::Path;
use cora_scanner::app::owner::Listener;
use cora_scanner::app::server::{ServerPhase, ServerPlan, WatchedSources, follows_edits, lags_behind_edits};

use super::{App, run};
use crate::test;
use serde_json::json;

#[test]
fn only_a_dev_server_is_known_to_follow_edits() {
    let scripts = json!({ "scripts": {
        "dev": "cross-env PORT=4000 next dev", "start": "next start", "build": "next build", "loop": "npm run loop",
        "assets": "vite build", "ng": "ng serve --open",
    } });
    let app = App::with(&[("package.json", &scripts.to_string())]);
    let cases = [
        ("npm run dev", "next-server (v16.1.0)", "", true),
        ("pnpm dev --port 4001", "", "", true),
        ("turbo dev", "next-server (v16.1.0)", "web:dev: > next dev\n", true),
        ("make up", "node /app/node_modules/.bin/vite --port 4000", "", true),
        ("npm run build && npx vite 2>&1", "", "", true),
        ("npm run ng", "ng serve --open (shop)", "", true),
        ("python manage.py runserver", "", "", true),
        ("flask --app shop run --debug", "", "", true),
        ("npm run build && vite preview", "node /app/node_modules/.bin/vite preview", "", false),
        ("next build && next start", "next-server (v16.1.0)", "", false),
        ("npm start", "next-server (v16.1.0)", "", false),
        ("npm run ng -- --no-watch", "", "", false),
        ("flask run", "/usr/bin/python3 /usr/bin/flask run", "", false),
        ("vite & flask run", "/usr/bin/python3 /usr/bin/flask run", "", false),
        ("npm run assets && php artisan serve", "php -S 127.0.0.1:8000", "", false),
        ("python manage.py runserver --noreload", "", "", false),
        ("node server.js", "node /home/vite/server.js", "", false),
        ("npm run loop", "", "", false),
    ];
    for (command, process, output, follows) in cases {
        let root = Path::new("/app");
        let plan = ServerPlan { root, base: None, ready: None, command: Some(command.into()), named: false };
        let listeners = [Listener { command: process.into(), ..Listener::default() }];
        assert_eq!(follows_edits(&app.disk, &plan, &listeners, output), follows, "{command}");
    }
}

#[test]
fn a_server_that_serves_old_pages_as_it_rebuilds_is_known() {
    for (command, lags) in [
        ("ng serve --port 4200 (shop)", true),
        ("/app/.venv/bin/python manage.py runserver", true),
        ("node /app/node_modules/.bin/vite", false),
        ("node server.js", false),
    ] {
        assert_eq!(
            lags_behind_edits(&[Listener { command: command.into(), ..Listener::default() }]),
            lags,
            "{command}"
        );
    }
}

/// Plays calls, each with the files written before it, during its start and during its scan. Gives those that restart.
fn restarts(calls: &[[&[&str]; 3]]) -> Vec<usize> {
    let files =
        ["src/Cart.tsx", "src/routes/build/page.js", "en.json", "public/app.css", "dist/index.html", "/ui/a.js"];
    let app = App::of("ui", &files);
    app.disk.link(&Path::new("/app/node_modules/ui"), &Path::new("/ui"));
    let (mut sources, mut restarts, mut now) = (WatchedSources::default(), Vec::new(), 0);
    let mut pass = |period, written: &[&str]| {
        now += 1;
        app.disk.set_time(now);
        written.iter().for_each(|file| app.write(file, ""));
        let known = sources.clone();
        sources = run(&app.disk, async move |world| known.look(world, &Path::new("/app"), period).await);
        sources.stale
    };
    for (call, [before, starting, serving]) in calls.iter().enumerate() {
        if call == 0 || pass(ServerPhase::Idle, before) {
            restarts.extend((call > 0).then_some(call));
            pass(ServerPhase::Stopped, &[]);
            pass(ServerPhase::Starting, starting);
        }
        pass(ServerPhase::Serving, serving);
    }
    restarts
}

const QUIET: [&[&str]; 3] = [&[], &[], &[]];

#[test]
fn an_edit_at_any_time_restarts_the_server_once() {
    for file in ["src/Cart.tsx", "src/routes/build/page.js", "en.json", ".env.local", "src/New.tsx", "/ui/a.js"] {
        let edit: [&[&str]; 3] = [&[file], &[], &[]];
        assert_eq!(restarts(&[QUIET, edit, edit, QUIET]), [1, 2], "{file}");
    }
    let cart: &[&str] = &["src/Cart.tsx"];
    for edit in [[&[], cart, &[]], [&[], &[], cart]] {
        assert_eq!(restarts(&[edit, edit, QUIET, QUIET]), [1, 2]);
    }
}

#[test]
fn the_servers_own_files_do_not_restart_it_at_each_call() {
    let known: &[&str] = &["dist/index.html", ".next/BUILD_ID", "server.log", "data/shop.db-wal", ".cora/pages.json"];
    assert_eq!(restarts(&[[known; 3]; 3]), [0; 0]);
    assert_eq!(restarts(&[[&[][..], &["made/index.html"], &["visits.json"]]; 3]), [0; 0]);
    assert_eq!(restarts(&[[&[][..], &["public/app.css"], &["en.json"]]; 4]), [1]);
}
