//! Declares a function or an enumeration once, for both the linker and the header.
//!
//! Invariant: a body runs only on checked arguments, and its panic never reaches C.

/// One part of the header.
pub enum Declaration {
    /// An `int32_t` with named values.
    Enumeration {
        /// The name of the type in Rust.
        name: &'static str,
        /// The lines of its comment.
        doc: &'static [&'static str],
        /// Its values.
        constants: &'static [Constant],
    },
    /// Related functions, under a heading.
    Functions(&'static str, &'static [Function]),
}

/// One value of an enumeration.
pub struct Constant {
    /// Its name in Rust and C.
    pub name: &'static str,
    /// The lines of its comment.
    pub doc: &'static [&'static str],
    /// Its value.
    pub value: i32,
}

/// An exported function. Types are spelled as in its Rust source.
pub struct Function {
    /// The symbol.
    pub name: &'static str,
    /// The lines of its comment.
    pub doc: &'static [&'static str],
    /// The name and type of each parameter.
    pub parameters: &'static [(&'static str, &'static str)],
    /// The type of the result.
    pub result: &'static str,
}

/// Exports functions whose parameters are [`Argument`]s and whose results are [`Answer`]s. A bad
/// argument, or a `?` on `None` in the body, returns [`Answer::FAILED`].
///
/// [`Argument`]: crate::boundary::Argument
/// [`Answer`]: crate::boundary::Answer
/// [`Answer::FAILED`]: crate::boundary::Answer::FAILED
#[doc(hidden)]
#[macro_export]
macro_rules! exports {
    ($heading:literal: $(
        $(#[doc = $doc:expr])+
        fn $name:ident($($parameter:ident: $type:ty),* $(,)?) -> $result:ty $body:block
    )*) => {
        $(
            $(#[doc = $doc])+
            ///
            /// # Safety
            ///
            /// See the [crate's rules](crate#safety).
            #[unsafe(no_mangle)]
            pub unsafe extern "C" fn $name(
                $($parameter: <$type as $crate::internals::Argument>::Raw),*
            ) -> $result {
                $crate::internals::guard(|| {
                    $(
                        // SAFETY: the caller keeps the crate's rules.
                        let $parameter = unsafe { <$type as $crate::internals::Argument>::check($parameter) }?;
                    )*
                    let answer: $result = $body;
                    Some(answer)
                })
            }
        )*

        #[allow(dead_code, reason = "a library may need it only to write its header")]
        pub(crate) const FUNCTIONS: $crate::Declaration = $crate::Declaration::Functions($heading, &[$(
            $crate::Function {
                name: stringify!($name),
                doc: &[$($doc),+],
                parameters: &[$((stringify!($parameter), stringify!($type))),*],
                result: stringify!($result),
            }
        ),*]);
    };
}

/// Declares an enumeration as plain integers, since C may pass any value for one.
macro_rules! enumeration {
    ($(#[doc = $doc:literal])+ $type:ident as $declaration:ident {
        $($(#[doc = $each:literal])+ $name:ident = $value:literal,)*
    }) => {
        $(#[doc = $doc])+
        pub type $type = i32;

        $($(#[doc = $each])+ pub const $name: $type = $value;)*

        pub(crate) const $declaration: $crate::Declaration = $crate::Declaration::Enumeration {
            name: stringify!($type),
            doc: &[$($doc),+],
            constants: &[$($crate::Constant { name: stringify!($name), doc: &[$($each),+], value: $name }),*],
        };
    };
}

pub(crate) use enumeration;
pub(crate) use exports;
