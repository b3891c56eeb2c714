//! The search box above a list, with its filters. The script connects the two.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use askama::Template;
use askama::filters::{HtmlSafe, urlencode_strict};

#[derive(Default, Template)]
#[template(path = "search.html")]
pub(super) struct Search {
    filters: Vec<Filter>,
    /// The orders that the reader can choose from, by value and label, where no headings do that.
    pub(super) orders: &'static [(&'static str, &'static str)],
}

impl HtmlSafe for Search {}

struct Filter {
    /// Its name in the address.
    name: &'static str,
    /// The label of the choice that keeps every item.
    all: &'static str,
    /// The label of each other choice, by its value.
    choices: BTreeMap<String, String>,
}

impl Search {
    /// A search with these filters, each given by its name and by its words for "all".
    pub(super) fn with_filters(filters: &[(&'static str, &'static str)]) -> Self {
        let filters = filters.iter().map(|&(name, all)| Filter { name, all, choices: [].into() });
        Self { filters: filters.collect(), orders: &[] }
    }

    /// Makes `value` a choice of the filter called `name`, and adds to `tags`, which is an item's
    /// `data-tags`, that this choice keeps the item.
    pub(super) fn tag(&mut self, tags: &mut String, name: &str, value: &str, label: impl Display) {
        let filter = self.filters.iter_mut().find(|filter| filter.name == name);
        if let Some(filter) = filter.filter(|_| !value.is_empty()) {
            let Ok(value) = urlencode_strict(value).map(|it| it.to_string());
            // Writing to a `String` cannot fail.
            let _ = write!(tags, "{name}={value} ");
            filter.choices.entry(value).or_insert_with(|| label.to_string());
        }
    }
}

impl Filter {
    fn by_label(&self) -> Vec<(&String, &String)> {
        let mut choices: Vec<_> = self.choices.iter().collect();
        choices.sort_by_cached_key(|(_, label)| label.to_lowercase());
        choices
    }
}
