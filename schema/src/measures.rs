//! The game's own units.

use bytemuck::{Pod, Zeroable};

use crate::{Field, FieldType, Scale};

/// A time in game ticks, 30 to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Ticks<T = u16>(pub T);

impl<T: Into<f64>> Ticks<T> {
    /// The time in seconds.
    ///
    /// ```
    /// assert_eq!(tadb_schema::Ticks(15_u16).seconds(), 0.5);
    /// ```
    pub fn seconds(self) -> f64 {
        self.0.into() / Scale::Ticks.factor()
    }
}

impl<T: FieldType> FieldType for Ticks<T> {
    const FIELD: Field = T::FIELD.scale(Scale::Ticks).unit("s");
}

/// A 16.16 fixed-point number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Fixed(pub i32);

impl Fixed {
    /// The exact value.
    ///
    /// ```
    /// assert_eq!(tadb_schema::Fixed(0x1_8000).to_f64(), 1.5);
    /// ```
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / Scale::Fixed.factor()
    }
}

impl FieldType for Fixed {
    const FIELD: Field = i32::FIELD.scale(Scale::Fixed);
}

/// An angle, 65,536 to the full circle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Angle(pub u16);

impl Angle {
    /// The angle in degrees.
    ///
    /// ```
    /// assert_eq!(tadb_schema::Angle(16_384).degrees(), 90.0);
    /// ```
    pub fn degrees(self) -> f64 {
        f64::from(self.0) * (360.0 / 65536.0)
    }
}

impl FieldType for Angle {
    const FIELD: Field = u16::FIELD;
}
