//! Reads what both macros take from attributes: options and doc text.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::{Attribute, Expr, ExprLit, Lit, Meta, Token};

/// `a, b = 1`, held as the calls `.a().b(1)`.
#[derive(Default)]
pub(crate) struct Options(TokenStream);

impl Options {
    /// The options of every `#[key(..)]` among `attributes`.
    pub(crate) fn of(attributes: &[Attribute]) -> syn::Result<Self> {
        let mut all = Self::default();
        for attribute in attributes.iter().filter(|attribute| is_key(attribute)) {
            all.0.extend(attribute.parse_args::<Self>()?.0);
        }
        Ok(all)
    }
}

impl Parse for Options {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let calls = input.parse_terminated(Meta::parse, Token![,])?.into_iter().map(|option| {
            let method = option.path();
            let argument = option.require_name_value().ok().map(|pair| &pair.value);
            quote!(.#method(#argument))
        });
        Ok(Self(calls.collect()))
    }
}

impl ToTokens for Options {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

pub(crate) fn is_key(attribute: &Attribute) -> bool {
    attribute.path().is_ident("key")
}

/// The first paragraph of a doc comment, as one line.
pub(crate) fn summary(attributes: &[Attribute]) -> String {
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(
        |attribute| match &attribute.meta.require_name_value().ok()?.value {
            Expr::Lit(ExprLit { lit: Lit::Str(line), .. }) => Some(line.value().trim().to_owned()),
            _ => None,
        },
    );
    lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join(" ")
}
