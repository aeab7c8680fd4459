//! What the team's own tests find.

use cora_scanner::issues::test_results::{accept_from_tests, judge_test};

use super::*;
use crate::test;

#[test]
fn an_issue_of_a_test_is_accepted_by_its_id_alone_and_no_prune_drops_it() {
    let app = App::with(&[BUTTON]);
    let judge = || {
        let scan = app.scan(&[("/checkout", &[("#pay", &[BUTTON])])]);
        app.run(async move |world| judge_test(world, &baselines(), scan).await).unwrap()
    };
    let accept = |id: &str| {
        let change = BaselineChange::Accept { issue: Some(id.into()), reason: None, until: None, whole_app: false };
        app.run(async move |world| accept_from_tests(world, &baselines(), &change).await).unwrap()
    };
    let failing = judge();
    assert_eq!((failing.exit_code, app.0.exists(&root().join(baseline::FILE))), (1, false));
    assert!(accept("abcdef").is_empty() && !accept(&failing.findings.issues[0].id).is_empty());
    assert_eq!(judge().exit_code, 0);

    let gone = vec![baseline::AppRoute { project: String::new(), route: "/checkout".into() }];
    app.change(BaselineChange::Prune { missing: Vec::new(), gone }, &[("/checkout", &[])]);
    assert_eq!(judge().exit_code, 0);
}
