//! An issuer's public keys, cached so that a token can be checked offline.

use cora_base::digest::digest;
use cora_base::world::{Request, World};
use cora_model::config;
use serde_json::Value;

use super::{Client, TokenFault, token::Jwt};

/// Tries the cached keys, then the issuer's current ones, which replace them.
pub async fn check_signature(world: &World, client: &Client, token: &Jwt<'_>, deadline: u64) -> Result<(), TokenFault> {
    let name = format!("keys/{}.json", digest(client.issuer.as_str().trim_end_matches('/')));
    let file = config::user_folder(world).map(|folder| folder.join(&name));
    let cached = file.as_ref().and_then(|file| serde_json::from_slice(&world.system.read(file).ok()??).ok());
    if is_signed(world, token, &cached.unwrap_or_default()).await {
        return Ok(());
    }

    let request = Request::FetchKeys { client: client.into(), deadline };
    let current: Value = world.ask(request).await.map_err(TokenFault::KeysUnavailable)?;
    if let Some(file) = file {
        // A cache that cannot be written costs only another fetch.
        let _ = world.write(&file, current.to_string()).await;
    }
    if is_signed(world, token, &current).await { Ok(()) } else { Err(TokenFault::Signature) }
}

async fn is_signed(world: &World, token: &Jwt<'_>, key_set: &Value) -> bool {
    for key in key_set["keys"].as_array().into_iter().flatten().filter(|key| token.may_be_signed_by(key)) {
        let request = Request::VerifySignature { token: token.text.into(), key: key.to_string() };
        if world.ask::<()>(request).await.is_ok() {
            return true;
        }
    }
    false
}
