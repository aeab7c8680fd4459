//! Which files start the check under the config that `init` writes.

use serde_json::{Value, json};

use super::Computer;
use crate::test;

const JSX: &str = "export default function Part() {\r\n  return <p>It's here</p>;\r\n}\r\n";
const ANGULAR: &str = "import { Component } from '@angular/core';\n@Component({ template: '' })\nexport class Part {}";
const PLAIN: &str = "// <Part />\nexport const send = (a, b) => a < b && reply('<p>Sent</p>');";
const MARKUP: &str = "<p>{{ text }}</p>";

/// Gives `ui.include`. Of the files that are there and those that come later, just the UI must count.
fn include(present: &[(&str, &str)], later: &[(&str, &str)]) -> Value {
    let computer = Computer::with(present);
    computer.wire();
    later.iter().for_each(|(file, text)| computer.write(file, text));
    let ui = cora_model::config::parse(&computer.read("cora.config.json")).unwrap().ui;
    for (file, text) in present.iter().chain(later) {
        let counts = cora_model::ui_files::is_ui(&computer.disk, &computer.folder, &ui, &[], file);
        assert_eq!(counts, [JSX, ANGULAR, MARKUP].contains(text), "{file} under {:?}", ui.include);
    }
    computer.json("cora.config.json")["ui"]["include"].clone()
}

#[test]
fn components_in_scripts_count_and_plain_scripts_do_not() {
    include(
        &[("app/page.js", JSX), ("app/[id]/cart.js", JSX), ("app/api/route.js", PLAIN), ("next.config.js", PLAIN)],
        &[("app/about/page.js", JSX), ("app/[id]/row.js", JSX), ("app/[id]/actions.js", PLAIN), ("ui/nav.js", JSX)],
    );
    include(&[("pages/index.js", JSX)], &[("pages/blog/[id].js", JSX), ("pages/api/a.js", PLAIN)]);
    let react = include(
        &[("src/App.js", JSX), ("src/index.js", JSX), ("src/api.js", PLAIN)],
        &[("src/cart/Cart.js", JSX), ("src/format.js", PLAIN), ("src/App.test.js", "<App />")],
    );
    assert_eq!(react, json!(["src/**/[A-Z]*.js", "src/index.js"]));
    let angular = include(
        &[("src/app/app.component.ts", ANGULAR), ("src/app/cart.service.ts", PLAIN)],
        &[("src/app/nav/nav.component.ts", ANGULAR), ("src/app/row.ts", ANGULAR), ("src/app/a.guard.ts", PLAIN)],
    );
    assert_eq!(angular, json!(["src/**/*.component.ts"]));
}

#[test]
fn server_templates_count_unless_they_make_something_else() {
    for ending in ["j2", "erb", "blade.php", "twig", "njk", "hbs", "cshtml", "ejs", "liquid"] {
        let [home, later] = ["views/home", "parts/row"].map(|name| format!("{name}.{ending}"));
        assert_eq!(
            include(&[(&home, MARKUP), ("index.php", PLAIN)], &[(&later, MARKUP)]),
            json!([format!("**/*.{ending}")])
        );
    }
    assert_eq!(
        include(&[("app/views/a.html.erb", MARKUP), ("config/db.yml.erb", "a: b")], &[]),
        json!(["**/*.html.erb"])
    );
    assert_eq!(include(&[("web/a.j2", MARKUP), ("deploy/site.conf.j2", "</Host>")], &[]), json!(["web/**/*.j2"]));
}

#[test]
fn a_project_with_no_such_files_gets_no_globs() {
    assert_eq!(include(&[("src/App.jsx", JSX), ("server.js", PLAIN), ("dist/a.js", "a = <p />")], &[]), Value::Null);
}
