//! The last day on which an entry is accepted. Days end at midnight UTC, so that CI and a team's machines agree.

use std::fmt;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use cora_base::text::plain;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// As in `2027-03-31`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Tsify)]
#[serde(try_from = "String")]
pub struct Day(String);

impl Day {
    /// `now` is in milliseconds since 1970.
    pub fn is_over(&self, now: u64) -> bool {
        start_of(&self.0).is_some_and(|start| UNIX_EPOCH + Duration::from_millis(now) >= start + A_DAY)
    }
}

const A_DAY: Duration = Duration::from_secs(24 * 60 * 60);

impl TryFrom<String> for Day {
    type Error = String;

    fn try_from(day: String) -> Result<Self, String> {
        if start_of(&day).is_some() {
            Ok(Self(day))
        } else {
            Err(plain(&format!("\"{day}\" is not a day. Write it as year, month and day, such as 2027-03-31.")))
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

fn start_of(day: &str) -> Option<SystemTime> {
    humantime::parse_rfc3339(&format!("{day}T00:00:00Z")).ok().filter(|_| day.len() == "2027-03-31".len())
}
