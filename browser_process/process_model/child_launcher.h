#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/process_handle.h"
#include "base/thread.h"
#include "browser_process/settings.h"

namespace bulkhead::browser {

enum class ChildKind : uint8_t { kRenderer, kGpu, kNetwork, kPlugin };

// The message for a file of ours that is missing or damaged.
std::string IncompleteInstallation(std::string_view cause);

// The environment may hold secrets, so a child gets only what it reads. The list ends with null.
std::vector<char*> EnvironmentOfChild(ChildKind kind);

// A child that has been ordered. Its handle arrives later, or never if it could not start or is only a thread.
// The process is killed when the last owner lets go.
using ChildSlot = std::shared_ptr<std::optional<ProcessHandle>>;

// Starts children from the `launcher` thread, so that the UI thread never waits for an exec() or a dlopen().
// If a child cannot start, its end of the channel closes, which is how its death would show too.
class ChildLauncher {
 public:
  explicit ChildLauncher(const Settings& settings) : settings_(settings) {}

  // Names the first file of ours that is missing, if any is.
  static std::optional<std::string> FindMissingChild(const Settings& settings);
  // After a death: what kept the last such child from running at all, such as a missing library.
  std::optional<std::string> WhyItCannotStart(ChildKind kind);

  // Starts an executable; for renderers, that is the zygote. Under --single-process it starts a thread instead.
  ChildSlot Launch(ChildKind kind, UniqueFd channel);

  // Always as a process, and never after a wait: a plugin is started only when a page asks.
  ChildSlot LaunchPlugin(std::string program, UniqueFd channel);

  // Has the zygote fork a renderer, and starts a zygote first if none is alive. The renderer sends its own handle.
  void LaunchRenderer(UniqueFd channel);

  // `play` then gets each such child's end of its channel, and no process starts.
  void DivertForTesting(ChildKind kind, std::function<void(UniqueFd)> play) { players_[kind] = std::move(play); }

  // The child has spoken, so its start went well. One that keeps dying before that is started after ever longer waits.
  void NoteStarted(ChildKind kind) { silent_starts_[std::to_underlying(kind)] = 0; }
  static TimeDelta BackOffAfter(int silent_starts);

  const ChildSlot& Zygote() const { return zygote_; }
  // Runs `callback` here once every child that has been ordered has its handle, if it ever will.
  void WhenLaunched(Task callback);

 private:
  ChildSlot Spawn(ChildKind kind, std::string program, UniqueFd channel, TimeDelta wait);

  const Settings& settings_;
  std::array<int, 3> silent_starts_ = {};
  std::map<ChildKind, UniqueFd> start_errors_;
  ChildSlot zygote_;
  UniqueFd zygote_socket_;
  std::map<ChildKind, std::function<void(UniqueFd)>> players_;
  Thread thread_{"launcher"};
};

}  // namespace bulkhead::browser
