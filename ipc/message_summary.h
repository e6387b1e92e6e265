#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace bulkhead::ipc {

// What may be recorded of a message: which case each of its `oneof`s has, and the fields that proto/traceable.txt
// lists.
struct MessageSummary {
  std::string name;  // As in "frame_command.produce_frame".
  std::vector<std::pair<std::string, std::string>> fields;
};

// `type` is an envelope's name, such as "BrowserToRenderer". The bytes need not be well-formed.
MessageSummary Summarize(std::string_view type, std::string_view bytes);

}  // namespace bulkhead::ipc
