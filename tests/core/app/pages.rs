use cora::app::search::Coverage;
use cora::page::PageLink;
use serde_json::json;

use super::{App, ORIGIN, numbered};
use crate::test;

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
    app.write("svelte.config.js", "// base: '/old'\r\nexport default { kit: { paths: { base: '/shop' } } };\r\n");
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
    app.write("astro.config.mjs", "export default { base, trailingSlash: \"always\" }");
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
    assert_eq!(scan.coverage.notes, ["Passed over, as no pages of their own: /teas/gone (HTTP 404)."]);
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
    assert_eq!(scan.coverage, Coverage::default());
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
    app.links("/a", &["/", "/v1.2", "/guide.PDF", "/logo.png"]);
    let scan = app.scan();
    assert_eq!(scan.loaded, ["/", "/a", "/#/cart", "/th%C3%A9", "/v1.2"]);
    assert_eq!(scan.coverage, Coverage::default());
}

#[test]
fn the_search_stays_in_the_origin() {
    let mut app = App::default();
    let lookalike = format!("{ORIGIN}@example.com/a");
    app.links(
        "/",
        &["http://localhost:4001/a", "https://localhost:4000/a", &lookalike, "//example.com/a", "/\\example.com"],
    );
    app.sitemaps
        .insert("/sitemap.xml".into(), "<urlset><loc>https://teas.example//example.com/a</loc></urlset>".into());
    assert_eq!(app.scan().loaded, ["/"]);
}

#[test]
fn links_that_sign_out_or_delete_are_not_followed() {
    let mut app = App::default();
    app.links("/", &["/logout", "/users/sign_out", "/auth/LogOff.aspx", "/#/log-out", "/doLogout", "/orders/7/delete"]);
    app.links("/", &["/blog-outline", "/design-office", "/how-to-remove-stains"]);
    app.page("/").links.push(PageLink { url: format!("{ORIGIN}/bye"), text: "Sign Out".into() });
    app.sitemaps.insert("/sitemap.xml".into(), "<urlset><loc>https://teas.example/bye2/logout</loc></urlset>".into());
    assert_eq!(app.scan().loaded, ["/", "/blog-outline", "/design-office", "/how-to-remove-stains"]);
}

#[test]
fn a_sitemap_of_the_deployed_site_gives_its_paths() {
    let mut app = App::default();
    let index = "<sitemapindex><sitemap><loc>https://teas.example/maps/0.xml</loc></sitemap></sitemapindex>";
    let pages = "\u{feff}<urlset>\r\n<url><loc>\r\n https://teas.example/a&amp;b\r\n</loc></url>\
        <url><loc><![CDATA[https://teas.example/c]]></loc></url><url><loc>https://other.example/d</loc></url></urlset>";
    app.sitemaps.extend([("/sitemap.xml".into(), index.into()), ("/maps/0.xml".into(), pages.into())]);
    assert_eq!(app.scan().loaded, ["/", "/a&b", "/c"]);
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
    assert_eq!(scan.coverage, Coverage::default());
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
