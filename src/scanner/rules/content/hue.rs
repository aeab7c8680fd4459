//! The colours that give a status by custom.

use crate::page::Colour;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Hue {
    Red,
    Amber,
    Green,
    Grey,
    Other,
}

/// Of 255, between the strongest channel and the weakest. The bluish greys of the common palettes stay below it.
const LEAST_CHROMA: f64 = 48.0;

impl Hue {
    pub fn of(colour: Colour) -> Self {
        let [red, green, blue] = colour.map(f64::from);
        let most = red.max(green).max(blue);
        let chroma = most - red.min(green).min(blue);
        if chroma < LEAST_CHROMA {
            return Self::Grey;
        }
        let degrees = if most == red {
            60.0 * (green - blue) / chroma
        } else if most == green {
            120.0 + 60.0 * (blue - red) / chroma
        } else {
            return Self::Other;
        };
        match degrees {
            -20.0..15.0 => Self::Red,
            15.0..65.0 => Self::Amber,
            65.0..170.0 => Self::Green,
            _ => Self::Other,
        }
    }
}
