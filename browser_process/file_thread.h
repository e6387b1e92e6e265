#pragma once

#include <optional>
#include <utility>

#include "base/thread.h"
#include "browser_process/fonts/font_matcher.h"

namespace bulkhead::browser {

// The `file` thread, for all that may wait on a disk: local pages, fonts and results. It starts on first use.
class FileThread {
 public:
  const TaskRunner& Runner() {
    if (!thread_) thread_.emplace("file");
    return thread_->Runner();
  }

  // Runs `work` there, and then `reply` here with its result.
  template <typename Work, typename Reply>
  void Run(Work work, Reply reply) {
    Runner().Post([work = std::move(work), reply = std::move(reply), origin = MessageLoop::Current().Runner()] mutable {
      origin.Post([result = work(), reply = std::move(reply)] mutable { reply(std::move(result)); });
    });
  }

  template <typename Work>
  void WithFonts(Work work) {
    Runner().Post([this, work = std::move(work)] mutable { work(fonts_); });
  }

 private:
  FontMatcher fonts_;
  std::optional<Thread> thread_;
};

}  // namespace bulkhead::browser
