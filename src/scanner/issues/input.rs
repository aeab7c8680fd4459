//! The limits on what a scan may be asked. A page's text can steer an agent, so an agent gets fewer rights than a user.

use cora_model::config::{Address, Step, Target};
use serde::Deserialize;
use tsify::Tsify;

use super::messages as text;
use crate::page::address::PageAddress;

const MAX_VIEWPORT_SIDE: u16 = 4096;

#[derive(Clone, Debug, Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct AgentInput {
    pub pages: Option<Vec<Target>>,
    pub base_url: Option<String>,
}

pub fn check_agent_input(input: &AgentInput) -> Result<(), String> {
    if let Some(url) = &input.base_url
        && !Address::try_from(url.clone())?.is_loopback()
    {
        return Err(text::not_loopback(url));
    }
    for page in input.pages.iter().flatten().map(|target| target.clone().into_page()) {
        if page.steps.iter().any(|step| matches!(step, Step::FillFromEnv { .. })) {
            return Err(text::NO_ENV.into());
        }
        if page
            .viewport
            .is_some_and(|size| [size.width, size.height].iter().any(|side| !(1..=MAX_VIEWPORT_SIDE).contains(side)))
        {
            return Err(text::bad_viewport(MAX_VIEWPORT_SIDE));
        }
    }
    Ok(())
}

/// The route of a page, given its address as a browser resolves it. It holds no host or port, so it can be stored.
pub fn route(address: &str, app: &str) -> Result<String, String> {
    let origin = Address::try_from(app.to_owned())?.origin();
    let page = PageAddress::parse(address).map(|page| page.with_fragment_of(address));
    page.and_then(|page| page.target_in(&origin)).ok_or_else(|| text::outside_app(address, &origin))
}
