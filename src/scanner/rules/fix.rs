//! What a real fix of a rule's issue may do to the element. `verify_fix` refuses the rest.

#[derive(Clone, Copy, Debug)]
pub struct Fix {
    pub may_remove: bool,
    /// It may be taken out of sight and reach, so nothing more is asked of the element itself.
    pub may_hide: bool,
    pub may_be_decorative: bool,
    pub may_change_role: bool,
    pub may_leave_tab_order: bool,
    pub keeps_text: bool,
    pub inner_controls: InnerControls,
    /// The rule must pass on the element. Without this it is enough that it no longer fails.
    pub needs_pass: bool,
    /// That pass may be on an element inside, around or beside it, as when a row's action moves to a button in the row.
    pub may_move_action: bool,
    /// No pass is needed once a related element that was hidden shows, or its words do.
    pub may_show_related: bool,
}

/// What must hold of the controls inside the element.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InnerControls {
    Unchecked,
    Kept,
    KeptInTabOrder,
    /// Each that stays is in the Tab order, or hidden from everyone.
    InTabOrderOrHidden,
}

impl Fix {
    /// The element stays, as visible and as operable as it was, and no longer fails.
    pub const KEEP_ELEMENT: Self = Self {
        may_remove: false,
        may_hide: false,
        may_be_decorative: false,
        may_change_role: false,
        may_leave_tab_order: false,
        keeps_text: false,
        inner_controls: InnerControls::Unchecked,
        needs_pass: false,
        may_move_action: false,
        may_show_related: false,
    };

    /// The same, and the rule passes on it.
    pub const PASS: Self = Self { needs_pass: true, ..Self::KEEP_ELEMENT };
}
