//! Tells a `SELECT` from an `UPDATE`, and refuses every other statement, before any rule is read.
//!
//! Invariant: SQLite says what a statement would do. Nothing here parses SQL.

use std::sync::mpsc;

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::{Error as SqliteError, ErrorCode};

use super::tables::{RowKind, SqlTable};
use super::{Database, Error, Result, words_of};
use crate::base::Suggester;

/// A column that a statement reads or sets.
struct Access {
    table: String,
    column: String,
    is_set: bool,
}

impl Database {
    /// The database for running `sql`, which fills only the columns that it uses.
    pub(crate) fn for_statement(sql: &str) -> Result<Self> {
        let mut database = Self::with(SqlTable::all())?;
        let (is_query, accesses) = database.examine(sql)?;
        // SQLite does not report the columns that these two join by.
        let text = sql.to_ascii_lowercase();
        let may_use_any = text.contains("natural") || text.contains("using");
        database.tables.retain(|table| text.contains(table.name));
        for table in &mut database.tables {
            let accesses = || accesses.iter().filter(|it| it.table == table.name);
            for Access { column, .. } in accesses().filter(|it| it.is_set) {
                let found =
                    table.columns.iter_mut().find(|it| it.name == column && it.can_be_set());
                found.ok_or_else(|| derived(table.name, column))?.is_set = true;
            }
            if table.rows == RowKind::Record && !may_use_any {
                // A row needs some column.
                table
                    .columns
                    .retain(|it| it.name == "id" || accesses().any(|used| used.column == it.name));
            }
        }
        if is_query || database.is_update() { Ok(database) } else { Err(other_statement()) }
    }

    /// Whether the statement sets any column.
    pub(crate) fn is_update(&self) -> bool {
        self.tables.iter().any(SqlTable::is_updated)
    }

    /// Whether `sql` is a query, and the columns that it uses.
    fn examine(&mut self, sql: &str) -> Result<(bool, Vec<Access>)> {
        let (sender, accesses) = mpsc::channel();
        let allow = move |table: &str, column: &str, is_set| {
            let _ = sender.send(Access { table: table.into(), column: column.into(), is_set });
            Authorization::Allow
        };
        self.connection.authorizer(Some(move |context: AuthContext<'_>| match context.action {
            AuthAction::Read { table_name, column_name } => allow(table_name, column_name, false),
            AuthAction::Update { table_name, column_name } => allow(table_name, column_name, true),
            AuthAction::Select | AuthAction::Function { .. } | AuthAction::Recursive => {
                Authorization::Allow
            }
            _ => Authorization::Deny,
        }))?;
        let prepared = self
            .connection
            .prepare(sql)
            .map(|it| (it.is_explain() != 0, it.readonly() && it.column_count() > 0));
        self.connection.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
        let (is_explain, is_query) = prepared.map_err(|error| self.explain(error))?;

        if is_explain {
            Err(other_statement())
        } else {
            Ok((is_query, accesses.try_iter().collect()))
        }
    }

    fn explain(&self, error: SqliteError) -> Error {
        if error.sqlite_error_code() == Some(ErrorCode::AuthorizationForStatementDenied) {
            return other_statement();
        }
        if matches!(error, SqliteError::MultipleStatement) {
            return Error::Refused("give one statement at a time".into());
        }
        let words = words_of(&error);
        let (names, wanted): (Vec<_>, _) = match words.split_once(": ") {
            Some(("no such table", wanted)) => {
                (self.tables.iter().map(|it| it.name).collect(), wanted)
            }
            Some(("no such column", wanted)) => {
                (self.tables.iter().flat_map(|it| &it.columns).map(|it| it.name).collect(), wanted)
            }
            _ => return error.into(),
        };
        let wanted = wanted.rsplit('.').next().unwrap_or(wanted);
        Error::Refused(match Suggester::new(names).nearest(wanted) {
            Some(name) if !name.eq_ignore_ascii_case(wanted) => {
                format!("{words}; did you mean `{name}`?")
            }
            _ => format!("{words}\n`tadb sql` lists the tables and their columns"),
        })
    }
}

fn other_statement() -> Error {
    Error::Refused("only a SELECT or an UPDATE can be run".into())
}

fn derived(table: &str, column: &str) -> Error {
    Error::Refused(format!(
        "{table}.{column} cannot be set: it is derived, and no key holds it; \
         `tadb sql` marks such columns with *"
    ))
}
