#pragma once

#include <functional>
#include <string>

#include "proto/input.pb.h"

namespace bulkhead::browser {

// The one clipboard of all tabs. By itself it shares nothing with other programs.
class Clipboard {
 public:
  // The desktop's clipboard, which carries only plain text, in UTF-8.
  struct System {
    std::function<std::string()> read;
    std::function<void(const std::string&)> write;
  };

  // An empty one undoes it.
  void BackWith(System system) { system_ = std::move(system); }

  const proto::TransferData& Read();
  void Write(proto::TransferData data);

 private:
  std::string PlainText() const;

  System system_;
  proto::TransferData data_;
};

}  // namespace bulkhead::browser
