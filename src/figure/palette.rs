//! Colours, each with one meaning. Strong ones belong to the points; the rest is ink or a faint wash.

use std::fmt;

use crate::svm::MAX_CLASSES;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub rgb: [u8; 3],
    pub alpha: u8,
}

impl Color {
    pub const fn hex(value: u32) -> Self {
        Self { rgb: [(value >> 16) as u8, (value >> 8) as u8, value as u8], alpha: 255 }
    }

    pub fn faded(self, opacity: f64) -> Self {
        Self { alpha: (f64::from(self.alpha) * opacity).round() as u8, ..self }
    }

    /// `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let channel = |index: usize| {
            (f64::from(self.rgb[index]) * (1.0 - share) + f64::from(other.rgb[index]) * share)
                .round() as u8
        };
        Self { rgb: [0, 1, 2].map(channel), ..self }
    }

    pub fn unit(self) -> [f32; 4] {
        let [red, green, blue] = self.rgb;
        [red, green, blue, self.alpha].map(|channel| f32::from(channel) / 255.0)
    }
}

/// As CSS.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.rgb;
        write!(f, "#{:08x}", u32::from_be_bytes([red, green, blue, self.alpha]))
    }
}

#[derive(Debug, PartialEq)]
pub struct Palette {
    pub paper: Color,
    pub ink: Color,
    pub muted: Color,
    pub rule: Color,
    pub grid: Color,
    /// Support vectors, and their α.
    pub support: Color,
    /// Errors and slack.
    pub alert: Color,
    /// A kernel's negative values, and its positive ones.
    pub kernel: [Color; 2],
    /// Whatever is compared with the fit: the student's line, or a fit in the making.
    pub rival: Color,
    /// A factor on the size of marks, the width of lines and the depth of washes.
    pub weight: f64,
    classes: [Color; MAX_CLASSES],
}

const fn classes(values: [u32; MAX_CLASSES]) -> [Color; MAX_CLASSES] {
    let mut colors = [Color::hex(0); MAX_CLASSES];
    let mut index = 0;
    while index < MAX_CLASSES {
        colors[index] = Color::hex(values[index]);
        index += 1;
    }
    colors
}

/// The first two classes are blue and orange, which every common colour blindness tells apart.
pub static LIGHT: Palette = Palette {
    paper: Color::hex(0xffffff),
    ink: Color::hex(0x1b2330),
    muted: Color::hex(0x5a6474),
    rule: Color::hex(0xb4bcc8),
    grid: Color::hex(0xedf0f4),
    support: Color::hex(0x0a8560),
    alert: Color::hex(0xc81e3c),
    kernel: [Color::hex(0xb8900a), Color::hex(0x2b3648)],
    rival: Color::hex(0x8426c9),
    weight: 1.0,
    classes: classes([
        0x1a66c8, 0xe06a08, 0xb03a9a, 0x94780a, 0x0a8ca8, 0xc83242, 0x6a50d8, 0x7c4a28, 0x52647a,
        0x5c8a0a,
    ]),
};

pub static DARK: Palette = Palette {
    paper: Color::hex(0x151a22),
    ink: Color::hex(0xeef1f6),
    muted: Color::hex(0xa2adbd),
    rule: Color::hex(0x4c5666),
    grid: Color::hex(0x212833),
    support: Color::hex(0x45d6a2),
    alert: Color::hex(0xff6b81),
    kernel: [Color::hex(0xd9b53a), Color::hex(0xdde4ef)],
    rival: Color::hex(0xd29bff),
    weight: 1.0,
    classes: classes([
        0x5ea4ff, 0xff9d42, 0xe883d6, 0xdcc348, 0x48c8e2, 0xff7480, 0xa896ff, 0xcf9c74, 0xa4b6cc,
        0xa0d24c,
    ]),
};

/// For a projector, which washes out whatever is faint.
static BOLD: [Palette; 2] = [
    Palette {
        ink: Color::hex(0),
        muted: LIGHT.ink,
        rule: LIGHT.muted,
        grid: Color::hex(0xdde2e9),
        weight: 1.3,
        ..LIGHT
    },
    Palette {
        ink: Color::hex(0xffffff),
        muted: DARK.ink,
        rule: DARK.muted,
        grid: Color::hex(0x323b49),
        weight: 1.3,
        ..DARK
    },
];

impl Palette {
    pub fn of(is_dark: bool, is_bold: bool) -> &'static Self {
        let [light, dark] = if is_bold { BOLD.each_ref() } else { [&LIGHT, &DARK] };
        if is_dark { dark } else { light }
    }

    /// `None` is neutral.
    pub fn class(&self, class: Option<usize>) -> Color {
        class.map_or(self.muted, |class| self.classes[class])
    }
}
