//! Whether the user is signed in. Node talks to the issuer and does the cryptography; what counts is decided here.

mod credentials;
mod keys;
pub mod messages;
mod token;

use cora_base::world::{OpenIdClient, Request, World};
use cora_model::config::{Account, Address};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use self::credentials::{Credential, Credentials};
use self::token::Jwt;

/// With the process's own start, a hook waits under 3 seconds for an issuer.
pub const HOOK_WAIT_MS: u64 = 2700;

/// The issuer, and CORA's name there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Client {
    pub issuer: Address,
    pub client_id: String,
}

impl From<&Client> for OpenIdClient {
    fn from(client: &Client) -> Self {
        Self { issuer: client.issuer.as_str().into(), client_id: client.client_id.clone() }
    }
}

/// What an issuer gives at a sign-in or a refresh.
#[derive(Default, Deserialize, Tsify)]
#[serde(rename_all = "camelCase", default)]
pub struct Tokens {
    pub id_token: Option<String>,
    pub access_token: Option<String>,
    pub refresh_token: Option<String>,
}

pub struct SignedIn {
    /// The email address, user name or subject that the token gives.
    pub user: String,
    pub from_variable: bool,
}

/// Why the user does not count as signed in. None holds a token.
#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoToken,
    Jwt { fault: TokenFault, from_variable: bool },
    Unreadable { file: String, cause: String },
    NewerFormat { file: String, version: u64 },
    Unsaved { file: String, cause: String },
    NoHome,
}

/// What is wrong with a token.
#[derive(Clone, Debug, PartialEq)]
pub enum TokenFault {
    NotJwt,
    Algorithm(String),
    Issuer(String),
    Audience,
    Expired,
    NotYetValid,
    Signature,
    KeysUnavailable(String),
    NotRefreshed(String),
}

impl Client {
    /// Absent where no account is needed.
    pub fn of(account: &Account) -> Option<Self> {
        Some(Self { issuer: account.issuer.clone()?, client_id: account.client_id.clone() })
    }

    /// People copy an issuer's address with or without its last slash.
    fn has_issuer(&self, issuer: &str) -> bool {
        self.issuer.as_str().trim_end_matches('/') == issuer.trim_end_matches('/')
    }
}

/// Needs the network only for an expired token or an unknown key, and then for `wait_ms` in all.
pub async fn check(world: &World, client: &Client, wait_ms: u64) -> Result<SignedIn, Refusal> {
    let deadline = world.machine.now + wait_ms;
    if let Some(token) = world.variable("CORA_TOKEN") {
        let user = verify(world, client, token.trim(), deadline).await;
        let user = user.map_err(|fault| Refusal::Jwt { fault, from_variable: true })?;
        return Ok(SignedIn { user, from_variable: true });
    }
    let credential = Credentials::read(world)?.take(client).ok_or(Refusal::NoToken)?;
    let user = match verify(world, client, &credential.token, deadline).await {
        Err(TokenFault::Expired) if credential.refresh_token.is_some() => {
            let token = refresh(world, client, &credential.token, deadline).await?;
            verify(world, client, &token, deadline).await
        }
        verdict => verdict,
    };
    Ok(SignedIn { user: user.map_err(stored)?, from_variable: false })
}

/// Stores a sign-in's tokens, if they are ones that the hook will take.
pub async fn sign_in(world: &World, client: &Client, tokens: Tokens, wait_ms: u64) -> Result<SignedIn, Refusal> {
    let deadline = world.machine.now + wait_ms;
    let token = tokens.jwt_for(client, world.machine.now).unwrap_or_default();
    let user = verify(world, client, &token, deadline).await.map_err(stored)?;
    Credentials::change(world, deadline, async |credentials| {
        credentials.put(Credential { client: client.clone(), token, refresh_token: tokens.refresh_token });
        Ok(())
    })
    .await?;
    Ok(SignedIn { user, from_variable: false })
}

/// Fails where a sign-in could not be stored, so that the user learns it before going to the browser.
pub fn prepare_sign_in(world: &World) -> Result<(), Refusal> {
    Credentials::file(world)?;
    Credentials::read(world).map(drop)
}

pub enum SignedOut {
    WasNotSignedIn,
    Done,
    /// The tokens are gone from this machine, but the issuer still honours them.
    NotRevoked(String),
}

pub async fn sign_out(world: &World, client: &Client, wait_ms: u64) -> Result<SignedOut, Refusal> {
    if Credentials::read(world)?.take(client).is_none() {
        return Ok(SignedOut::WasNotSignedIn);
    }
    let deadline = world.machine.now + wait_ms;
    let credential = Credentials::change(world, deadline, async |credentials| Ok(credentials.take(client))).await?;
    let Some(refresh_token) = credential.and_then(|credential| credential.refresh_token) else {
        return Ok(SignedOut::Done);
    };
    let revoked = world.ask(Request::RevokeToken { client: client.into(), refresh_token, deadline }).await;
    Ok(revoked.map_or_else(SignedOut::NotRevoked, |()| SignedOut::Done))
}

/// Gives the user's name.
async fn verify(world: &World, client: &Client, text: &str, deadline: u64) -> Result<String, TokenFault> {
    let token = Jwt::parse(text)?;
    token.check_claims(client, world.machine.now)?;
    keys::check_signature(world, client, &token, deadline).await?;
    Ok(token.user())
}

/// An issuer may end a sign-in whose refresh token is used twice, so hooks that run at once take turns.
async fn refresh(world: &World, client: &Client, expired: &str, deadline: u64) -> Result<String, Refusal> {
    Credentials::change(world, deadline, async |credentials| {
        let mut credential = credentials.take(client).ok_or(Refusal::NoToken)?;
        if let Some(refresh_token) = credential.refresh_token.clone().filter(|_| credential.token == expired) {
            let answer = world.ask(Request::RefreshToken { client: client.into(), refresh_token, deadline }).await;
            let tokens: Tokens = answer.map_err(|cause| stored(TokenFault::NotRefreshed(cause)))?;
            credential.token = tokens.jwt_for(client, world.machine.now).unwrap_or(credential.token);
            credential.refresh_token = tokens.refresh_token.or(credential.refresh_token);
        }
        let token = credential.token.clone();
        credentials.put(credential);
        Ok(token)
    })
    .await
}

fn stored(fault: TokenFault) -> Refusal {
    Refusal::Jwt { fault, from_variable: false }
}

impl Tokens {
    /// An ID token is always meant for the client. An access token is at some issuers, and a refresh may give only that.
    fn jwt_for(&self, client: &Client, now: u64) -> Option<String> {
        let fits = |text: &String| Jwt::parse(text).is_ok_and(|token| token.check_claims(client, now).is_ok());
        self.id_token.clone().or_else(|| self.access_token.clone().filter(fits))
    }
}
