//! A page can change between axe's run and the read of its elements, and leave indexes that point nowhere.

use std::borrow::Cow;

use super::messages::ELEMENT_LEFT;
use crate::page::{Capture, PageElement};

/// The capture with an element for each finding, and with each parent before its child. No finding is dropped.
pub fn repaired(capture: &Capture) -> Cow<'_, Capture> {
    let mut sound = Cow::Borrowed(capture);
    for (index, element) in capture.elements.iter().enumerate() {
        if element.parent.is_some_and(|parent| parent >= index) {
            sound.to_mut().elements[index].parent = None;
        }
    }
    for (index, finding) in capture.findings.iter().enumerate() {
        if finding.element >= capture.elements.len() {
            let sound = sound.to_mut();
            sound.findings[index].element = sound.elements.len();
            sound.elements.push(PageElement { html: finding.selector.clone(), ..PageElement::default() });
        }
    }
    if sound.elements.len() > capture.elements.len() {
        let Capture { notes, gaps, .. } = sound.to_mut();
        notes.push(ELEMENT_LEFT.into());
        gaps.push(ELEMENT_LEFT.into());
    }
    sound
}
