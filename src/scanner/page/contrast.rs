//! Contrast by WCAG's formula, and the nearest colour that has enough.

use std::cmp::Ordering;

/// Red, green and blue.
#[tsify::declare]
pub type Colour = [u8; 3];

/// Mixes a colour with black or white, which keeps its hue, just as far from `other` as it takes. Light text stays light,
/// so there may be none. Colours are `#rrggbb`.
pub fn nearest_passing(colour: &str, other: &str, required: f64) -> Option<String> {
    let (colour, other) = (parse(colour)?, parse(other)?);
    let ends = match luminance(colour).total_cmp(&luminance(other)) {
        Ordering::Less => &[0][..],
        Ordering::Equal => &[0, 255],
        Ordering::Greater => &[255],
    };
    let mut mixes = (0..=255).flat_map(|part| ends.iter().map(move |&end| mix(colour, end, part)));
    let [red, green, blue] = mixes.find(|&mixed| contrast_ratio(mixed, other) >= required)?;
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}

fn parse(text: &str) -> Option<Colour> {
    let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6)?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}

fn mix(colour: Colour, end: u8, part: u8) -> Colour {
    let share = f64::from(part) / 255.0;
    colour.map(|channel| (f64::from(channel) * (1.0 - share) + f64::from(end) * share).round() as u8)
}

pub fn contrast_ratio(one: Colour, other: Colour) -> f64 {
    let (one, other) = (luminance(one) + 0.05, luminance(other) + 0.05);
    one.max(other) / one.min(other)
}

fn luminance(colour: Colour) -> f64 {
    let [red, green, blue] = colour.map(|channel| {
        let value = f64::from(channel) / 255.0;
        if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
