#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/weak_ptr.h"
#include "browser_process/cli/options.h"
#include "ipc/recording.h"

namespace bulkhead::browser {

// --trace and --explain. It records from when it is made, on a thread that has a loop. Without them it does nothing.
class RecordedRun {
 public:
  explicit RecordedRun(const Options& options);

  // The buffer for a child that has no channel. Invalid if nothing is being recorded.
  UniqueFd AddProcess(std::string_view role) { return recording_ ? recording_->AddProcess(role) : UniqueFd(); }

  // Writes what the flags ask for. Returns false, with the problem printed, if it cannot.
  bool Write(int ending_signal);

 private:
  void QuitOnceFull();

  const Options& options_;
  std::optional<ipc::Recording> recording_;
  WeakPtrFactory<RecordedRun> weak_factory_{this};
};

// Tells the recording, in a sentence, why the run is ending early.
void RecordEnding(std::string_view sentence);
void RecordTimeLimit(const Options& options);

}  // namespace bulkhead::browser
