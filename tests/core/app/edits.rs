use cora_base::path::Path;

use cora_scanner::app::search::SearchCoverage;

use super::{App, numbered};
use crate::test;
use serde_json::json;

const BUTTON: &str = "export const Button = () => <button />;";

/// A Next.js app with a hundred pages that import nothing.
fn large_app() -> App {
    let app = App::of("next", &["app/page.tsx", "app/site.css"]);
    app.write("app/layout.tsx", "import './site.css';\nexport default () => <html />;");
    numbered("app/p", 99).iter().for_each(|folder| app.write(&format!("{folder}/page.tsx"), ""));
    app
}

/// An app without route files, whose three pages each render a file of their own.
fn single_page_app() -> App {
    let mut app = App::default();
    for (path, file) in [("/", "Home.jsx"), ("/a", "A.jsx"), ("/b", "B.jsx")] {
        app.write(file, BUTTON);
        app.renders(path, &[file]);
    }
    app.links("/", &["/a", "/b"]);
    app
}

#[test]
fn imports_lead_to_the_one_page_before_any_scan() {
    let mut app = large_app();
    app.write("app/p77/page.tsx", "import {\r\n  List,\r\n} from \"@/ui/List\"\r\n");
    app.write("ui/List/index.tsx", "const Button = lazy(() => import('../Button'));");
    app.write("ui/Button.tsx", BUTTON);
    app.renders("/p77", &["ui/Button.tsx"]);
    let scan = app.scan_files(&["ui/Button.tsx"]);
    assert_eq!((scan.loaded, scan.reported), (vec!["/p77".to_owned()], vec!["/p77".to_owned()]));
    assert_eq!(scan.coverage, SearchCoverage { known: 100, ..Default::default() });
}

