//! One page as the browser saw it. Node collects the facts, and what they mean is decided here.

mod arrival;
mod capture;
mod contrast;
mod problem;
mod route;
mod secret_name;
mod view;

pub use self::arrival::{Arrival, Content, Failure, Judgement, judge, judge_sign_in};
pub use self::capture::{Capture, Contrast, Finding, PageElement, PageLink, RuleFacts, Site, StyleSite};
pub use self::contrast::nearest_passing;
pub use self::problem::BrowserProblem;
pub use self::route::{MASK, readable, route_name, secrets_in};
pub use self::secret_name::{is_secret_name, words};
