//! What a scan of named pages says of the files that come with them.

use serde_json::json;

use super::App;
use crate::test;

fn unrendered(app: &mut App, page: &str, files: &[&str]) -> Vec<String> {
    let scan = app.search(json!({ "pages": [page], "files": files }));
    assert_eq!((scan.loaded, scan.reported), (vec![page.to_owned()], vec![page.to_owned()]));
    scan.unrendered
}

const VITE_APP: [(&str, &str); 13] = [
    ("index.html", r#"<script type="module" src="/src/main.jsx"></script>"#),
    ("vite.config.js", "additionalData: `@use '@/theme';`"),
    ("src/_theme.scss", ""),
    ("src/main.jsx", "import './router'; import './site.css';"),
    ("src/router.ts", "import './routes';"),
    ("src/routes.tsx", "import './About'; const cart = lazy<any>(() => import('./Cart'));"),
    ("src/site.css", ""),
    ("src/About.jsx", "import './badge'; export default () => <p />"),
    ("src/badge.js", "export const badge = '<b>New</b>';"),
    ("src/Cart.jsx", "import './cart.css'; import './total'; export default () => <p />"),
    ("src/cart.css", ""),
    ("src/total.ts", ""),
    ("src/unused.css", ""),
];

#[test]
fn a_dev_server_tells_which_components_styles_and_helpers_a_page_lacks() {
    let (mut app, files) = (App::with(&VITE_APP), VITE_APP.map(|(file, _)| file));
    app.renders("/about", &["src/About.jsx"]);
    assert_eq!(unrendered(&mut app, "/about", &files), files[9..]);
    app.renders("/cart", &["src/Cart.jsx"]);
    assert_eq!(unrendered(&mut app, "/cart", &files), ["src/About.jsx", "src/unused.css"]);
}

#[test]
fn a_build_with_no_stamps_tells_nothing() {
    let (mut app, files) = (App::with(&VITE_APP), VITE_APP.map(|(file, _)| file));
    assert!(unrendered(&mut app, "/about", &files).is_empty());
}

#[test]
fn an_import_that_cannot_be_followed_may_lead_to_any_helper() {
    for import in ["import x from '@widgets/x';", "import.meta.glob('./*.ts');"] {
        let mut app = App::with(&VITE_APP);
        app.write("src/badge.js", import);
        app.renders("/about", &["src/About.jsx"]);
        assert_eq!(unrendered(&mut app, "/about", &["src/total.ts", "src/Cart.jsx"]), ["src/Cart.jsx"]);
    }
}

#[test]
fn islands_tell_nothing_of_what_the_server_renders() {
    let files = [
        ("ui/Search.jsx", "<input />"),
        ("ui/Cart.jsx", "<p />"),
        ("ui/Menu.vue", "<nav />"),
        ("views/Layout.tsx", "<main />"),
        ("templates/cart.html", "<p>"),
        ("assets/site.scss", ""),
        ("app.py", ""),
    ];
    let mut app = App::with(&files);
    app.renders("/cart", &["ui/Cart.jsx"]);
    assert_eq!(unrendered(&mut app, "/cart", &files.map(|(file, _)| file)), ["ui/Search.jsx"]);
}

#[test]
fn astro_names_no_component_that_it_renders_to_plain_html() {
    let mut app = App::of("astro", &[]);
    app.write("src/pages/index.astro", "import Card from '../Card'; import Island from '../Island'; <p />");
    ["src/Card.jsx", "src/Island.jsx", "src/Draft.jsx"].iter().for_each(|file| app.write(file, "<p />"));
    app.renders("/", &["src/pages/index.astro", "src/Island.jsx"]);
    assert_eq!(unrendered(&mut app, "/", &["src/Card.jsx", "src/Draft.jsx"]), ["src/Draft.jsx"]);
}

#[test]
fn a_page_with_a_file_of_its_own_is_not_another() {
    let files = ["app/about/page.jsx", "app/cart/page.jsx", "app/layout.jsx", "middleware.ts"];
    assert_eq!(unrendered(&mut App::of("next", &files), "/about", &files), ["app/cart/page.jsx"]);

    let files = [("about.html", "<!doctype html>"), ("cart.html", "<!doctype html>"), ("header.html", "<nav>")];
    assert_eq!(unrendered(&mut App::with(&files), "/about.html", &files.map(|(file, _)| file)), ["cart.html"]);
}

#[test]
fn a_sheet_that_is_served_as_it_stands_may_be_linked_from_any_page() {
    let files = ["static/site.css", "static/dark.css", "src/routes/+page.svelte"];
    let mut app = App::of("@sveltejs/kit", &files);
    app.write(files[2], r#"<link href="/site.css" /><link href="/{theme}.css" /><p></p>"#);
    app.renders("/", &files[2..]);
    assert!(unrendered(&mut app, "/", &files).is_empty());
    assert!(app.scan_files(&files[..1]).coverage.notes.is_empty());
}
