use cora_scanner::app::actions::{LinkKind, is_action_at, judge};

use cora_scanner::app::search::SearchCoverage;

use super::{App, ORIGIN, numbered};
use crate::test;

#[test]
fn an_address_is_an_action_by_its_words() {
    let actions = "/logout /users/sign_out /auth/LogOff.aspx /#/log-out /doLogout /help/sign-out /orders/7/delete \
        /delete_item/7 /deleteItem/7 /deleteitem.php?id=7 /item-delete/7 /remove-item-from-cart/7 /delete-all-my-data \
        /account/delete /del/7 /orders/7/cancel /orders/[id]/cancel /cart/clear /cart/add/7 /?add-to-cart=7 \
        /index.php?action=delete&id=7 /list?delete=7 /?r=post/delete /edit?_wpnonce=1f /blog/my-post/delete \
        /blog/delete-post/7 /docs/7/delete /docs/q3-report/delete /admin/guides/tea/delete /wiki/Tea?action=purge \
        /eintrag/7/l%C3%B6schen /tasks/0b1e7c22-55aa/toggle /api/remove /docs/api/remove /docs/v2/delete \
        /docs/4.17/remove /reference/array/remove /help/delete-account /payment-methods/visa/delete /learn/logout \
        /components/resistor/delete /guides/sourdough/erase /docs/delete?name=plan /posts/delete-drafts \
        /posts/bulk-delete /account/delete-your-account /blog/2024/05/delete /blog/how-to-log-out /log/out \
        /a%2FDELETE.PHP /items/7/mark-read /items/7/mark-as-new /items/7/mark-shipped /items/7/mark_urgent \
        /pumps/7/stop-pump /close-ticket/7 /movies/11/star /orders/7/cancel-delivery /i?id=7&action=mark-urgent";
    for target in actions.split_whitespace() {
        assert_eq!(judge(target, "", false), LinkKind::Action, "{target}");
    }
    let pages = "/blog-outline /design-office /how-to-remove-stains /blog/how-to-delete-a-branch \
        /blog/2024/05/remove-stains /movies/11/star-wars /products/42/drop-earrings /authors/5/mark-twain \
        /brands/3/ray-ban /movies/11/Kill_Bill /movie?id=11&title=star-wars \
        /questions/123/delete-a-branch /remove-wine-stains-from-wool /deleted-items /stain-removers /archive \
        /archive/2024/05 /archive/page/2 /reset-password /checkout/cancel /playa-del-carmen /components/toggle \
        /search?q=delete /login?next=/logout /orders?status=cancel&page=2 /orders/7 /orders/7/edit /projects/7/add";
    for target in pages.split_whitespace() {
        assert_eq!(judge(target, "", false), LinkKind::Page, "{target}");
    }
}

#[test]
fn a_link_is_an_action_by_its_text() {
    for (target, text, kind) in [
        ("/bye", "Sign Out", LinkKind::Action),
        ("/i/7/x", "Delete", LinkKind::Action),
        ("/x.php?id=7", "Remove order 7 from the list", LinkKind::Action),
        ("/i/7/x", "🗑️", LinkKind::Action),
        ("/goodbye", "Delete my account", LinkKind::Doubtful),
        ("/orders/7", "Cancel", LinkKind::Doubtful),
        ("/follow/ada", "Follow", LinkKind::Doubtful),
        ("/archive", "Archive", LinkKind::Page),
        ("/docs/api/remove", "remove", LinkKind::Action),
        ("/components/resistor/x", "Delete", LinkKind::Doubtful),
        ("/learn/bye", "Log out", LinkKind::Action),
        ("/blog/how-to-leave-a-site", "How to sign out of a site", LinkKind::Doubtful),
        ("/posts/how-to-bake?op=d", "Delete", LinkKind::Doubtful),
        ("/movies/11/star-wars", "Star Wars", LinkKind::Page),
        ("/products/42/drop-earrings", "Drop earrings", LinkKind::Page),
        ("/authors/5", "Mark Twain", LinkKind::Page),
        ("/items/7", "Mark as read", LinkKind::Doubtful),
        ("/users/7/b", "Block Ada", LinkKind::Doubtful),
        ("/blog/2024/05/remove-stains", "Remove stains", LinkKind::Page),
        ("/blog/how-to-delete-a-branch", "Delete a branch", LinkKind::Page),
        ("/blog/git-tips", "Remove old branches", LinkKind::Doubtful),
        ("/p/7", "How to delete a branch", LinkKind::Page),
    ] {
        assert_eq!(judge(target, text, false), kind, "{target} {text}");
    }
}

#[test]
fn what_was_skipped_is_named_once_for_a_list() {
    let mut app = App::of("next", &["app/page.js", "app/account/delete/page.js"]);
    app.links("/", &numbered("/delete_item/", 30));
    app.links("/", &["/x/7", "/api/users"]);
    app.link("/", "/x/7", "Delete");
    app.link("/", "/marked", "");
    app.page("/").links.last_mut().unwrap().acts = true;
    app.serves("/sitemap.xml", "<urlset><loc>https://teas.example/removeUser?id=3</loc></urlset>");
    let scan = app.scan();
    assert_eq!(scan.loaded, ["/"]);
    let named = "/account/delete, /delete_item/0 (and 29 like it), /marked, /removeUser?id=3, /x/7.";
    assert!(scan.coverage.notes[0].contains(named), "{:?}", scan.coverage.notes);
    assert!(scan.coverage.notes[1].contains("API: /api/users."));
}

#[test]
fn a_link_that_only_leads_back_does_not_cost_the_page() {
    let mut app = App::default();
    app.link("/", "/orders/7", "Cancel");
    app.links("/", &["/orders"]);
    app.link("/orders", "/orders/7", "Order 7");
    let scan = app.scan();
    assert_eq!((scan.loaded.len(), scan.coverage), (3, SearchCoverage { known: 3, ..Default::default() }));
}

#[test]
fn a_redirect_to_an_action_is_named_and_fails_nothing() {
    let mut app = App::default();
    app.links("/", &["/go/7", "/leave", "/list"]);
    app.redirects("/go/7", "/delete_item/7");
    app.redirects("/leave", "/auth/logout");
    app.redirects("/list", "/list?delete=7");
    let scan = app.scan();
    assert_eq!((scan.loaded.len(), scan.reported), (4, vec!["/".to_owned()]));
    assert!(scan.coverage.notes[0].contains("/auth/logout, /delete_item/7, /list?delete=7."));
    assert!(!is_action_at(&format!("{ORIGIN}/oauth/start?nonce=1f")));
}
