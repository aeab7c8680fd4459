//! One page as the browser saw it. Node collects the facts, and what they mean is decided here.

pub mod address;
mod arrival;
mod capture;
mod content;
mod contrast;
mod evidence;
mod gaps;
pub mod messages;
mod problem;
mod route;
mod secret_name;
mod sign_in;
mod stand_in;
pub mod state;
mod view;

pub use self::arrival::{Arrival, Failure, Judgement, judge, judge_reached_by_test, judge_sign_in};
pub use self::capture::{
    Capture, Contrast, Finding, HiddenFromAxe, PageElement, PageLink, Related, SourceLocation, StyleLocation,
};
pub use self::content::{Content, PasswordForm};
pub use self::contrast::{Colour, contrast_ratio, nearest_passing};
pub use self::evidence::Evidence;
pub use self::gaps::{FailedRequest, RequestKind, site_of};
pub use self::problem::BrowserProblem;
pub use self::route::{MASK, readable, route_name, secret_parameters, secrets_in};
pub use self::secret_name::{is_certain_secret_name, is_secret_name, is_secret_parameter, words};
pub use self::sign_in::judge_shared_forms;
