#include "browser_process/storage/places.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <format>
#include <ranges>

#include "base/ascii.h"
#include "browser_process/storage/db_thread.h"
#include "browser_process/storage/profile.h"

namespace bulkhead::browser {
namespace {

// Visits that come together share a transaction, so a page that animates its title costs one write in this time.
constexpr std::chrono::milliseconds kVisitSaveDelay(500);

int64_t MicrosecondsSince1970() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

std::string WithoutCredentials(Url url) {
  url.SetUsername("");
  url.SetPassword("");
  return url.Href();
}

std::string FoldCase(std::string_view text) {
  std::string folded;
  return icu::UnicodeString::fromUTF8(text).foldCase().toUTF8String(folded);
}

// Without the scheme, or the first letters of "http" would match everything.
std::string SearchTextOf(const Place& place) {
  return FoldCase(place.url.substr(place.url.find(':') + 1) + ' ' + place.title);
}

void WriteVisit(Database& database, const Place& place) {
  if (place.visits > 0) {
    database.Run(
        "INSERT INTO history VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET time = excluded.time, visits = visits + excluded.visits",
        {place.url, place.title, SearchTextOf(place), place.time, place.visits});
  }
  if (place.title.empty()) return;
  database.Run("UPDATE history SET title = ?, search = ? WHERE url = ?", {place.title, SearchTextOf(place), place.url});
}

std::string QueryFor(Places::List list) {
  constexpr std::string_view kMatches =
      "instr(search, ?1) AND instr(search, ?2) AND instr(search, ?3) AND instr(search, ?4)";
  if (list != Places::List::kSuggestions) {
    return std::format("SELECT url, title, time, {} WHERE {} ORDER BY time DESC LIMIT ?5",
                       list == Places::List::kHistory ? "visits FROM history" : "0 FROM bookmarks", kMatches);
  }
  // A bookmark counts as ten visits.
  return std::format(
      "SELECT url, title, max(time), sum(visits) FROM (SELECT url, title, time, visits FROM history WHERE {0} "
      "UNION ALL SELECT url, title, time, 10 FROM bookmarks WHERE {0}) GROUP BY url ORDER BY 4 DESC, 3 DESC LIMIT ?5",
      kMatches);
}

}  // namespace

class Places::Store {
 public:
  // With no path it is in memory.
  Store(std::string path, Profile::ErrorHandler on_error) : path_(std::move(path)), on_error_(std::move(on_error)) {}

  const std::string& Problem() const { return problem_; }

  // A write that fails, as on a full disk, is kept and tried again with the next.
  void Save(Write write) {
    unwritten_.push_back(std::move(write));
    const bool is_written = Use([this](Database& database) {
      database.Run("BEGIN");
      for (const Write& each : unwritten_) each(database);
      database.Run("COMMIT");
    });
    if (!is_written) return;
    unwritten_.clear();
    problem_.clear();
  }

  bool Use(const Write& work) {
    std::string error = database_ ? "" : Open();
    if (error.empty()) {
      work(*database_);
      error = database_->TakeError();
    }
    if (error.empty()) return true;
    database_.reset();  // Which rolls back.
    const bool is_news = problem_.empty();
    problem_ = "cannot keep history and bookmarks in " + path_ + ": " + error;
    if (is_news && on_error_) on_error_(problem_);
    return false;
  }

 private:
  // A file that is not ours is left as it is.
  std::string Open() {
    // Made here for its mode, which SQLite then gives to its own files too.
    if (!path_.empty() && !UniqueFd(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)))
      return std::strerror(errno);
    Database& database = database_.emplace(path_.empty() ? ":memory:" : path_);
    const int64_t version = database.NumberFrom("PRAGMA user_version");
    if (version > kFormatVersion)
      return std::format("it has format {}, and this program knows only {}", version, kFormatVersion);
    if (version == 0 && database.NumberFrom("SELECT count(*) FROM sqlite_schema") > 0) return "it is damaged";
    database.Run("PRAGMA synchronous = NORMAL");
    database.Run("PRAGMA secure_delete = ON");
    if (version == 0) {
      database.Run("PRAGMA journal_mode = WAL");
      database.Run("BEGIN");
      database.Run("CREATE TABLE history (url PRIMARY KEY, title, search, time, visits)");
      database.Run("CREATE INDEX history_by_time ON history (time)");
      database.Run("CREATE TABLE bookmarks (url PRIMARY KEY, title, search, time)");
      database.Run(std::format("PRAGMA user_version = {}", kFormatVersion));
      database.Run("COMMIT");
    }
    return database.TakeError();
  }

  const std::string path_;
  const Profile::ErrorHandler on_error_;
  std::optional<Database> database_;
  std::vector<Write> unwritten_;
  std::string problem_;
};

Places::~Places() {
  if (keeps_history_) SaveVisits();
  if (store_ && profile_) Save([](Database&) {});
}

