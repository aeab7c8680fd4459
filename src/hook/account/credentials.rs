//! `credentials.json` in the user's folder: one sign-in for each issuer and client.

use cora_base::world::{Request, World};
use cora_base::{json, path::Path};
use cora_model::config;
use serde::{Deserialize, Serialize};

use super::{Client, Refusal, messages};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Credentials {
    version: u64,
    accounts: Vec<Credential>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Credential {
    pub client: Client,
    pub token: String,
    pub refresh_token: Option<String>,
}

impl Credentials {
    pub fn file(world: &World) -> Result<Path, Refusal> {
        Ok(config::user_folder(world).ok_or(Refusal::NoHome)?.join("credentials.json"))
    }

    pub fn read(world: &World) -> Result<Self, Refusal> {
        let none = Self { version: VERSION, accounts: Vec::new() };
        let Ok(path) = Self::file(world) else { return Ok(none) };
        let unreadable = |cause: String| Refusal::Unreadable { file: path.to_string(), cause };
        let Some(text) = world.system.read_utf8(&path).map_err(unreadable)? else { return Ok(none) };
        let value = json::parse_relaxed(&text).map_err(|error| unreadable(error.to_string()))?;
        if let Some(version) = value["version"].as_u64().filter(|version| *version > VERSION) {
            return Err(Refusal::NewerFormat { file: path.to_string(), version });
        }
        // serde's own complaint could quote a token.
        serde_json::from_value(value).map_err(|_| unreadable(messages::NOT_CREDENTIALS.into()))
    }

    /// Reads, changes and saves the file while no other process does. Nothing is saved where `change` fails.
    pub async fn change<T>(
        world: &World,
        deadline: u64,
        change: impl AsyncFnOnce(&mut Self) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let path = Self::file(world)?;
        let lock = path.join("../credentials.lock");
        let unsaved = |cause| Refusal::Unsaved { file: path.to_string(), cause };
        world.ask::<()>(Request::Lock { path: lock.clone(), deadline }).await.map_err(unsaved)?;
        let outcome = async {
            let mut credentials = Self::read(world)?;
            let value = change(&mut credentials).await?;
            let text = serde_json::to_string(&credentials).expect("credentials hold only text and numbers");
            world.ask::<()>(Request::Write { path: path.clone(), text, private: true }).await.map_err(unsaved)?;
            Ok(value)
        }
        .await;
        // A lock that stays behind runs out by itself.
        let _ = world.remove(&lock).await;
        outcome
    }

    /// A token is only ever given out for its own issuer.
    pub fn take(&mut self, client: &Client) -> Option<Credential> {
        let is_own = |Credential { client: owner, .. }: &Credential| {
            client.has_issuer(owner.issuer.as_str()) && owner.client_id == client.client_id
        };
        let index = self.accounts.iter().position(is_own)?;
        Some(self.accounts.remove(index))
    }

    pub fn put(&mut self, credential: Credential) {
        self.take(&credential.client);
        self.accounts.push(credential);
    }
}
