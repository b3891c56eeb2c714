//! Writes `tadb.h`: structs from the field tables, and functions from the library's declarations.
//! Invariant: no field or exported function is named here, so adding one needs no change here.

mod spelling;

use std::mem::offset_of;

use heck::ToShoutySnakeCase;
use tadb_runtime::{Direction, Hashes, SoundEvent, Table, Text};
use tadb_schema::{Array, Field, Keys, LAYOUT_FINGERPRINT, Layout, RawRef, Type};

use self::spelling::{c_type, comment, describe, identifier};
use crate::{Declaration, Function};

/// Some functions and enumerations, as a header declares them.
pub fn declare(declarations: &[Declaration]) -> String {
    let mut header = Header::default();
    declarations.iter().for_each(|declaration| header.declaration(declaration));
    header.text
}

/// The text of `tadb.h`.
pub fn generate() -> String {
    let mut header = Header::default();
    header.handles();
    header.enumerations();
    header.heading("Records");
    for &array in Array::ALL {
        header.record(array.layout());
    }
    header.heading("Slices: consecutive records, where they lie in the pack");
    for name in Array::ALL.iter().map(|array| array.layout().name).chain(["Hashes"]) {
        let name = c_type(name);
        header.text += &format!(
            "typedef struct {name}_slice {{ const {name} *items; size_t count; }} {name}_slice;\n"
        );
    }
    header.text += &declare(&crate::declarations());
    include_str!("tadb.h.in")
        .replace("@LAYOUT@", &format!("{LAYOUT_FINGERPRINT:#018x}"))
        .replace("@DECLARATIONS@", &header.text.replace("\n\n\n", "\n\n"))
        .replace("@ASSERTIONS@", &header.assertions)
}

#[derive(Default)]
struct Header {
    text: String,
    assertions: String,
    /// The structs that are written already.
    known: Vec<String>,
}

impl Header {
    fn heading(&mut self, heading: &str) {
        self.text += &format!("\n/* ---- {heading} */\n\n");
    }

    /// Asserts the layout of the structs that the template spells out.
    fn handles(&mut self) {
        self.assert("tadb_text", size_of::<Text>(), &[]);
        self.assert("tadb_ref", size_of::<RawRef>(), &[("name".into(), offset_of!(RawRef, name))]);
        let gameplay = ("gameplay".into(), offset_of!(Hashes, gameplay));
        self.assert("tadb_hashes", size_of::<Hashes>(), &[gameplay]);
        self.assert("tadb_hex", size_of::<crate::Hex>(), &[]);
    }

    fn assert(&mut self, name: &str, size: usize, offsets: &[(String, usize)]) {
        self.assertions += &format!("\nTADB_ASSERT({name}, sizeof({name}) == {size}");
        for (member, offset) in offsets {
            self.assertions += &format!("\n    && offsetof({name}, {member}) == {offset}");
        }
        self.assertions += ");\n";
    }

    fn enumerations(&mut self) {
        let tables = Table::ALL.iter().map(|&it| (format!("TABLE_{}", it.name()), vec![], it as _));
        self.enumeration("Table", &["A table of rules."], tables);

        let events = (0..).zip(SoundEvent::FIELDS);
        let events = events.map(|(n, it)| (format!("EVENT_{}", it.key), vec![it.doc], n));
        self.enumeration("Event", &["Something that a unit can say."], events);

        let ways = (0..).zip(Direction::ALL).map(|(n, way)| (format!("{way:?}"), vec![], n));
        self.enumeration("Direction", &["A way that the game turns a line of sight."], ways);
    }

    fn enumeration<'a>(
        &mut self,
        name: &str,
        doc: &[&str],
        constants: impl Iterator<Item = (String, Vec<&'a str>, i32)>,
    ) {
        self.text += &format!("\n{}typedef int32_t {};\nenum {{\n", comment("", doc), c_type(name));
        for (name, doc, value) in constants {
            let name = name.trim_start_matches("TADB_").to_uppercase();
            self.text += &format!("{}    TADB_{name} = {value},\n", comment("    ", &doc));
        }
        self.text += "};\n";
    }

