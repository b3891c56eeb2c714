//! Tells a `SELECT` from an `UPDATE`, and refuses every other statement, before any rule is read.
//!
//! Invariant: SQLite says what a statement would do. Nothing here parses SQL.

use std::sync::mpsc;

use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::{Error as SqliteError, ErrorCode};

use super::{Database, Error, Result, words_of};
use crate::base::Suggester;

/// A statement that may be run.
pub(crate) enum Statement {
    Select,
    Update(Update),
}

/// What an `UPDATE` sets, by index.
pub(crate) struct Update {
    pub(super) table: usize,
    pub(super) columns: Vec<usize>,
}

impl Database {
    /// What `sql` would do.
    pub(crate) fn examine(&mut self, sql: &str) -> Result<Statement> {
        let (sender, set) = mpsc::channel();
        self.connection.authorizer(Some(move |context: AuthContext<'_>| match context.action {
            AuthAction::Update { table_name, column_name } => {
                let _ = sender.send((table_name.to_owned(), column_name.to_owned()));
                Authorization::Allow
            }
            AuthAction::Select
            | AuthAction::Read { .. }
            | AuthAction::Function { .. }
            | AuthAction::Recursive => Authorization::Allow,
            _ => Authorization::Deny,
        }))?;
        let prepared = self
            .connection
            .prepare(sql)
            .map(|it| (it.is_explain() != 0, it.readonly() && it.column_count() > 0));
        self.connection.authorizer(None::<fn(AuthContext<'_>) -> Authorization>)?;
        let (is_explain, is_query) = prepared.map_err(|error| self.explain(error))?;

        let mut update = None;
        for (table, column) in set.try_iter() {
            // A function such as `json_each` reports a write to SQLite's own schema.
            let Some(index) = self.tables.iter().position(|it| it.name == table) else { continue };
            let mut columns = self.tables[index].columns.iter();
            let position = columns.position(|it| it.name == column && it.can_be_set());
            let position = position.ok_or_else(|| {
                Error::Refused(format!(
                    "{table}.{column} cannot be set: it is derived, and no key holds it; \
                     `tadb sql` marks such columns with *"
                ))
            })?;
            update
                .get_or_insert(Update { table: index, columns: Vec::new() })
                .columns
                .push(position);
        }
        match update {
            _ if is_explain => Err(other_statement()),
            Some(mut update) => {
                update.columns.sort_unstable();
                update.columns.dedup();
                Ok(Statement::Update(update))
            }
            None if is_query => Ok(Statement::Select),
            None => Err(other_statement()),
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
