use cora_base::world::World;
use cora_hook::account::{self, Client, Tokens, messages as text};
use cora_model::config;
use cora_wasm_bridge::{call::Call, system::NodeSystem};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

/// A person at a terminal can wait longer than a hook.
const WAIT_MS: u64 = 15_000;

#[derive(Serialize, Tsify)]
pub struct AccountStatus {
    /// Signed in, or in no need of an account.
    ready: bool,
    message: String,
}

#[wasm_bindgen(js_name = accountStatus, unchecked_return_type = "CallFor<AccountStatus>")]
pub fn status(system: NodeSystem) -> Call {
    Call::start(system, async |world| {
        let Some(client) = client(world).await? else {
            return Ok(AccountStatus { ready: true, message: text::NOT_NEEDED.into() });
        };
        Ok(match account::check(world, &client, WAIT_MS).await {
            Ok(user) => AccountStatus { ready: true, message: text::signed_in(&client, &user) },
            Err(refusal) => AccountStatus { ready: false, message: text::refused(&client, &refusal) },
        })
    })
}

/// Gives the `Client` to sign in as.
#[wasm_bindgen(js_name = prepareSignIn, unchecked_return_type = "CallFor<Client>")]
pub fn prepare_sign_in(system: NodeSystem) -> Call {
    Call::start(system, async |world| {
        let client = client(world).await?.ok_or(text::NO_ISSUER)?;
        account::prepare_sign_in(world).map_err(|refusal| text::refused(&client, &refusal))?;
        Ok(client)
    })
}

/// Takes `[Client, Tokens]` as JSON, and gives a message.
#[wasm_bindgen(js_name = signIn, unchecked_return_type = "CallFor<string>")]
pub fn sign_in(system: NodeSystem, granted: String) -> Call {
    Call::start(system, async move |world| {
        let (client, tokens): (Client, Tokens) = serde_json::from_str(&granted).map_err(|error| error.to_string())?;
        let user = account::sign_in(world, &client, tokens, WAIT_MS).await;
        Ok(text::signed_in(&client, &user.map_err(|refusal| text::refused(&client, &refusal))?))
    })
}

#[wasm_bindgen(js_name = signOut, unchecked_return_type = "CallFor<string>")]
pub fn sign_out(system: NodeSystem) -> Call {
    Call::start(system, async |world| {
        let client = client(world).await?.ok_or(text::NO_ISSUER)?;
        let outcome = account::sign_out(world, &client, WAIT_MS).await;
        Ok(text::signed_out(&client, &outcome.map_err(|refusal| text::refused(&client, &refusal))?))
    })
}

async fn client(world: &World) -> Result<Option<Client>, String> {
    let root = config::find_root(&*world.system, &world.machine.cwd);
    let loaded = config::load(world, &root).await.map_err(|error| error.to_string())?;
    Ok(Client::of(&loaded.config.account))
}