    fn is_new(&mut self, name: &str) -> bool {
        let is_new = !self.known.iter().any(|known| known == name);
        self.known.push(name.to_owned());
        is_new
    }

    /// Writes a struct, after the types that it holds.
    fn record(&mut self, layout: &Layout) {
        let name = c_type(layout.name);
        if !self.is_new(&name) {
            return;
        }
        let (mut body, mut offsets) = (String::new(), Vec::new());
        let ends = layout.members.iter().skip(1).map(|next| next.offset).chain([layout.size]);
        for (field, end) in layout.members.iter().zip(ends) {
            let (ty, member) = (self.member_type(layout, field), identifier(field.key));
            body += &format!("{}    {ty} {member};\n", comment("    ", &[&describe(field)]));
            // Spelled out, padding is the same whatever a compiler would have chosen.
            let gap = field.offset + field.size();
            if gap < end {
                body += &format!("    uint8_t padding_{gap}[{}];\n", end - gap);
            }
            offsets.push((member, field.offset));
        }
        let doc = comment("", &[layout.doc]);
        self.text += &format!("{doc}typedef struct {name} {{\n{body}}} {name};\n\n");
        self.assert(&name, layout.size, &offsets);
    }

    /// The C type of a member. Whatever that type needs is written first.
    fn member_type(&mut self, owner: &Layout, field: &Field) -> String {
        let name = match field.ty {
            Type::U8 | Type::Flag(_) => "uint8_t",
            Type::I16 => "int16_t",
            Type::U16 => "uint16_t",
            Type::I32 => "int32_t",
            Type::U32 => "uint32_t",
            Type::F32 => "float",
            Type::Text => "tadb_text",
            Type::Ref(_) => "tadb_ref",
            Type::Flags(flags) => {
                self.flags(owner, flags);
                if field.size() == 8 { "tadb_flags" } else { "uint32_t" }
            }
            Type::Record(layout) => {
                self.record(layout);
                return c_type(layout.name);
            }
            Type::List(array) => return self.list(array),
        };
        name.to_owned()
    }

    /// Each kind of list is a type of its own, so that C cannot follow one into the wrong array.
    fn list(&mut self, array: Array) -> String {
        let item = c_type(array.layout().name);
        let name = format!("{item}_list");
        if self.is_new(&name) {
            self.text += &format!(
                "/** A list field. `{item}_items` gives its items. */\n\
                 typedef struct {name} {{ uint32_t start; uint32_t count; }} {name};\n\n"
            );
        }
        name
    }

    fn flags(&mut self, owner: &Layout, flags: &[Field]) {
        let owner = owner.name.to_shouty_snake_case();
        for flag in flags {
            let Type::Flag(bit) = flag.ty else { panic!("{} is not a flag", flag.key) };
            let (doc, key) = (comment("", &[flag.doc]), flag.key.to_uppercase());
            self.text += &format!("{doc}#define TADB_{owner}_{key} (UINT64_C(1) << {bit})\n");
        }
        self.text += "\n";
    }

    fn declaration(&mut self, declaration: &Declaration) {
        match *declaration {
            Declaration::Enumeration { name, doc, constants } => {
                let constants =
                    constants.iter().map(|it| (it.name.into(), it.doc.into(), it.value));
                self.enumeration(name, doc, constants);
            }
            Declaration::Functions(heading, functions) => {
                self.heading(heading);
                self.text += &functions.iter().map(prototype).collect::<Vec<_>>().join("\n");
            }
        }
    }
}

fn prototype(function: &Function) -> String {
    let declare = |name: &str, ty: &str| {
        let ty = c_type(&ty.replace([' ', '\n'], ""));
        format!("{ty}{}{}", if ty.ends_with('*') { "" } else { " " }, identifier(name))
    };
    let list: Vec<_> = function.parameters.iter().map(|&(name, ty)| declare(name, ty)).collect();
    let list = if list.is_empty() { "void".to_owned() } else { list.join(", ") };
    let (doc, start) = (comment("", function.doc), declare(function.name, function.result));
    let wrap = if start.len() + list.len() > 97 { "\n    " } else { "" };
    format!("{doc}{start}({wrap}{list});\n")
}
