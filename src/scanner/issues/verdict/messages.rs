//! The reasons that `verify_fix` gives.

use cora_base::text::plain;

use crate::issues::verdict::Fault;

pub const FIXED: &str = "The page now passes the rule there, and nothing was hidden or lost to get it to. \
                         Whether a name is true, or an image really decorative, is for a person to judge.";

pub fn fault(fault: &Fault, rule: &str, route: &str) -> String {
    let element = format!("On {route} the element");
    plain(&match fault {
        Fault::RuleOff => format!("The config now switches {rule} off, which fixes nothing. Switch it on again."),
        Fault::RuleNotRun => {
            format!(
                "{rule} did not run on {route}, so it has not passed. The page's notes say why, if it is not off in the config's `rules`."
            )
        }
        Fault::Incomplete(gap) => {
            format!("{route} now loads only in part, which may be why the issue is gone. Repair that first. {gap}")
        }
        Fault::NotScanned(reason) => format!("{route} was not scanned, so nothing is confirmed: {reason}"),
        Fault::StillFails { of: 1, detail, .. } => format!("{element} still fails {rule}. {detail}"),
        Fault::StillFails { left, of, detail } => {
            format!("On {route}, {left} of {of} elements still fail {rule}. {detail}")
        }
        Fault::Undecided(question) => {
            format!("{element} does not pass {rule}: a person has to decide it. Make it plain to check. {question}")
        }
        Fault::NotPassed => format!(
            "{element} no longer fails {rule}, but does not pass it: it has lost what the rule checks, such as its \
             action or its place in the Tab order. Put that back, and correct the fault itself."
        ),
        Fault::ControlOutOfReach => {
            format!("{element} holds a control that the Tab key no longer reaches. Keep each one in the Tab order.")
        }
        Fault::Ignored => format!("{element} is now under the config's `ignore`, not fixed. Take it out of that list."),
        Fault::OutsideState => {
            format!("{element} is no longer part of what that state adds, so it was not checked. Scan the page again.")
        }
        Fault::FailsInOtherScheme(detail) => {
            format!(
                "{element} fails {rule}, although it passes in the other scheme. Give each its own colour. {detail}"
            )
        }
        Fault::Gone => format!("{element} is gone. Deleting it is no fix: put it back, and correct it in place."),
        Fault::Hidden => format!("{element} is now hidden, not fixed. Show it again, and correct the fault itself."),
        Fault::NotExposed => {
            format!("{element} is now hidden from assistive technology. Remove the `aria-hidden` or `inert` around it.")
        }
        Fault::NotOperable => {
            format!("{element} can no longer be operated. Keep it enabled and within reach of the Tab key.")
        }
        Fault::RoleLost(role) if role.is_empty() => format!("{element} is now another kind. Restore what it was."),
        Fault::RoleLost(role) => format!("{element} no longer has the role \"{role}\". Use the native element for it."),
        Fault::TextGone => format!("{element} has lost its text. Put that back, and change the colours."),
        Fault::ControlGone => format!("{element} has lost a control that was inside it. Move that out, and keep it."),
        Fault::Placeholder(name) => {
            format!("{element} is named \"{name}\", which is a placeholder. Say what it does or shows.")
        }
        Fault::NewIssue { rule: new, help } => {
            format!("{element} no longer fails {rule}, but the change adds {new}: {help}.")
        }
    })
}

pub fn handed_over(fault: &str) -> String {
    format!("{fault} No attempt is left: undo what did not help, and tell the user what remains and what you tried.")
}
