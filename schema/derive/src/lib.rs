//! The two macros that turn a declaration in `tadb-schema` into its field table.
//!
//! Neither knows any option: `#[key(cosmetic, max = 63)]` becomes the calls
//! `.cosmetic().max(63)` on a `Field`, so the options are documented, and type-checked, there.

mod keys;
mod options;
mod record;

use proc_macro::TokenStream;
use syn::parse_macro_input;

/// Makes a struct a flat record: C layout, explicit padding, valid for any bits, and
/// described by a `Layout`. Arguments are `Layout` options; `#[key(..)]` holds `Field` options.
/// `#[accessor(name)]` names the method that reads a text field, where its own name is taken.
#[proc_macro_attribute]
pub fn record(arguments: TokenStream, item: TokenStream) -> TokenStream {
    record::expand(&parse_macro_input!(arguments), parse_macro_input!(item))
        .unwrap_or_else(syn::Error::into_compile_error)
        .into()
}

/// Makes each variant of an enum a key, spelled as the variant in lower case.
#[proc_macro_derive(Keys, attributes(key))]
pub fn keys(item: TokenStream) -> TokenStream {
    keys::expand(&parse_macro_input!(item)).unwrap_or_else(syn::Error::into_compile_error).into()
}
