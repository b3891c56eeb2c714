//! Turns the game's own units into everyday ones.

use tadb_runtime::{Angle, Fixed, Ticks};

use crate::declare::exports;

exports! { "The game's units":
    /// A time in ticks, of which a second has 30, as seconds.
    fn tadb_ticks_to_seconds(ticks: i32) -> f64 {
        Ticks(ticks).seconds()
    }

    /// The exact value of a 16.16 number.
    fn tadb_fixed_to_double(fixed: i32) -> f64 {
        Fixed(fixed).to_f64()
    }

    /// An angle, of which a full circle is 65536, as degrees from 0 up to 360.
    fn tadb_angle_to_degrees(angle: i32) -> f64 {
        Angle(angle as u16).degrees()
    }
}
