//! The rules as an SQLite database in memory, to ask with `SELECT` and to edit with `UPDATE`.
//!
//! Invariant: a statement reaches no file. An `UPDATE` gives edits of the text, which the caller
//! may compile and write.

mod effects;
mod output;
mod statement;
mod tables;
mod update;
mod values;

use rusqlite::config::DbConfig;
use rusqlite::types::Value;
use rusqlite::{Connection, MAIN_DB};
use tadb_runtime::{Pack, Table};

pub(crate) use self::output::Answer;
use self::tables::SqlTable;
pub(crate) use self::tables::{EXAMPLES, write_overview};
pub(crate) use self::update::EditedFile;

/// What marks a database file as tadb's, at offset 68.
const APPLICATION_ID: [u8; 4] = *b"tadb";

/// The most memory for SQLite, and again for an answer. Only a runaway query comes near it.
const MOST_BYTES: usize = 1 << 30;

/// Why a statement was not run, or its result cannot be had.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("{}", words_of(.0))]
    Sqlite(#[from] rusqlite::Error),
    #[error("{0}")]
    Refused(String),
}

type Result<T> = std::result::Result<T, Error>;

/// SQLite's own words, without the statement that the user has just typed.
fn words_of(error: &rusqlite::Error) -> String {
    match error {
        rusqlite::Error::SqlInputError { msg, .. } => msg.clone(),
        other => other.to_string(),
    }
}

/// The tables, which are empty until they are filled.
pub(crate) struct Database {
    connection: Connection,
    /// The tables and columns to fill. Any other column stays `NULL`.
    tables: Vec<SqlTable>,
}

impl Database {
    fn with(tables: Vec<SqlTable>) -> Result<Self> {
        let connection = Connection::open_in_memory()?;
        // Otherwise a misspelt column in double quotes is taken for a string.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
        connection.pragma_update(None, "temp_store", "memory")?;
        connection.pragma_update(None, "hard_heap_limit", MOST_BYTES as i64)?;
        connection.pragma_update(None, "application_id", i32::from_be_bytes(APPLICATION_ID))?;
        tables.iter().try_for_each(|table| connection.execute_batch(&table.definition()))?;
        Ok(Self { connection, tables })
    }

    /// Runs a statement that only reads.
    pub(crate) fn select(&self, sql: &str, pack: &Pack<'_>) -> Result<Answer> {
        self.fill(pack)?;
        let mut statement = self.connection.prepare(sql)?;
        let columns: Vec<_> = statement.column_names().map(str::to_owned).collect();
        let (mut cursor, mut rows, mut size) = (statement.query([])?, Vec::new(), 0);
        while let Some(row) = cursor.next()? {
            let cells = (0..columns.len()).map(|column| Ok(values::owned(row.get_ref(column)?)));
            let cells = cells.collect::<Result<Vec<Value>>>()?;
            size += size_of_val(&cells) + cells.iter().map(values::size).sum::<usize>();
            if size > MOST_BYTES {
                return Err(Error::Refused("the result is over 1 GiB; add a LIMIT".into()));
            }
            rows.push(cells);
        }
        Ok(Answer { columns, rows })
    }

    fn fill(&self, pack: &Pack<'_>) -> Result<()> {
        self.tables.iter().try_for_each(|table| table.fill(&self.connection, pack, &|_, _, _| None))
    }
}

/// A database file with every table, or with those about the records of `only`.
pub(crate) fn database_file(pack: &Pack<'_>, only: Option<Table>) -> Result<Vec<u8>> {
    let mut tables = SqlTable::all();
    tables.retain(|table| only.is_none_or(|only| table.records == only));
    if let (Some(only), []) = (only, &tables[..]) {
        let name = only.name();
        return Err(Error::Refused(format!("SQL has no table {name}; dump it as JSON or CSV")));
    }
    let mut database = Database::with(tables)?;
    database.fill(pack)?;
    Ok(database.connection.serialize(MAIN_DB)?.to_vec())
}

/// Whether a file that starts so is one that [`database_file`] gave.
pub(crate) fn is_database_file(start: &[u8]) -> bool {
    start.starts_with(b"SQLite format 3\0") && start.get(68..72) == Some(&APPLICATION_ID)
}
