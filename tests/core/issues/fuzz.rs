//! Mangled captures, shards and baselines must end in a result or an error: no panic and no hang.

use cora_scanner::issues::{baseline::FILE, report, shards};
use cora_scanner::page::Capture;

use super::{ACCEPT, App, PRUNE, baselines};
use crate::{guard::rounds, test};
use fastrand::Rng;
use serde_json::{Value, json};

const LINES: [&str; 4] = ["<button a></button>", "<a>Cart</a>", "<button></button>", "<label>Name</label>"];
const TEXTS: [&str; 12] =
    ["", " ", "é", "😀|", "/", "..", "C:\\", "//?token=%F0%9F", "a <b> <", "li", "axe/button-name", "Page.html"];

/// Changes a few values, mostly to others of the same type, so that the result still parses.
fn mangle(random: &mut Rng, value: &mut Value) {
    let is_hit = random.usize(..25) == 0;
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| mangle(random, field)),
        Value::Array(items) if is_hit && random.bool() => items.truncate(random.usize(..2)),
        Value::Array(items) if is_hit => items.extend(items.clone()),
        Value::Array(items) => items.iter_mut().for_each(|item| mangle(random, item)),
        Value::Number(_) if is_hit => *value = json!([0, 1, 2, 3, 5, 99, u32::MAX][random.usize(..7)]),
        Value::String(_) if is_hit => *value = json!(TEXTS[random.usize(..TEXTS.len())]),
        Value::Bool(truth) => *truth ^= is_hit,
        _ => {}
    }
}

fn mangled(random: &mut Rng, mut value: Value) -> Value {
    mangle(random, &mut value);
    value
}

#[test]
fn mangled_captures_are_reported_and_judged() {
    let mut verdicts = 0;
    for seed in 0..rounds(200) {
        let (app, mut random) = (App::default(), Rng::with_seed(seed));
        let mut capture = || serde_json::from_value::<Capture>(mangled(&mut random, json!(app.show(&LINES)))).unwrap();
        let ids = [app.fixer_scans("/", capture()), app.fixer_scans("/", capture())].concat();
        verdicts += ids.iter().filter(|id| app.verify(id, capture()).is_ok()).count();
    }
    assert!(verdicts > 200, "only {verdicts} came to a verdict");
}

#[test]
fn mangled_shards_and_baselines_are_used_or_refused() {
    let mut used = 0;
    for seed in 0..rounds(300) {
        let (app, mut random) = (App::default(), Rng::with_seed(seed));
        let scan = app.scan_of(&[("/", app.show(&LINES)), ("/b", app.capture(&[("#a", &[])]))]);
        app.change_by(ACCEPT, scan.clone());
        let mut baseline: Value = serde_json::from_str(&app.read(FILE)).unwrap();
        if random.bool() {
            baseline["entries"][random.usize(..3)]["identity"].take();
        }
        app.write(FILE, &mangled(&mut random, baseline).to_string());
        let shard = json!({ "shard": { "version": 1, "index": 1, "count": 1, "plan": "", "scan": scan } });
        app.write("shard.json", &mangled(&mut random, shard).to_string());
        let Ok(merged) = shards::merge(&app.world(), &["shard.json".into()]).map(|merged| merged.scan) else {
            continue;
        };
        used += usize::from(report(&app.world(), &baselines(), &merged).is_ok());
        let _ = app.try_change(if random.bool() { ACCEPT } else { PRUNE }, merged);
    }
    assert!(used > 100, "only {used} came to a report");
}
