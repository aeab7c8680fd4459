//! Baselines too large to compare every pair. `npm run bench baseline` measures the time.

use cora_scanner::issues::Scan;

use super::{ACCEPT, App, Failing};
use crate::test;

const SIZE: usize = 600;

fn new_issues(app: &App, scan: &Scan) -> usize {
    app.issues_of(scan).iter().filter(|issue| !issue.baseline).map(|issue| issue.count).sum()
}

#[test]
fn each_changed_entry_finds_its_element_among_many() {
    type Attributes = fn(usize) -> Vec<(&'static str, String)>;
    let cases: [(Attributes, Attributes, usize); 5] = [
        (|at| vec![("class", format!("b{at}"))], |at| vec![("class", format!("b{at} round"))], 0),
        (|_| vec![("class", "same".into())], |_| vec![("class", "other".into())], 0),
        (|at| vec![("src", format!("/{at}"))], |at| vec![("src", format!("/{at}")), ("role", "img".into())], 0),
        (|at| vec![("src", format!("/{at}"))], |at| vec![("src", format!("/{at}")), ("class", "new".into())], 0),
        (|at| vec![("src", format!("/{at}"))], |at| vec![("src", format!("/other/{at}"))], SIZE),
    ];
    for (case, (before, after, expected)) in cases.into_iter().enumerate() {
        let app = App::default();
        let scan = |attributes: Attributes, size: usize| {
            let element: Failing = ("x", &[]);
            let mut capture = app.capture(&vec![element; size]);
            for (at, element) in capture.elements.iter_mut().enumerate() {
                element.attributes = attributes(at).into_iter().map(|(name, value)| (name.into(), value)).collect();
            }
            app.scan_of(&[("/", capture)])
        };
        app.change_by(ACCEPT, scan(before, SIZE));
        assert_eq!(new_issues(&app, &scan(after, SIZE + 1)), expected + 1, "case {case}");
    }
}

#[test]
fn many_tags_survive_their_file_being_moved_and_restyled() {
    let app = App::default();
    let tags: Vec<_> = (0..SIZE).map(|at| format!("<button onClick={{go{at}}} ")).collect();
    let scan = |file, class: &str| {
        app.write(file, &tags.iter().map(|tag| format!("{tag}class='{class}' />;\n")).collect::<String>());
        let chains: Vec<_> = tags.iter().map(|tag| [(file, &**tag)]).collect();
        app.scan(&[("/", &chains.iter().map(|chain| ("x", &chain[..])).collect::<Vec<_>>())])
    };
    app.change_by(ACCEPT, scan("A.jsx", "a"));
    app.0.remove(&super::root().join("A.jsx"));
    assert_eq!(new_issues(&app, &scan("B.jsx", "b")), 0);
}
