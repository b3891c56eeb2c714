//! Expands `#[derive(Keys)]`.

use proc_macro2::TokenStream;
use quote::quote;
use syn::ItemEnum;

use crate::options::{Options, summary};

pub(crate) fn expand(item: &ItemEnum) -> syn::Result<TokenStream> {
    let name = &item.ident;
    let mut fields = Vec::new();
    for variant in &item.variants {
        let (ident, doc) = (&variant.ident, summary(&variant.attrs));
        let key = ident.to_string().to_lowercase();
        let options = Options::of(&variant.attrs)?;
        fields.push(quote!(crate::Field::flag(#key, Self::#ident as u8, #doc) #options));
    }
    Ok(quote! {
        impl crate::Keys for #name {
            const FIELDS: &'static [crate::Field] = &[#(#fields),*];

            #[inline]
            fn number(self) -> u8 {
                self as u8
            }
        }
    })
}
