use cora_base::{path::Path, system::System};
use cora_scanner::app::search::SearchCoverage;

use super::{App, ORIGIN, numbered};
use crate::test;
use serde_json::json;

#[test]
fn next_has_routes_in_both_routers() {
    let mut app = App::of(
        "next",
        &[
            "src/app/page.tsx",
            "src/app/(shop)/cart/page.jsx",
            "src/app/(shop)/cart/Row.tsx",
            "src/app/guide/page.mdx",
            "src/app/docs/[[...path]]/page.tsx",
            "src/app/@modal/(.)cart/page.tsx",
            "src/app/_drafts/page.tsx",
            "src/app/feed/route.ts",
            "src/app/logout/page.tsx",
            "src/pages/_app.tsx",
            "src/pages/404.tsx",
            "src/pages/api/user.ts",
            "src/pages/old/index.js",
            "src/pages/old/list.test.js",
            "src/pages/old/[...rest].js",
        ],
    );
    app.write("next.config.js", r#"{ "pageExtensions": ["js", "jsx", "ts", "tsx", "mdx"] }"#);
    app.links("/", &["/feed", "/api/user"]);
    let scan = app.scan();
    assert_eq!(scan.loaded, ["/", "/cart", "/docs", "/guide", "/old"]);
    assert_eq!(scan.coverage.need_example, ["/old/[...rest]"]);
    assert!(scan.coverage.notes[0].contains("/old/[...rest]"));
}

#[test]
fn sveltekit_routes_lose_groups_and_optional_parts() {
    let files =
        ["+page.svelte", "(app)/orders/+page@.svelte", "[[lang]]/help/+page.svelte", "rss/+server.ts", "x/Y.svelte"];
    let mut app = App::of("@sveltejs/kit", &[]);
    files.iter().for_each(|file| app.write(&format!("src/routes/{file}"), ""));
    app.write("svelte.config.js", r#"{ "kit": { "paths": { "base": "/shop" } } }"#);
    assert_eq!(app.scan().loaded, ["/shop", "/shop/help", "/shop/orders"]);
}

#[test]
fn nuxt_routes_are_found_in_either_layout() {
    for folder in ["pages", "app/pages"] {
        let mut app = App::of("nuxt", &[]);
        for file in ["index.vue", "users.vue", "users/index.vue", "users/user-[id].vue", "map.client.vue", "-old.vue"] {
            app.write(&format!("{folder}/{file}"), "");
        }
        app.links("/users", &["/users/user-7", "/users/user-8"]);
        assert_eq!(app.scan().loaded, ["/", "/map", "/users", "/users/user-7"]);
    }
}

#[test]
fn astro_routes_take_the_printed_base_and_a_trailing_slash() {
    let files = ["src/pages/index.astro", "src/pages/faq.md", "src/pages/_part.astro", "src/pages/rss.xml.js"];
    let mut app = App::of("astro", &files);
    app.write("astro.config.mjs", r#"{ "base": null, "trailingSlash": "always" }"#);
    assert_eq!(app.search(json!({ "url": format!("{ORIGIN}/site/") })).loaded, ["/site/", "/site/faq/"]);
}

#[test]
fn a_fixed_route_is_no_example_of_the_dynamic_one_beside_it() {
    let mut app = App::of("next", &["app/page.js", "app/teas/new/page.js", "app/teas/[name]/page.js"]);
    app.links("/", &["/teas/new"]);
    assert_eq!(app.scan().coverage.need_example, ["/teas/[name]"]);
}

#[test]
fn an_example_that_is_not_there_gives_way_to_the_next() {
    let mut app = App::of("next", &["app/page.js", "app/teas/[name]/page.js"]);
    app.links("/", &["/teas/gone", "/teas/sencha", "/teas/assam"]);
    app.lacks("/teas/gone");
    let scan = app.scan();
    assert_eq!(scan.reported, ["/", "/teas/sencha"]);
    assert!(scan.coverage.notes[0].contains("left out 1 more of /teas/[name]"));
    assert_eq!(scan.coverage.notes[1..], ["Passed over, as no pages of their own: /teas/gone (HTTP 404)."]);
}

#[test]
fn a_route_of_content_is_sampled_and_says_so() {
    let astro = App::of("astro", &["src/pages/index.astro", "src/pages/posts/[slug].astro"]);
    let sveltekit = App::of("@sveltejs/kit", &["src/routes/+page.svelte", "src/routes/posts/[slug]/+page.svelte"]);
    for mut app in [astro, sveltekit] {
        app.links("/", &numbered("/posts/", 50));
        let scan = app.scan();
        assert_eq!(scan.reported.len(), 21);
        assert!(scan.coverage.notes[0].contains("30 more of /posts/[slug]"));
    }
}

#[test]
fn the_locale_that_the_home_page_leads_to_fills_every_route() {
    let mut app = App::of("next", &["app/[locale]/page.tsx", "app/[locale]/unlinked/page.tsx"]);
    app.redirects("/", "/de");
    app.links("/de", &["/fr"]);
    let scan = app.scan();
    assert_eq!(scan.reported, ["/de", "/de/unlinked"]);
    assert!(scan.coverage.need_example.is_empty() && scan.coverage.notes[0].contains("1 more of /[locale]"));
}

#[test]
fn a_page_behind_a_login_or_a_broken_route_file_is_reported() {
    let mut app = App::of("next", &["app/page.js", "app/admin/page.js", "app/broken/page.js", "app/old/page.js"]);
    app.redirects("/admin", "/sign-in?next=/admin");
    app.redirects("/old", "/");
    app.lacks("/broken");
    assert_eq!(app.scan().reported, ["/", "/admin", "/broken", "/sign-in"]);
}

#[test]
fn a_search_that_finds_no_page_does_not_pass() {
    let mut app = App::of("next", &["app/[id]/page.js"]);
    app.lacks("/");
    assert_eq!(app.scan().reported, ["/"]);
}

#[test]
fn each_linked_page_is_loaded_once() {
    let mut app = App::default();
    app.links("/", &["/a", "/a/", "/a?sort=1", "/a#top", "/index.html", "/#/", "/#/cart", "/th%C3%A9", "/thé"]);
    app.links("/a", &["/", "/v1.2", "/guide.PDF", "/logo.png", "/docs/node.js", "/wiki/File:Tea.png"]);
    app.serves("/guide.PDF", "");
    app.lacks("/logo.png");
    let scan = app.scan();
    assert_eq!(
        scan.loaded,
        ["/", "/a", "/#/cart", "/th%C3%A9", "/v1.2", "/logo.png", "/docs/node.js", "/wiki/File:Tea.png"]
    );
    assert_eq!(scan.reported.len(), scan.loaded.len() - 1);
    assert_eq!(scan.coverage, SearchCoverage { known: 7, ..Default::default() });
}

#[test]
fn the_search_stays_in_the_origin() {
    let mut app = App::default();
    let lookalike = format!("{ORIGIN}@example.com/a");
    app.links(
        "/",
        &["http://localhost:4001/a", "https://localhost:4000/a", &lookalike, "//example.com/a", "/\\example.com"],
    );
    app.serves("/sitemap.xml", "<urlset><loc>https://teas.example//example.com/a</loc></urlset>");
    assert_eq!(app.scan().loaded, ["/"]);
}

#[test]
fn only_the_files_that_next_serves_are_routes() {
    let pages = ["_hidden.jsx", "_app.jsx", "_error.jsx", "shop/_app.jsx", "README.md", "notes.mdx", "index.jsx"];
    let mut app = App::of("next", &["app/%5Funder/page.jsx", "app/@side/inbox/page.jsx", "app/@side/default.jsx"]);
    pages.iter().for_each(|page| app.write(&format!("pages/{page}"), ""));
    assert_eq!(app.scan().loaded, ["/", "/_hidden", "/_under", "/inbox", "/shop/_app"]);

    let mut app = App::of("next", &["pages/index.page.tsx", "pages/Row.tsx", "pages/faq.md", "app/cart/page.page.tsx"]);
    app.write("next.config.js", r#"{ "pageExtensions": ["page.tsx", "md"] }"#);
    assert_eq!(app.scan().loaded, ["/", "/cart", "/faq"]);
}

#[test]
fn a_named_view_of_nuxt_belongs_to_its_page() {
    let views = ["pages/about@sidebar.vue", "pages/index@top.client.vue"];
    let mut app = App::of("nuxt", &["pages/index.vue", "pages/about.vue", views[0], views[1]]);
    assert_eq!(app.scan().loaded, ["/", "/about"]);
    assert_eq!(views.map(|view| app.scan_files(&[view]).reported), [["/about"], ["/"]]);
}

#[test]
fn pages_that_differ_by_query_are_sampled_and_the_rest_named() {
    let mut app = App::default();
    let about = ["/index.php?page=about&lang=de", "/index.php?lang=de&page=about&utm_source=mail"];
    app.links("/", &[about[0], about[1], "/index.php?page=team", "/#/cart?step=pay"]);
    app.links("/", &numbered("/item.php?id=", 5));
    let scan = app.scan();
    assert_eq!(scan.reported[1..4], [about[0], "/index.php?page=team", "/#/cart?step=pay"]);
    assert_eq!(scan.reported[4..], numbered("/item.php?id=", 3));
    assert_eq!(scan.coverage.left_out, ["/item.php?id=3", "/item.php?id=4"]);
    assert!(scan.coverage.notes[0].contains("differ by query"));
}

#[test]
fn a_parameter_that_may_choose_a_page_is_kept_or_named() {
    let mut app = App::default();
    let kept = ["/browse?dir=photos", "/tree?ref=main", "/feed?next=20", "/bank?sort_code=ab"];
    app.links("/", &kept);
    app.links("/", &["/list?sort=name&dir=ASC", "/form?returnTo=%2Fcart", "/list?token=SECRET"]);
    let scan = app.scan();
    assert_eq!(scan.loaded[1..], [&kept[..], &["/list", "/form"]].concat());
    assert!(matches!(&scan.coverage.notes[..], [note] if note.contains("secret: /list?token=•••. Where")));
}

#[test]
fn no_token_is_stored_or_shown() {
    let mut app = App::with(&[("Cart.jsx", "")]);
    let old = json!({ "version": 1, "files": [], "pages": { "/old?key=SECRET": { "at": 1, "files": [] } } });
    app.write(".cora/pages.json", &old.to_string());
    app.links("/", &["/a?token=SECRET", "/delete/7?api_key=SECRET", "/gone?tab=1&sig=SECRET"]);
    app.lacks("/gone?tab=1");
    let found = app.scan();
    assert_eq!(found.loaded, ["/", "/a", "/gone?tab=1"]);

    let mut targets = numbered("/q?token=SECRET&n=", 25);
    targets.insert(0, "http://baker:SECRET@localhost:4000/".into());
    app.write("site.css", "");
    targets.iter().for_each(|target| app.page(target).styles = vec!["site.css".into()]);
    app.config = Some(json!({ "targets": targets }));
    let listed = app.scan_files(&["site.css"]);
    assert_eq!((&*listed.loaded[1], &*listed.coverage.left_out[0]), ("/q?token=SECRET&n=0", "/q?token=•••&n=19"));
    let stored = app.disk.read_text(&Path::new("/app/.cora/pages.json")).unwrap().unwrap();
    let all = format!("{:?} {:?} {stored}", found.coverage, listed.coverage);
    assert!(stored.contains("/q?") && !all.contains("SECRET"), "{all}");
}

#[test]
fn the_search_is_bounded_and_says_where_it_ended() {
    let mut chain = App::default();
    chain.links("/", &["/month/0"]);
    (0..100).for_each(|month| chain.links(&format!("/month/{month}"), &[format!("/month/{}", month + 1)]));
    let scan = chain.scan();
    assert_eq!(scan.loaded.len(), 21);
    assert_eq!(scan.coverage.left_out, ["/month/20"]);

    let mut wide = App::default();
    wide.links("/", &numbered("/page/", 1200));
    let scan = wide.scan();
    assert_eq!((scan.loaded.len(), scan.coverage.left_out.len()), (1000, 20));
    assert!(scan.coverage.notes[0].contains("at least 201 pages"));
}

#[test]
fn targets_are_loaded_as_listed_and_nothing_else() {
    let mut app = App::of("next", &["app/page.js", "app/[id]/page.js"]);
    app.config = Some(json!({ "targets": ["/b", "/logout", "/gone"] }));
    app.links("/b", &["/c"]);
    app.lacks("/gone");
    let scan = app.scan();
    assert_eq!(scan.reported, ["/b", "/logout", "/gone"]);
    assert_eq!(scan.coverage.left.iter().map(|left| &*left.route).collect::<Vec<_>>(), ["/"]);
    assert_eq!(SearchCoverage { left: Vec::new(), ..scan.coverage }, SearchCoverage { known: 4, ..Default::default() });
}

#[test]
fn shards_share_out_the_pages_that_are_found() {
    let mut app = App::default();
    app.links("/", &["/list"]);
    app.links("/list", &numbered("/page/", 30));
    let shards: Vec<_> =
        (1..=3).map(|index| app.search(json!({ "shard": { "index": index, "count": 3 } })).reported).collect();
    assert!(shards.iter().all(|shard| shard.len() > 3));
    let (mut joined, mut whole) = (shards.concat(), app.scan().reported);
    joined.sort();
    whole.sort();
    assert_eq!(joined, whole);
}
