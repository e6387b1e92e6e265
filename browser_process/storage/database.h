#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <map>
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
  // The same, for as long as `on_row` returns true.
  void RunWhile(std::string_view sql, std::initializer_list<Value> values, const std::function<bool(Row)>& on_row);
  int64_t NumberFrom(std::string_view sql, std::initializer_list<Value> values = {});

  // SQLite rolls one back by itself after some failures, such as a full disk, even if the statement only reads.
  bool IsInTransaction() const;

  // Empty if all has gone well.
  std::string TakeError();
  // Whether that error is for lack of room.
  bool IsFull() const { return is_full_; }

 private:
  void NoteError();

  sqlite3* connection_ = nullptr;
  std::map<std::string, sqlite3_stmt*, std::less<>> statements_;  // Each is compiled once.
  bool is_full_ = false;
  std::string error_;
};

}  // namespace bulkhead::browser
