#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace bulkhead::browser {

// An SQLite connection that remembers its first error, and does nothing more until that has been taken.
class Database {
 public:
  using Value = std::variant<int64_t, std::string_view>;  // Bytes are stored as blobs.

  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    int64_t Number(int column) const;
    std::string_view Bytes(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  // The file must exist.
  explicit Database(const std::string& path);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // One statement, whose question marks are the `values`.
  void Run(std::string_view sql, std::initializer_list<Value> values = {}, const std::function<void(Row)>& on_row = {});
  int64_t NumberFrom(std::string_view sql);

  // Empty if all has gone well.
  std::string TakeError();

 private:
  sqlite3* connection_ = nullptr;
  std::string error_;
};

}  // namespace bulkhead::browser
