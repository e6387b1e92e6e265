// Writes the rows of ipc/message_summary.cc's table, from protoc's description of the protocol and the list of the
// fields that may be recorded.
//   traceable_fields DESCRIPTOR_SET proto/traceable.txt OUTPUT

#include <google/protobuf/descriptor.pb.h>

#include <cstdio>
#include <fstream>
#include <map>
#include <set>
#include <sstream>
#include <string>

namespace {

using google::protobuf::DescriptorProto;
using google::protobuf::EnumDescriptorProto;
using Field = google::protobuf::FieldDescriptorProto;

class SchemaWriter {
 public:
  explicit SchemaWriter(std::istream& list) {
    for (std::string line; std::getline(list, line);) {
      std::istringstream words(line.substr(0, line.find('#')));
      std::string message;
      words >> message;
      for (std::string field; words >> field;) unused_marks_.insert(message + field);
    }
  }

  void Add(const std::string& scope, const EnumDescriptorProto& type) {
    for (const auto& value : type.value()) AddRow(scope + type.name(), value.number(), value.name(), "kEnumerator");
  }

  void Add(const std::string& scope, const DescriptorProto& message) {
    const std::string name = scope + message.name();
    for (const DescriptorProto& nested : message.nested_type()) Add(name + '.', nested);
    for (const EnumDescriptorProto& nested : message.enum_type()) Add(name + '.', nested);
    for (const Field& field : message.field()) {
      const bool is_case = field.has_oneof_index() && !field.proto3_optional();
      const bool is_marked = unused_marks_.erase(name + ':' + field.name()) > 0;
      if (!is_marked && !is_case) continue;
      const bool is_read = is_marked || field.type() == Field::TYPE_MESSAGE;
      const std::string type = field.type_name().empty() ? "" : field.type_name().substr(sizeof ".bulkhead.proto");
      AddRow(name, field.number(), field.name(), is_read ? KindOf(field) : "kHidden", is_case, type);
    }
  }

  // False if the list names a field that does not exist.
  bool Write(std::ostream& output) const {
    for (const auto& [key, row] : rows_) output << row;
    for (const std::string& mark : unused_marks_) std::fprintf(stderr, "traceable.txt: no field %s\n", mark.c_str());
    return unused_marks_.empty();
  }

 private:
  static const char* KindOf(const Field& field) {
    switch (field.type()) {
      case Field::TYPE_MESSAGE: return "kMessage";
      case Field::TYPE_STRING:
      case Field::TYPE_BYTES: return field.name().ends_with("url") ? "kUrl" : "kText";
      case Field::TYPE_SINT32:
      case Field::TYPE_SINT64: return "kZigZag";
      case Field::TYPE_FLOAT:
      case Field::TYPE_DOUBLE: return "kReal";
      case Field::TYPE_BOOL: return "kBool";
      case Field::TYPE_ENUM: return "kEnum";
      default: return "kNumber";
    }
  }

  void AddRow(const std::string& owner, int number, const std::string& name, const std::string& kind,
              bool is_case = false, const std::string& type = "") {
    rows_[{owner, number}] = "{\"" + owner + "\", " + std::to_string(number) + ", \"" + name + "\", " + kind + ", " +
                             (is_case ? "true" : "false") + ", \"" + type + "\"},\n";
  }

  std::set<std::string> unused_marks_;                       // As in "Message:field".
  std::map<std::pair<std::string, int>, std::string> rows_;  // Sorted, for a binary search.
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) return 2;
  std::ifstream descriptors(argv[1], std::ios::binary);
  std::ifstream list(argv[2]);
  google::protobuf::FileDescriptorSet files;
  if (!list || !files.ParseFromIstream(&descriptors)) return 1;
  SchemaWriter writer(list);
  for (const auto& file : files.file()) {
    for (const DescriptorProto& message : file.message_type()) writer.Add("", message);
    for (const EnumDescriptorProto& type : file.enum_type()) writer.Add("", type);
  }
  std::ofstream output(argv[3]);
  return writer.Write(output) && output.flush() ? 0 : 1;
}