#[test]
fn an_index_of_a_shared_package_leads_only_to_the_names_taken() {
    let mut app = large_app();
    app.disk.link(&Path::new("/app/node_modules/@teas/ui"), &Path::new("/ui"));
    app.write("/ui/package.json", r#"{ "main": "lib/index.ts" }"#);
    app.write("/ui/lib/index.ts", "export * from './Button';\nexport { default as Card } from './Card';");
    app.write("/ui/lib/Button.tsx", BUTTON);
    app.write("/ui/lib/Card.tsx", "export default () => <div />;");
    app.write("app/p1/page.tsx", "import { Card } from '@teas/ui';");
    app.write("app/p2/page.tsx", "import { Button as Action } from '@teas/ui';");
    assert_eq!(app.scan_files(&["/ui/lib/Button.tsx"]).loaded, ["/p2"]);
    assert_eq!(app.scan_files(&["/ui/lib/Card.tsx"]).loaded, ["/p1"]);
}

#[test]
fn nuxt_components_need_no_import() {
    let mut app = App::of("nuxt", &["pages/index.vue"]);
    app.write("pages/form.vue", "<template><lazy-base-field /></template>");
    app.write("components/base/Field.vue", "<template><BaseLabel/></template>");
    app.write("components/base/BaseLabel.vue", "<template><label /></template>");
    assert_eq!(app.scan_files(&["components/base/BaseLabel.vue"]).loaded, ["/form"]);
}

#[test]
fn a_layout_or_its_stylesheet_loads_twenty_pages_and_names_the_rest() {
    for file in ["app/layout.tsx", "app/site.css"] {
        let scan = large_app().scan_files(&[file]);
        assert_eq!((scan.loaded.len(), scan.reported.len()), (20, 20));
        assert!(scan.coverage.notes[0].contains("left out 80 more"));
        assert!(scan.coverage.left_out.iter().all(|page| !scan.loaded.contains(page)));
        assert!(scan.unrendered.is_empty());
    }
}

#[test]
fn a_layout_does_not_crowd_out_another_files_only_page() {
    let mut app = large_app();
    app.write("app/p98/page.tsx", "import './List';");
    app.write("app/p98/List.tsx", "import './Button';");
    app.write("app/p98/Button.tsx", BUTTON);
    app.renders("/p98", &["app/p98/Button.tsx"]);
    assert!(app.scan_files(&["app/layout.tsx", "app/p98/Button.tsx"]).unrendered.is_empty());
}

#[test]
fn a_component_that_is_imported_and_not_shown_is_unrendered() {
    let mut app = large_app();
    app.write("app/p5/page.tsx", "import './Dialog';");
    app.write("app/p5/Dialog.tsx", BUTTON);
    app.renders("/p5", &["app/p5/page.tsx"]);
    let scan = app.scan_files(&["app/p5/Dialog.tsx", "app/Deleted.tsx"]);
    assert_eq!((scan.loaded, scan.reported.len()), (vec!["/p5".to_owned()], 0));
    assert_eq!(scan.unrendered, ["app/p5/Dialog.tsx", "app/Deleted.tsx"]);
}

#[test]
fn a_dynamic_route_is_reached_through_its_list_and_then_remembered() {
    let mut app = large_app();
    app.write("app/p60/[id]/page.tsx", BUTTON);
    assert_eq!(app.scan_files(&["app/p60/[id]/page.tsx"]).coverage.need_example, ["/p60/[id]"]);
    app.links("/p60", &["/p60/7"]);
    let scan = app.scan_files(&["app/p60/[id]/page.tsx"]);
    assert_eq!(scan.loaded, ["/p60", "/p60/7"]);
    assert_eq!(scan.reported, ["/p60/7"]);
    assert_eq!(app.scan_files(&["app/p60/[id]/page.tsx"]).loaded, ["/p60/7"]);
}

#[test]
fn a_post_is_scanned_at_its_own_address() {
    let mut app =
        App::of("astro", &["src/pages/index.astro", "src/pages/posts/[slug].astro", "src/content/post-44.mdx"]);
    app.links("/", &numbered("/posts/post-", 50));
    let scan = app.scan_files(&["src/content/post-44.mdx"]);
    assert_eq!(scan.loaded, ["/", "/posts/post-44"]);
    assert_eq!(scan.reported, ["/posts/post-44"]);
}

#[test]
fn what_a_page_rendered_is_remembered() {
    let mut app = single_page_app();
    let first = app.scan_files(&["B.jsx"]);
    assert_eq!((first.loaded.len(), first.reported), (3, vec!["/b".to_owned()]));
    assert_eq!(app.scan_files(&["B.jsx"]).loaded, ["/b"]);
}

#[test]
fn a_page_whose_files_changed_is_looked_at_again() {
    let mut app = single_page_app();
    app.scan();
    app.disk.set_time(2000);
    app.write("A.jsx", "import './B';");
    app.renders("/a", &["A.jsx", "B.jsx"]);
    assert_eq!(app.scan_files(&["B.jsx"]).reported, ["/b", "/a"]);
}

#[test]
fn a_scan_corrects_what_was_remembered() {
    let mut app = single_page_app();
    app.scan();
    app.renders("/a", &["B.jsx"]);
    app.renders("/b", &["A.jsx"]);
    assert_eq!(app.scan_files(&["B.jsx"]).reported, ["/a"]);
    assert_eq!(app.scan_files(&["B.jsx"]).loaded, ["/a"]);
}

#[test]
fn a_remembered_page_that_now_crashes_is_reported() {
    let mut app = single_page_app();
    app.scan();
    app.page("/b").not_scanned = Some("the app crashed".into());
    let scan = app.scan_files(&["B.jsx"]);
    assert_eq!((scan.reported, scan.unrendered.len()), (vec!["/b".to_owned()], 1));
}

#[test]
fn sightings_of_the_first_format_are_read_and_broken_ones_ignored() {
    let mut app = single_page_app();
    app.write(".cora/pages.json", include_str!("../../formats/pages-1.json"));
    assert_eq!(app.scan_files(&["B.jsx"]).loaded, ["/b"]);
    for broken in
        ["{\"version\":1,", "[]", r#"{"version":1,"files":[],"pages":{"/x":{"path":"//x","at":5,"files":[9]}}}"#]
    {
        app.write(".cora/pages.json", broken);
        let scan = app.scan_files(&["B.jsx"]);
        assert_eq!((scan.loaded.len(), scan.reported), (3, vec!["/b".to_owned()]));
    }
}

#[test]
fn only_targets_count_where_there_are_any() {
    let mut app = single_page_app();
    app.config = Some(json!({ "targets": ["/", "/a"] }));
    let scan = app.scan_files(&["A.jsx", "B.jsx"]);
    assert_eq!((scan.reported, scan.unrendered), (vec!["/a".to_owned()], vec!["B.jsx".to_owned()]));
}

#[test]
fn a_style_counts_for_the_pages_that_load_it_or_its_importer() {
    let mut app = single_page_app();
    app.write("index.html", "");
    app.write("a.scss", "@use 'theme/colors';");
    app.write("theme/_colors.scss", "");
    app.page("/a").styles = vec!["a.scss".into()];
    assert_eq!(app.scan_files(&["theme/_colors.scss"]).reported, ["/a"]);
}

#[test]
fn a_style_of_another_page_does_not_count_for_being_in_the_bundle() {
    let mut app = single_page_app();
    app.write("index.html", r#"<script src="/main.jsx"></script>"#);
    app.write("main.jsx", "lazy(() => import('./A.jsx'))");
    app.write("A.jsx", "import './a.css'; <p />");
    app.write("a.css", "");
    app.page("/a").styles = vec!["a.css".into()];
    assert_eq!(app.scan_files(&["a.css"]).reported, ["/a"]);
}

#[test]
fn a_plain_html_file_is_its_own_page() {
    let mut app = App::with(&[("public/index.html", ""), ("public/help/faq.html", ""), ("public/draft.html", "")]);
    app.links("/", &["/help/faq.html"]);
    let scan = app.scan_files(&["public/help/faq.html"]);
    assert_eq!(
        (scan.reported, scan.coverage),
        (vec!["/help/faq.html".to_owned()], SearchCoverage { known: 2, ..Default::default() })
    );
}

#[test]
fn where_no_page_can_tell_all_are_scanned_and_no_file_is_unrendered() {
    for (file, others) in [
        ("src/app/header.component.html", &["src/index.html"][..]),
        ("src/app/header.component.css", &["src/index.html"]),
        ("src/app/app.routes.ts", &["src/index.html"]),
        ("templates/base.html", &["static/index.html"]),
        ("app/views/orders/index.html.erb", &[]),
        ("src/Button.tsx", &["index.html"]),
    ] {
        let text = if file.starts_with("templates") { "<html><button /></html>" } else { "<button />" };
        let mut app = App::with(&[(file, text)]);
        others.iter().for_each(|other| app.write(other, ""));
        app.links("/", &numbered("/page/", 30));
        for _ in 0..2 {
            let scan = app.scan_files(&[file]);
            assert_eq!(
                (scan.reported.len(), scan.unrendered.len(), scan.coverage.left_out.len()),
                (31, 0, 0),
                "{file}"
            );
            assert!(scan.coverage.notes[0].contains(&format!("cannot tell which pages render {file}")));
        }
    }
}

#[test]
fn a_template_around_islands_is_looked_for_on_every_page() {
    let mut app = App::with(&[("templates/cart.html", "<p>"), ("ui/Cart.jsx", BUTTON), ("ui/Draft.jsx", BUTTON)]);
    app.links("/", &["/cart", "/about"]);
    app.renders("/cart", &["ui/Cart.jsx"]);
    app.scan();
    let scan = app.scan_files(&["templates/cart.html", "ui/Draft.jsx"]);
    assert_eq!((scan.reported.len(), scan.unrendered), (3, vec!["ui/Draft.jsx".to_owned()]));
}

#[test]
fn the_search_for_a_file_goes_on_past_twenty_pages() {
    let mut app = single_page_app();
    app.write("Late.jsx", BUTTON);
    let pages = numbered("/page/", 40);
    app.links("/", &pages);
    pages.iter().for_each(|page| app.renders(page, &["A.jsx"]));
    app.renders("/page/39", &["Late.jsx"]);
    let scan = app.scan_files(&["Late.jsx"]);
    assert_eq!((scan.reported, scan.unrendered.len()), (vec!["/page/39".to_owned()], 0));
}

#[test]
fn in_a_build_a_route_with_an_unknown_alias_is_scanned_too() {
    let mut app = large_app();
    app.write("ui/Button.tsx", BUTTON);
    app.write("app/p1/page.tsx", "import '../../ui/Button';");
    app.write("app/p2/page.tsx", "import Button from 'widgets/Button';");
    assert_eq!(app.scan_files(&["ui/Button.tsx"]).reported, ["/p1", "/p2"]);
}

#[test]
fn a_package_that_is_imported_as_built_output_leads_to_its_importers() {
    let mut app = large_app();
    app.disk.link(&Path::new("/app/node_modules/@teas/ui"), &Path::new("/ui"));
    app.write("/ui/package.json", r#"{ "main": "dist/index.js" }"#);
    app.write("/ui/dist/index.js", "");
    app.write("/ui/src/index.ts", "export * from './Button';");
    app.write("/ui/src/Button.tsx", BUTTON);
    app.write("app/p2/page.tsx", "import { Button } from '@teas/ui';");
    app.renders("/p2", &["app/p2/page.tsx"]);
    let scan = app.scan_files(&["/ui/src/Button.tsx"]);
    assert_eq!((scan.reported, scan.unrendered.len()), (vec!["/p2".to_owned()], 0));
}

#[test]
fn a_loader_of_sveltekit_leads_to_its_page() {
    let files = ["src/routes/+page.svelte", "src/routes/cart/+page.svelte", "src/routes/cart/+page.server.ts"];
    let scan = App::of("@sveltejs/kit", &files).scan_files(&files[2..]);
    assert_eq!((scan.reported, scan.unrendered.len()), (vec!["/cart".to_owned()], 0));
}
