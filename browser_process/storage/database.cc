#include "browser_process/storage/database.h"

#include <sqlite3.h>

#include <utility>

namespace bulkhead::browser {

int64_t Database::Row::Number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view Database::Row::Bytes(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {bytes, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

Database::Database(const std::string& path) {
  if (sqlite3_open_v2(path.c_str(), &connection_, SQLITE_OPEN_READWRITE, nullptr) != SQLITE_OK) {
    error_ = sqlite3_errmsg(connection_);
  }
}

Database::~Database() { sqlite3_close(connection_); }

void Database::Run(std::string_view sql, std::initializer_list<Value> values, const std::function<void(Row)>& on_row) {
  if (!error_.empty()) return;
  sqlite3_stmt* statement = nullptr;
  int result = sqlite3_prepare_v2(connection_, sql.data(), static_cast<int>(sql.size()), &statement, nullptr);
  if (result == SQLITE_OK) {
    for (int index = 1; const Value& value : values) {
      if (const auto* bytes = std::get_if<std::string_view>(&value)) {
        sqlite3_bind_blob64(statement, index++, bytes->data(), bytes->size(), SQLITE_STATIC);
      } else {
        sqlite3_bind_int64(statement, index++, std::get<int64_t>(value));
      }
    }
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
      if (on_row) on_row(Row(statement));
    }
  }
  if (result != SQLITE_DONE) error_ = sqlite3_errmsg(connection_);
  sqlite3_finalize(statement);
}

int64_t Database::NumberFrom(std::string_view sql) {
  int64_t number = 0;
  Run(sql, {}, [&number](Row row) { number = row.Number(0); });
  return number;
}

std::string Database::TakeError() { return std::exchange(error_, {}); }

}  // namespace bulkhead::browser
