#include "browser_process/storage/database.h"

#include <sqlite3.h>

#include <cerrno>
#include <utility>

namespace bulkhead::browser {

int64_t Database::Row::Number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view Database::Row::Bytes(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::string& path) {
  if (sqlite3_open_v2(path.c_str(), &connection_, SQLITE_OPEN_READWRITE, nullptr) != SQLITE_OK) {
    NoteError();
    return;
  }
  // By default a lock, such as that of a tool which looks at the file, is a failure at once.
  constexpr int kBusyMilliseconds = 2000;
  sqlite3_busy_timeout(connection_, kBusyMilliseconds);
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

void Database::Run(std::string_view sql, std::initializer_list<Value> values, const std::function<void(Row)>& on_row) {
  RunWhile(sql, values, [&on_row](Row row) {
    if (on_row) on_row(row);
    return true;
  });
}

void Database::RunWhile(std::string_view sql, std::initializer_list<Value> values,
                        const std::function<bool(Row)>& on_row) {
  if (!error_.empty()) return;
  const auto known = statements_.find(sql);
  sqlite3_stmt* statement = known == statements_.end() ? nullptr : known->second;
  if (!statement &&
      sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &statement, nullptr) != SQLITE_OK)
    return NoteError();
  int result = SQLITE_OK;
  for (int index = 1; const Value& value : values) {
    const auto* bytes = std::get_if<std::string_view>(&value);
    result =
        bytes ? sqlite3_bind_blob64(statement, index, bytes->empty() ? "" : bytes->data(), bytes->size(), SQLITE_STATIC)
              : sqlite3_bind_int64(statement, index, std::get<int64_t>(value));
    if (result != SQLITE_OK) break;
    ++index;
  }
  if (result == SQLITE_OK) result = sqlite3_step(statement);
  while (result == SQLITE_ROW && on_row(Row(statement))) result = sqlite3_step(statement);
  if (result != SQLITE_DONE && result != SQLITE_ROW) NoteError();
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);  // It may point at the bytes only while they live.
  // A pragma may do its work as it is compiled.
  if (sql.starts_with("PRAGMA")) return void(sqlite3_finalize(statement));
  if (known == statements_.end()) statements_.emplace(sql, statement);
}

int64_t Database::NumberFrom(std::string_view sql, std::initializer_list<Value> values) {
  int64_t number = 0;
  Run(sql, values, [&number](Row row) { number = row.Number(0); });
  return number;
}

void Database::NoteError() {
  const int last_errno = errno;
  const int code = sqlite3_errcode(connection_);
  error_ = sqlite3_errmsg(connection_);
  const int cause = sqlite3_system_errno(connection_) ? sqlite3_system_errno(connection_) : last_errno;
  is_full_ =
      code == SQLITE_FULL || code == SQLITE_TOOBIG ||
      ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && (cause == ENOSPC || cause == EDQUOT || cause == EFBIG));
}

bool Database::IsInTransaction() const { return !sqlite3_get_autocommit(connection_); }

std::string Database::TakeError() { return std::exchange(error_, {}); }

}  // namespace bulkhead::browser
