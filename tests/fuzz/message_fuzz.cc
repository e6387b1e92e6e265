#include "tests/fuzz/message_fuzz.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/dynamic_message.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>

#include <array>
#include <limits>

#include "base/ascii.h"
#include "base/check.h"
#include "base/files.h"

namespace bulkhead::testing {
namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

// Our generated classes cannot reflect, so these messages are made from the schema that protoc wrote.
std::unique_ptr<pb::Message> NewMessage(std::string_view type) {
  static const pb::DescriptorPool* const pool = [] {
    pb::FileDescriptorSet files;
    CHECK(files.ParseFromString(ReadFile(ExecutableFolder() + "/../generated/protocol.pb").value()));
    auto* built = new pb::DescriptorPool;
    for (const pb::FileDescriptorProto& file : files.file()) CHECK(built->BuildFile(file));
    return built;
  }();
  static auto* const factory = new pb::DynamicMessageFactory(pool);
  return std::unique_ptr<pb::Message>(factory->GetPrototype(pool->FindMessageTypeByName(type))->New());
}

bool ParseLine(std::string_view line, pb::Message& message) {
  struct : pb::io::ErrorCollector {
    void RecordError(int, int, absl::string_view) override {}
  } silence;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&silence);
  return parser.ParseFromString(line, &message);
}

// Adds `message` and all that are inside it.
void Collect(pb::Message& message, std::vector<pb::Message*>& all) {
  all.push_back(&message);
  const pb::Reflection& access = *message.GetReflection();
  std::vector<const Field*> fields;
  access.ListFields(message, &fields);
  for (const Field* field : fields) {
    if (!field->message_type()) continue;
    if (!field->is_repeated()) Collect(*access.MutableMessage(&message, field), all);
    for (int i = 0; field->is_repeated() && i < access.FieldSize(message, field); ++i)
      Collect(*access.MutableRepeatedMessage(&message, field, i), all);
  }
}

int64_t AnyInteger(Random& random) {
  constexpr auto kEdges = std::to_array<int64_t>({0, 0, 0, 0, 254, 1022, 65534, kFirstFrame, kFirstDocument, 262142,
                                                  INT32_MAX - 1, UINT32_MAX - 1, INT64_MAX - 3, -3});
  return Pick(kEdges, random) + static_cast<int64_t>(random() % 4);
}

double AnyReal(Random& random) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  constexpr std::array kEdges = {
      0.0, 1.0, -1.0, 0.5,   1e-9,      1e-40,      3.0,
      1e4, 1e9, 3e38, -3e38, kInfinity, -kInfinity, std::numeric_limits<double>::quiet_NaN()};
  return Pick(kEdges, random);
}

std::string AnyText(std::string old, bool must_be_utf8, Random& random) {
  constexpr std::array kTexts = {
      "",       "http://a.test", "http://a.test/", "http://b.test/",       "about:blank",        "about:srcdoc",
      "data:,", "file:///none",  "javascript:1",   "blob:http://a.test/1", "bulkhead://history", "{}"};
  std::string text = random() % 3 ? MutateBytes(std::move(old), random) : Pick(kTexts, random);
  if (must_be_utf8) std::erase_if(text, [](char c) { return !IsAscii(c); });
  return text;
}

