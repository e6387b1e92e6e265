// The IO domain, through which a client reads a large result a piece at a time.

#include "base/base64.h"
#include "browser_process/devtools/server.h"

namespace bulkhead::browser::devtools {
namespace {

void ReadStream(Session& session, Call call, const std::string& handle, const std::optional<int>& offset,
                const std::optional<int>& size) {
  constexpr int kDefaultSize = 1 << 20;
  const auto found = session.streams.find(handle);
  if (found == session.streams.end()) return call.Fail("Invalid stream handle", kInvalidParams);
  if (offset.value_or(0) < 0 || size.value_or(1) < 1) return call.Fail("Invalid offset or size", kInvalidParams);
  auto& [bytes, is_text, position] = found->second;
  const size_t start = std::min(offset ? static_cast<size_t>(*offset) : position, bytes.size());
  position = std::min(start + size.value_or(kDefaultSize), bytes.size());
  while (is_text && (bytes[position] & 0xC0) == 0x80) ++position;  // A character is not split.
  const std::string_view piece = std::string_view(bytes).substr(start, position - start);
  call.Reply({{"data", is_text ? AsJsonText(piece) : Base64Encode(piece)},
              {"eof", position == bytes.size()},
              {"base64Encoded", !is_text}});
}

void CloseStream(Session& session, Call call, const std::string& handle) {
  session.streams.erase(handle) ? call.Reply() : call.Fail("Invalid stream handle", kInvalidParams);
}

}  // namespace

Domain IoDomain() {
  return {AnyMethod("IO.read", ReadStream, {"handle", "offset", "size"}),
          AnyMethod("IO.close", CloseStream, {"handle"})};
}

}  // namespace bulkhead::browser::devtools