bool Places::CanHold(const Url& url) {
  return (url.IsHttp() || url.Scheme() == "file") && url.Href().size() <= kMaxUrlLength;
}

void Places::RecordVisit(const Url& url) {
  if (CanHold(url)) NoteUnsaved({WithoutCredentials(url), "", MicrosecondsSince1970(), 1});
}

void Places::RecordTitle(const Url& url, const std::string& title) {
  if (!CanHold(url)) return;
  const std::string href = WithoutCredentials(url);
  const auto latest_first = unsaved_ | std::views::reverse;
  const auto visit = std::ranges::find(latest_first, href, &Place::url);
  visit == latest_first.end() ? NoteUnsaved({href, title}) : void(visit->title = title);
}

void Places::NoteUnsaved(Place change) {
  if (unsaved_.size() == kMaxUnsavedVisits) keeps_history_ ? SaveVisits() : unsaved_.pop_front();
  if (keeps_history_ && unsaved_.empty())
    MessageLoop::Current().Runner().PostDelayed(kVisitSaveDelay, weak_factory_.Guard([this] { SaveVisits(); }));
  unsaved_.push_back(std::move(change));
}

void Places::SaveVisits() {
  if (unsaved_.empty()) return;
  Save([visits = std::exchange(unsaved_, {})](Database& database) {
    for (const Place& place : visits) WriteVisit(database, place);
  });
}

void Places::ForgetVisits(const std::string& url) {
  SaveVisits();
  Save([url](Database& database) { database.Run("DELETE FROM history WHERE url = ?", {url}); });
}

void Places::ForgetAllVisits() {
  unsaved_.clear();
  Save([](Database& database) { database.Run("DELETE FROM history"); });
}

void Places::AddBookmark(const Url& url, const std::string& title) {
  if (!CanHold(url)) return;
  Save([place = Place{WithoutCredentials(url), title, MicrosecondsSince1970()}](Database& database) {
    database.Run("REPLACE INTO bookmarks VALUES (?, ?, ?, ?)",
                 {place.url, place.title, SearchTextOf(place), place.time});
  });
}

void Places::RemoveBookmark(const Url& url) {
  Save([href = WithoutCredentials(url)](Database& database) {
    database.Run("DELETE FROM bookmarks WHERE url = ?", {href});
  });
}

void Places::IsBookmarked(const Url& url, std::move_only_function<void(bool)> callback) {
  Post([href = WithoutCredentials(url), callback = weak_factory_.Guard(std::move(callback)),
        origin = MessageLoop::Current().Runner()](Store& store) mutable {
    bool is_there = false;
    store.Use([&](Database& database) {
      database.Run("SELECT 1 FROM bookmarks WHERE url = ?", {href}, [&](Database::Row) { is_there = true; });
    });
    origin.Post([callback = std::move(callback), is_there] mutable { callback(is_there); });
  });
}

void Places::Search(List list, std::string_view text, size_t limit, std::move_only_function<void(Found)> callback) {
  if (list != List::kBookmarks) SaveVisits();
  std::array<std::string, 4> words;
  for (std::string& word : words) {
    text = TrimAsciiWhitespace(text);
    std::string_view next = TakeUntil(text, " ");
    if (const size_t scheme_end = next.find("://"); scheme_end != std::string_view::npos)
      next.remove_prefix(scheme_end + 1);
    word = FoldCase(next);
  }
  Post([list, words = std::move(words), limit, callback = weak_factory_.Guard(std::move(callback)),
        origin = MessageLoop::Current().Runner()](Store& store) mutable {
    Found found;
    const auto add = [&found](Database::Row row) {
      // The file may have been edited, and what is in it becomes links in a privileged page.
      if (const std::optional<Url> url = Url::Parse(row.Bytes(0)); url && CanHold(*url))
        found.places.push_back({url->Href(), std::string(row.Bytes(1)), row.Number(2), row.Number(3)});
    };
    store.Use([&](Database& database) {
      database.Run(QueryFor(list), {words[0], words[1], words[2], words[3], static_cast<int64_t>(limit)}, add);
    });
    found.problem = store.Problem();
    origin.Post([callback = std::move(callback), found = std::move(found)] mutable { callback(std::move(found)); });
  });
}

void Places::Save(Write write) {
  Post([write = std::move(write)](Store& store) mutable { store.Save(std::move(write)); });
}

void Places::Post(std::move_only_function<void(Store&)> work) {
  if (!store_) {
    store_ = profile_ ? std::make_shared<Store>(profile_->PathOf("places.sqlite"), profile_->OnWriteError())
                      : std::make_shared<Store>("", nullptr);
    if (!profile_) own_thread_ = AcquireDbThread();
  }
  (profile_ ? profile_->DbRunner() : own_thread_->Runner()).Post([store = store_, work = std::move(work)] mutable {
    work(*store);
  });
}

}  // namespace bulkhead::browser
