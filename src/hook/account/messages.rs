//! Signing in, and why a token was refused.

use cora_base::text::plain;

use crate::account::{Client, Refusal, SignedIn, SignedOut, TokenFault};

pub const NOT_CREDENTIALS: &str = "it does not hold CORA's credentials";
pub const NOT_NEEDED: &str = "No account is needed: the config sets no `account.issuer`.";
pub const NO_ISSUER: &str =
    "There is nowhere to sign in. Set `account.issuer` in the config, or CORA_ISSUER, to your issuer's address.";

/// The hook's one warning of a session.
pub fn warning(client: &Client, refusal: &Refusal) -> String {
    format!(
        "CORA will not check UI edits in this session; the guard and the opt-in checks stay on. {} \
         Then start a new session.",
        refused(client, refusal)
    )
}

pub fn refused(client: &Client, refusal: &Refusal) -> String {
    let issuer = &client.issuer;
    plain(&match refusal {
        Refusal::NoToken => format!("You are not signed in to {issuer}. Run `cora auth login`."),
        Refusal::Jwt { fault, from_variable } => {
            let token = if *from_variable { "The token in CORA_TOKEN" } else { "Your token" };
            format!("{token} {}. {}", describe(client, fault), remedy(fault, *from_variable))
        }
        Refusal::Unreadable { file, cause } => {
            format!("{file} cannot be read: {cause}. Delete it and run `cora auth login`.")
        }
        Refusal::NewerFormat { file, version } => {
            format!("{file} has format version {version}, from a newer CORA. Update CORA.")
        }
        Refusal::Unsaved { file, cause } => format!("{file} cannot be saved: {cause}. Put that right and try again."),
        Refusal::NoHome => "There is no home folder to keep credentials in. Set HOME, or use CORA_TOKEN.".into(),
    })
}

pub fn signed_in(client: &Client, SignedIn { user, from_variable }: &SignedIn) -> String {
    let source = if *from_variable { ", by CORA_TOKEN" } else { "" };
    plain(&format!("Signed in to {} as {user}{source}.", client.issuer))
}

pub fn signed_out(client: &Client, outcome: &SignedOut) -> String {
    let issuer = &client.issuer;
    plain(&match outcome {
        SignedOut::WasNotSignedIn => format!("No sign-in to {issuer} is stored."),
        SignedOut::Done => format!("Signed out of {issuer}."),
        SignedOut::NotRevoked(cause) => {
            format!("Signed out on this machine, but {issuer} did not revoke the sign-in: {cause}. End it there.")
        }
    })
}

fn describe(Client { issuer, client_id }: &Client, fault: &TokenFault) -> String {
    // What a refused token claims is anyone's text, of any length.
    let short = |text: &str| text.chars().take(100).collect::<String>();
    match fault {
        TokenFault::NotJwt => "is not a JWT".into(),
        TokenFault::Algorithm(name) => {
            format!("has the algorithm \"{}\", which is no public-key signature", short(name))
        }
        TokenFault::Issuer(other) => format!("is from the issuer \"{}\", not {issuer}", short(other)),
        TokenFault::Audience => format!("does not have \"{client_id}\" as its audience"),
        TokenFault::Expired => "has expired".into(),
        TokenFault::NotYetValid => "is not valid yet".into(),
        TokenFault::Signature => format!("has a signature that no key of {issuer} made"),
        TokenFault::KeysUnavailable(cause) => format!("needs a key that could not be fetched from {issuer}: {cause}"),
        TokenFault::NotRefreshed(cause) => format!("has expired, and {issuer} did not refresh it: {cause}"),
    }
}

fn remedy(fault: &TokenFault, from_variable: bool) -> &'static str {
    match fault {
        TokenFault::NotYetValid => "Check this machine's clock.",
        TokenFault::KeysUnavailable(_) => "Once the issuer answers, run `cora auth status`.",
        _ if from_variable => "Set CORA_TOKEN to a valid token, or unset it.",
        _ => "Run `cora auth login`.",
    }
}
