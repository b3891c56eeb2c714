//! Expands `#[record]`.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Attribute, ItemStruct, Type};

use crate::options::{Options, is_key, summary};

fn is_accessor(attribute: &Attribute) -> bool {
    attribute.path().is_ident("accessor")
}

pub(crate) fn expand(options: &Options, item: ItemStruct) -> syn::Result<TokenStream> {
    let ItemStruct { attrs, vis, ident: name, mut fields, .. } = item;
    let (label, doc) = (name.to_string(), summary(&attrs));
    let shapes = format_ident!("{}_SHAPES", label.to_uppercase());
    let texts_macro = format_ident!("{}_TEXTS", label.to_uppercase());

    let (mut members, mut declared, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    for (index, field) in fields.iter_mut().enumerate() {
        let Some(ident) = field.ident.clone() else {
            return Err(syn::Error::new_spanned(field, "a record's fields need names"));
        };
        let (key, doc, options) =
            (ident.to_string(), summary(&field.attrs), Options::of(&field.attrs)?);
        if matches!(&field.ty, Type::Path(ty) if ty.path.is_ident("Text")) {
            let renamed = field.attrs.iter().find(|attribute| is_accessor(attribute));
            let method = renamed.map_or_else(|| Ok(ident.clone()), Attribute::parse_args)?;
            texts.push(quote!(#[doc = #doc] #method = #ident,));
        }
        field.attrs.retain(|attribute| !is_key(attribute) && !is_accessor(attribute));
        let (ty, gap) = (&field.ty, format_ident!("_gap{index}"));
        // Padding is spelled out, so that it is zero in every pack and a new field is one line.
        members.push(quote!(#field, #[doc(hidden)] pub #gap: [u8; crate::layout::gap_after(#shapes, #index)]));
        declared.push(quote! {
            <#ty as crate::FieldType>::FIELD.at(#key, ::core::mem::offset_of!(#name, #ident), #doc) #options
        });
    }
    let types = fields.iter().map(|field| &field.ty);
    let idents = fields.iter().map(|field| &field.ident);

    Ok(quote! {
        const #shapes: &[::core::alloc::Layout] = &[#(::core::alloc::Layout::new::<#types>()),*];

        #(#attrs)*
        #[derive(Clone, Copy, ::bytemuck::Pod, ::bytemuck::Zeroable)]
        #[repr(C)]
        #vis struct #name { #(#members),* }

        impl crate::Record for #name {
            const LAYOUT: &'static crate::Layout = {
                const DECLARED: &[crate::Field] = &[#(#declared),*];
                // A constant would be copied, with its relocations, to each place that uses it.
                static MEMBERS: [crate::Field; DECLARED.len()] = *DECLARED.first_chunk().unwrap();
                static FIELDS: [crate::Field; crate::layout::flat_len(DECLARED)] = crate::layout::flatten(DECLARED);
                static LAYOUT: crate::Layout = crate::Layout::new::<#name>(#label, #doc, &MEMBERS, &FIELDS) #options;
                &LAYOUT
            };
        }

        // A view's methods can be written only in the crate that has views.
        #[doc(hidden)]
        #[macro_export]
        macro_rules! #texts_macro {
            ($then:ident) => { $then! { #name: #(#texts)* } };
        }

        impl ::core::default::Default for #name {
            #[inline]
            fn default() -> Self {
                ::bytemuck::Zeroable::zeroed()
            }
        }

        impl ::core::fmt::Debug for #name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.debug_struct(#label) #(.field(stringify!(#idents), &self.#idents))* .finish()
            }
        }
    })
}