// A repeated field gets the value as its last, or in place of another.
void MutateField(pb::Message& message, const Field* field, Random& random) {
  const pb::Reflection& access = *message.GetReflection();
  const bool is_list = field->is_repeated();
  const auto put = [&](auto set, auto add, auto value) { (access.*(is_list ? add : set))(&message, field, value); };
  using R = pb::Reflection;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_INT32: put(&R::SetInt32, &R::AddInt32, static_cast<int32_t>(AnyInteger(random))); break;
    case Field::CPPTYPE_INT64: put(&R::SetInt64, &R::AddInt64, AnyInteger(random)); break;
    case Field::CPPTYPE_UINT32: put(&R::SetUInt32, &R::AddUInt32, static_cast<uint32_t>(AnyInteger(random))); break;
    case Field::CPPTYPE_UINT64: put(&R::SetUInt64, &R::AddUInt64, static_cast<uint64_t>(AnyInteger(random))); break;
    case Field::CPPTYPE_FLOAT: put(&R::SetFloat, &R::AddFloat, static_cast<float>(AnyReal(random))); break;
    case Field::CPPTYPE_DOUBLE: put(&R::SetDouble, &R::AddDouble, AnyReal(random)); break;
    case Field::CPPTYPE_BOOL: put(&R::SetBool, &R::AddBool, random() % 4 != 0); break;
    case Field::CPPTYPE_ENUM: put(&R::SetEnumValue, &R::AddEnumValue, static_cast<int>(random() % 10) - 1); break;
    case Field::CPPTYPE_STRING: {
      const std::string old = is_list ? "" : access.GetString(message, field);
      std::string text = AnyText(old, field->type() == Field::TYPE_STRING, random);
      is_list ? access.AddString(&message, field, text) : access.SetString(&message, field, text);
      break;
    }
    case Field::CPPTYPE_MESSAGE: is_list ? access.AddMessage(&message, field) : access.MutableMessage(&message, field);
  }
  if (!is_list || random() % 3 == 0) return;
  const int size = access.FieldSize(message, field);
  access.SwapElements(&message, field, static_cast<int>(random() % size), size - 1);
  access.RemoveLast(&message, field);
}

std::string MutateLine(std::string_view type, std::string line, Random& random) {
  const std::unique_ptr<pb::Message> root = NewMessage(type);
  if (!ParseLine(line, *root)) root->Clear();
  std::vector<pb::Message*> all;
  Collect(*root, all);
  // The envelope has only one field, and to change it is to lose the rest.
  pb::Message& message = *all[std::max(random() % all.size(), random() % all.size())];
  const pb::Descriptor& descriptor = *message.GetDescriptor();
  if (descriptor.field_count() > 0) {
    const Field* field = descriptor.field(static_cast<int>(random() % descriptor.field_count()));
    random() % 10 ? MutateField(message, field, random) : message.GetReflection()->ClearField(&message, field);
  }
  pb::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  CHECK(printer.PrintToString(*root, &line));
  return line;
}

void ReplaceIds(pb::Message& message, Ids ids) {
  const pb::Reflection& access = *message.GetReflection();
  std::vector<const Field*> fields;
  access.ListFields(message, &fields);
  for (const Field* field : fields) {
    if (field->is_repeated() || field->cpp_type() != Field::CPPTYPE_UINT32) continue;
    const uint32_t value = access.GetUInt32(message, field);
    if (value - kFirstFrame < 10) access.SetUInt32(&message, field, value - kFirstFrame + ids.first_frame);
    if (value - kFirstDocument < 10) access.SetUInt32(&message, field, value - kFirstDocument + ids.first_document);
  }
}

}  // namespace

std::vector<std::string> SerializeLines(std::string_view type, std::string_view input, Ids ids) {
  std::vector<std::string> serialized;
  for (const std::string_view line : Split(input, '\n')) {
    const std::unique_ptr<pb::Message> root = NewMessage(type);
    if (line.empty() || !ParseLine(line, *root)) continue;
    std::vector<pb::Message*> all;
    Collect(*root, all);
    for (pb::Message* message : all) ReplaceIds(*message, ids);
    serialized.push_back(root->SerializeAsString());
  }
  return serialized;
}

std::string MutateMessages(const std::vector<std::string_view>& types, std::string_view input,
                           const std::vector<std::string>& seeds, Random& random) {
  return MutateLines(input, seeds, random, [&](const std::string& line) {
    const auto type = std::ranges::find_if(types, [&](auto each) { return ParseLine(line, *NewMessage(each)); });
    return MutateLine(type == types.end() ? types.front() : *type, line, random);
  });
}

}  // namespace bulkhead::testing
