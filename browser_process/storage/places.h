#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/thread.h"
#include "base/url/url.h"
#include "base/weak_ptr.h"

namespace bulkhead::browser {

class Database;
class Profile;

struct Place {
  std::string url;
  std::string title;
  int64_t time = 0;  // Of the last visit, or when it was bookmarked. Microseconds since 1970.
  int64_t visits = 0;
};

// One context's history and bookmarks, in SQLite on the `db` thread: in the profile, or else in memory. No thread or
// file exists until somebody asks for them. docs/profile.md has the format.
class Places {
 public:
  static constexpr int kFormatVersion = 1;
  static constexpr size_t kMaxUrlLength = 8192;
  static constexpr size_t kMaxUnsavedVisits = 1000;

  enum class List : uint8_t {
    kHistory,      // The latest first.
    kBookmarks,    // Likewise.
    kSuggestions,  // From both, the most used first.
  };
  struct Found {
    std::vector<Place> places;
    std::string problem;  // Why nothing can be saved, if that is so.
  };

  explicit Places(Profile* profile) : profile_(profile) {}
  ~Places();

  // Only pages that are safe to link to, and can be loaded again.
  static bool CanHold(const Url& url);

  // Until this is called, or the history is asked for, the last visits wait in memory.
  void KeepHistory() { keeps_history_ = true; }
  void RecordVisit(const Url& url);
  void RecordTitle(const Url& url, const std::string& title);
  void ForgetVisits(const std::string& url);
  void ForgetAllVisits();

  void AddBookmark(const Url& url, const std::string& title);
  void RemoveBookmark(const Url& url);
  void IsBookmarked(const Url& url, std::move_only_function<void(bool)> callback);

  // Finds those whose address or title has each of the first few words of `text`, in any letter case.
  void Search(List list, std::string_view text, size_t limit, std::move_only_function<void(Found)> callback);

 private:
  class Store;
  using Write = std::function<void(Database&)>;

  void NoteUnsaved(Place change);
  void SaveVisits();
  void Save(Write write);
  void Post(std::move_only_function<void(Store&)> work);

  Profile* const profile_;
  bool keeps_history_ = false;
  std::deque<Place> unsaved_;     // One with no visits only brings a title.
  std::shared_ptr<Store> store_;  // The `db` thread's.
  std::shared_ptr<Thread> own_thread_;
  WeakPtrFactory<Places> weak_factory_{this};
};

}  // namespace bulkhead::browser
