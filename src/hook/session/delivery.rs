//! Telling an event that is delivered twice, by a plugin and a project's wiring, from one that happens twice.

use serde::{Deserialize, Serialize};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

const REMEMBERED: usize = 16;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Delivery {
    /// A digest of the event.
    pub event: String,
    /// An event with a tool call's id cannot happen twice.
    pub unique: bool,
    pub plugin: bool,
    /// When the host started the hook.
    pub started: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deliveries(Vec<First>);

#[derive(Clone, Debug, Serialize_tuple, Deserialize_tuple)]
struct First {
    event: String,
    at: u64,
    /// Absent once both kinds of wiring have delivered it.
    plugin: Option<bool>,
}

impl Deliveries {
    /// A host waits for an event's hooks before it goes on. So a hook that started before another was done, or that
    /// comes through the other wiring, has the same event.
    pub fn is_repeat(&mut self, delivery: &Delivery, at: u64) -> bool {
        if let Some(first) = self.0.iter_mut().rfind(|first| first.event == delivery.event) {
            let other_wiring = first.plugin.take_if(|plugin| *plugin != delivery.plugin).is_some();
            if delivery.unique || other_wiring || delivery.started < first.at {
                return true;
            }
        }
        self.0.drain(..self.0.len().saturating_sub(REMEMBERED - 1));
        self.0.push(First { event: delivery.event.clone(), at, plugin: Some(delivery.plugin) });
        false
    }
}
