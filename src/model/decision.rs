//! What the hook wants. Each host's adapter picks the reply that its host obeys.

use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize, tsify::Tsify)]
pub struct Decision {
    #[tsify(type = "HookAction")]
    pub action: Action,
    /// For the agent. It changes nothing about the action.
    pub context: Vec<String>,
    /// For the user.
    pub warnings: Vec<String>,
    /// The fixer's run, to be added to the arguments of a call of CORA's tools.
    pub run: Option<String>,
    /// Why the hook answered so, also where it is silent. No host is sent this.
    pub why: Vec<String>,
}

/// Each but `Pass` holds its reason, since Codex ignores a refusal that has none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, tsify::Tsify)]
#[serde(tag = "kind", content = "reason", rename_all = "kebab-case")]
#[tsify(rename = "HookAction")]
pub enum Action {
    #[default]
    Pass,
    /// Before a tool call: the user decides.
    Ask(String),
    /// Before a tool call: it is refused.
    Deny(String),
    /// At a stop: the agent goes on.
    KeepGoing(String),
}

impl Decision {
    pub fn ask(reason: impl Into<String>) -> Self {
        Self { action: Action::Ask(reason.into()), ..Self::default() }
    }

    pub fn deny(reason: impl Into<String>) -> Self {
        Self { action: Action::Deny(reason.into()), ..Self::default() }
    }

    pub fn keep_going(reason: impl Into<String>) -> Self {
        Self { action: Action::KeepGoing(reason.into()), ..Self::default() }
    }

    pub fn tell(context: impl Into<String>) -> Self {
        Self { context: vec![context.into()], ..Self::default() }
    }

    pub fn warn(warning: impl Into<String>) -> Self {
        Self { warnings: vec![warning.into()], ..Self::default() }
    }

    pub fn silent(why: impl Into<String>) -> Self {
        Self::default().because(why)
    }

    pub fn because(mut self, why: impl Into<String>) -> Self {
        self.why.push(why.into());
        self
    }

    /// The stricter verdict wins, and every message goes out.
    pub fn add(&mut self, other: Self) {
        self.action = std::mem::take(&mut self.action).and(other.action);
        self.context.extend(other.context);
        self.warnings.extend(other.warnings);
        self.run = self.run.take().or(other.run);
        self.why.extend(other.why);
    }

    pub fn is_silent(&self) -> bool {
        self.action == Action::Pass && self.context.is_empty() && self.warnings.is_empty() && self.run.is_none()
    }
}

impl Action {
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Pass => None,
            Self::Ask(reason) | Self::Deny(reason) | Self::KeepGoing(reason) => Some(reason),
        }
    }

    fn and(self, other: Self) -> Self {
        let reason = [self.reason(), other.reason()].into_iter().flatten().collect::<Vec<_>>().join("\n\n");
        match (self, other) {
            (Self::Deny(_), _) | (_, Self::Deny(_)) => Self::Deny(reason),
            (Self::KeepGoing(_), _) | (_, Self::KeepGoing(_)) => Self::KeepGoing(reason),
            (Self::Ask(_), _) | (_, Self::Ask(_)) => Self::Ask(reason),
            (Self::Pass, Self::Pass) => Self::Pass,
        }
    }
}
