#include "ipc/message_summary.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/wire_format_lite.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/trace_event.h"

namespace bulkhead::ipc {
namespace {

using Wire = google::protobuf::internal::WireFormatLite;

// The lite runtime has no reflection, so the build makes this table from the .proto files.
struct SchemaRow {
  enum class Kind : uint8_t { kHidden, kMessage, kText, kUrl, kNumber, kZigZag, kReal, kBool, kEnum, kEnumerator };

  std::string_view owner;  // A message, or an enum.
  int number;
  std::string_view name;
  Kind kind;
  bool is_case;  // Of a `oneof`.
  std::string_view type;
};

using enum SchemaRow::Kind;
constexpr SchemaRow kSchema[] = {
#include "proto/traceable.inc"
};

constexpr size_t kMaxFields = 32;
constexpr size_t kMaxFieldLength = 500;

const SchemaRow* FindRow(std::string_view owner, int number) {
  const auto key = [](const SchemaRow& row) { return std::pair(row.owner, row.number); };
  const SchemaRow* row = std::ranges::lower_bound(kSchema, std::pair(owner, number), {}, key);
  return row != std::end(kSchema) && key(*row) == std::pair(owner, number) ? row : nullptr;
}

std::string FormatValue(const SchemaRow& row, Wire::WireType wire_type, uint64_t number, std::string_view text) {
  switch (row.kind) {
    case kText: return std::string(text.substr(0, kMaxFieldLength));
    case kUrl: return trace::SafeUrl(text);
    case kZigZag: return std::to_string(Wire::ZigZagDecode64(number));
    case kBool: return number ? "true" : "false";
    case kReal:
      return std::to_string(wire_type == Wire::WIRETYPE_FIXED32 ? std::bit_cast<float>(static_cast<uint32_t>(number))
                                                                : std::bit_cast<double>(number));
    case kEnum:
      if (const SchemaRow* enumerator = FindRow(row.type, static_cast<int>(number)))
        return std::string(enumerator->name);
      [[fallthrough]];
    default: return std::to_string(static_cast<int64_t>(number));
  }
}

// `prefix` is empty for as long as only cases have been followed, and those make up the name.
void SummarizeInto(MessageSummary& summary, std::string_view type, std::string_view bytes, const std::string& prefix) {
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(bytes.data()),
                                               static_cast<int>(bytes.size()));
  while (const uint32_t tag = input.ReadTag()) {
    const Wire::WireType wire_type = Wire::GetTagWireType(tag);
    uint64_t number = 0;
    std::string_view text;
    if (uint32_t word = 0; wire_type == Wire::WIRETYPE_FIXED32) {
      if (!input.ReadLittleEndian32(&word)) return;
      number = word;
    } else if (wire_type == Wire::WIRETYPE_LENGTH_DELIMITED) {
      if (!input.ReadVarint32(&word)) return;
      text = bytes.substr(input.CurrentPosition(), word);
      if (!input.Skip(static_cast<int>(word))) return;
    } else if (!(wire_type == Wire::WIRETYPE_FIXED64 ? input.ReadLittleEndian64(&number)
                                                     : input.ReadVarint64(&number))) {
      return;
    }
    const SchemaRow* row = FindRow(type, Wire::GetTagFieldNumber(tag));
    if (!row || summary.fields.size() >= kMaxFields || summary.name.size() + prefix.size() > kMaxFieldLength) continue;
    const bool names_message = row->is_case && prefix.empty();
    if (names_message) summary.name.append(summary.name.empty() ? "" : ".").append(row->name);
    const std::string path = prefix + std::string(row->name);
    if (row->kind == kMessage) {
      SummarizeInto(summary, row->type, text, names_message ? "" : path + '.');
    } else if (row->kind != kHidden) {
      summary.fields.emplace_back(path, FormatValue(*row, wire_type, number, text));
    }
  }
}

}  // namespace

MessageSummary Summarize(std::string_view type, std::string_view bytes) {
  MessageSummary summary;
  SummarizeInto(summary, type, bytes, "");
  if (summary.name.empty()) summary.name = bytes.empty() ? "empty reply" : type;
  return summary;
}

}  // namespace bulkhead::ipc
