//! Contrast by WCAG's formula, and the nearest text colour that has enough.

/// Red, green and blue.
#[tsify::declare]
pub type Colour = [u8; 3];

/// Mixes the text colour with black or white, which keeps its hue, just as far as it takes. Colours are `#rrggbb`.
pub fn nearest_passing(foreground: &str, background: &str, required: f64) -> Option<String> {
    let (foreground, background) = (parse(foreground)?, parse(background)?);
    let passing = |end: u8| {
        (0..=255).map(|part| mix(foreground, end, part)).find(|&colour| contrast_ratio(colour, background) >= required)
    };
    let distance =
        |colour: &Colour| (0..3).map(|at| u32::from(colour[at].abs_diff(foreground[at])).pow(2)).sum::<u32>();
    let [red, green, blue] = [0, 255].into_iter().filter_map(passing).min_by_key(distance)?;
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
