//! A JWT's header and claims.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use serde_json::Value;

use super::{Client, TokenFault};

/// Only algorithms with a public key. With `none` or an HMAC, anyone could make a token.
const ALGORITHMS: [&str; 11] =
    ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA", "Ed25519"];

/// How far the issuer's clock may run ahead of this machine's.
const SKEW_SECONDS: f64 = 60.0;

pub struct Jwt<'a> {
    pub text: &'a str,
    header: Value,
    claims: Value,
}

impl<'a> Jwt<'a> {
    pub fn parse(text: &'a str) -> Result<Self, TokenFault> {
        let [header, claims, _signature] = text.splitn(4, '.').collect::<Vec<_>>()[..] else {
            return Err(TokenFault::NotJwt);
        };
        let token = Self { text, header: decode(header)?, claims: decode(claims)? };
        match token.header["alg"].as_str() {
            Some(algorithm) if ALGORITHMS.contains(&algorithm) => Ok(token),
            other => Err(TokenFault::Algorithm(other.unwrap_or("none").into())),
        }
    }

    pub fn check_claims(&self, client: &Client, now: u64) -> Result<(), TokenFault> {
        let issuer = self.claims["iss"].as_str().unwrap_or_default();
        let audience = &self.claims["aud"];
        let audiences = audience.as_array().map_or(std::slice::from_ref(audience), Vec::as_slice);
        let now = now as f64 / 1000.0;
        if !client.has_issuer(issuer) {
            Err(TokenFault::Issuer(issuer.into()))
        } else if !audiences.iter().any(|audience| *audience == *client.client_id) {
            Err(TokenFault::Audience)
        } else if self.claims["exp"].as_f64().is_none_or(|end| end <= now) {
            Err(TokenFault::Expired)
        } else if self.claims["nbf"].as_f64().is_some_and(|start| start > now + SKEW_SECONDS) {
            Err(TokenFault::NotYetValid)
        } else {
            Ok(())
        }
    }

    /// Whether a key of the issuer, as a JWK, is worth trying.
    pub fn may_be_signed_by(&self, key: &Value) -> bool {
        let agree = |name| self.header[name].is_null() || key[name].is_null() || self.header[name] == key[name];
        agree("kid") && agree("alg") && key["use"] != "enc"
    }

    pub fn user(&self) -> String {
        let name = ["email", "preferred_username", "sub"].iter().find_map(|claim| self.claims[claim].as_str());
        name.unwrap_or_default().into()
    }
}

fn decode(part: &str) -> Result<Value, TokenFault> {
    let bytes = URL_SAFE_NO_PAD.decode(part).map_err(|_| TokenFault::NotJwt)?;
    serde_json::from_slice(&bytes).ok().filter(Value::is_object).ok_or(TokenFault::NotJwt)
}
