#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "base/unique_fd.h"

namespace bulkhead::testing {

struct Outcome {
  int status = 0;  // The exit status, or minus the signal.
  std::string out;
  std::string err;
};

// A program that a test has started. It is killed if it outlives this object.
class Subprocess {
 public:
  // `variables` are like "NAME=value", and add to our own.
  explicit Subprocess(const std::vector<std::string>& command, const std::vector<std::string>& variables = {});
  ~Subprocess();

  pid_t Pid() const { return pid_; }
  void Signal(int number) const;

  // The next line of standard output, or "(end)".
  std::string ReadLine();
  // Reads until every process that shares the program's output has gone.
  Outcome Wait();

 private:
  // Returns false once both pipes have closed.
  bool ReadSome();

  pid_t pid_ = 0;
  UniqueFd out_;
  UniqueFd err_;
  Outcome outcome_;
};

// Whether a program is on PATH. A test that needs one which the build environment lacks is skipped without it.
bool IsInstalled(const std::string& program);

// Polls `condition`, and gives up only after so long that something must be broken.
bool Eventually(const std::function<bool()>& condition);

}  // namespace bulkhead::testing
