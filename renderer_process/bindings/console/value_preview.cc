#include "renderer_process/bindings/console/value_preview.h"

#include <v8-array-buffer.h>
#include <v8-container.h>
#include <v8-exception.h>
#include <v8-function.h>
#include <v8-primitive-object.h>
#include <v8-promise.h>
#include <v8-proxy.h>
#include <v8-typed-array.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <vector>

#include "base/ascii.h"
#include "renderer_process/bindings/realm.h"
#include "renderer_process/bindings/strings.h"
#include "renderer_process/bindings/wrappers.h"
#include "renderer_process/dom/character_data.h"
#include "renderer_process/dom/collections/html_collection.h"
#include "renderer_process/dom/collections/node_list.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/web/dom_exception.h"

namespace bulkhead::bindings {
namespace {

// A terminal cannot expand an object as DevTools can, so more is shown than DevTools' one level.
constexpr size_t kMaxPreviewDepth = 4;
constexpr uint32_t kMaxPreviewItems = 100;

std::string Quote(std::string_view text) {
  const char quote = !text.contains('\'') ? '\'' : !text.contains('"') ? '"' : '`';
  std::string quoted(1, quote);
  for (const char c : text) {
    if (c == '\n' || c == '\t' || c == '\r') {
      quoted += c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r";
      continue;
    }
    if (c == quote || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + quote;
}

// As a selector: div#main.wide
std::string PreviewNode(const dom::Node& node) {
  if (const auto* text = dom::As<dom::CharacterData>(&node)) {
    return node.NodeName().ToUtf8() + ' ' + Quote(text->Data().ToUtf8());
  }
  const auto* element = dom::As<dom::Element>(&node);
  if (!element) return node.NodeName().ToUtf8();
  std::string text = element->LocalName().ToUtf8();
  if (!element->Id().empty()) text += '#' + element->Id().ToUtf8();
  for (const Atom& name : element->Classes()) text += '.' + name.ToUtf8();
  return text;
}

class Previewer {
 public:
  using Value = v8::Local<v8::Value>;
  using Object = v8::Local<v8::Object>;

  explicit Previewer(Realm& realm) : isolate_(realm.Isolate()), context_(realm.Context()), ignored_(isolate_) {}

  std::string Preview(Value value) {
    while (value->IsProxy()) value = value.As<v8::Proxy>()->GetTarget();
    if (value->IsString()) return Quote(Text(value));
    if (value->IsSymbol()) {
      const Value description = value.As<v8::Symbol>()->Description(isolate_);
      return std::format("Symbol({})", description->IsString() ? Text(description) : "");
    }
    if (value->IsBigInt()) return Text(value) + 'n';
    if (value->IsNumber() && value.As<v8::Number>()->Value() == 0 && std::signbit(value.As<v8::Number>()->Value())) {
      return "-0";
    }
    if (!value->IsObject() || value->IsDate() || value->IsRegExp()) return Text(value);
    if (IsError(value)) return ErrorSummary(value.As<v8::Object>());
    if (value->IsFunction()) return FunctionSummary(value.As<v8::Function>());
    if (const auto* node = TryUnwrapAs<dom::Node>(isolate_, value)) return PreviewNode(*node);

    const Object object = value.As<v8::Object>();
    if (std::ranges::contains(open_, object)) return "[Circular]";
    open_.push_back(object);
    std::string text = PreviewContainer(object);
    open_.pop_back();
    return text;
  }

  bool IsError(Value value) const { return value->IsNativeError() || TryUnwrapAs<web::DomException>(isolate_, value); }

  std::string ErrorSummary(Object error) const {
    const std::string name = Text(Get(error, "name"));
    const std::string message = Text(Get(error, "message"));
    return name.empty() || message.empty() ? name + message : name + ": " + message;
  }

  std::string ErrorWithStack(Object error) const {
    // The stack's first line is from when the error was made, before a subclass could set its name.
    const std::string stack = Text(Get(error, "stack"));
    return ErrorSummary(error) + stack.substr(std::min(stack.find("\n    at "), stack.size()));
  }

  std::string Text(Value value) const {
    v8::Local<v8::String> string;
    return !value.IsEmpty() && value->ToString(context_).ToLocal(&string) ? ToUtf8(isolate_, string) : std::string();
  }

 private:
  using Items = std::vector<std::string>;

  Value Get(Object object, const char* name) const {
    return object->Get(context_, IsolateData::From(isolate_).Name(name)).FromMaybe(Value());
  }

  std::string FunctionSummary(v8::Local<v8::Function> function) const {
    v8::Local<v8::String> source;
    const bool is_class =
        function->FunctionProtoToString(context_).ToLocal(&source) && Text(source).starts_with("class");
    const std::string name = Text(function->GetDebugName());
    if (is_class) return "class " + name;
    return name.empty() ? "ƒ" : "ƒ " + name + "()";
  }

  std::string PreviewContainer(Object object) {
    const std::string name = Text(object->GetConstructorName());
    const std::optional<uint32_t> length = ListLength(isolate_, object);
    if (open_.size() > kMaxPreviewDepth) {
      return length ? std::format("{}({})", name, *length) : name == "Object" ? "{…}" : name;
    }
    Items items;
    std::string label = name == "Object" || name == "Array" ? "" : name;
    if (length) {
      if (!label.empty()) label += std::format("({})", *length);
      AddElements(object, *length, items);
    } else if (object->IsMap() || object->IsSet()) {
      label += std::format("({})", AddEntries(object, items));
    } else if (object->IsArrayBuffer()) {
      return std::format("ArrayBuffer({})", object.As<v8::ArrayBuffer>()->ByteLength());
    } else {
      AddInternals(object, items);
    }
    if (!object->IsStringObject()) AddProperties(object, /*with_indices=*/!length, items);

    std::string text = label + (label.empty() ? "" : " ") + (length ? '[' : '{');
    for (size_t index = 0; index < items.size(); ++index) text += (index > 0 ? ", " : "") + items[index];
    return text + (length ? ']' : '}');
  }

  void AddElements(Object list, uint32_t length, Items& items) {
    const uint32_t shown = std::min(length, kMaxPreviewItems);
    uint32_t holes = 0;
    for (uint32_t index = 0; index <= shown; ++index) {
      if (index < shown && !list->HasOwnProperty(context_, index).FromMaybe(false)) {
        ++holes;
        continue;
      }
      if (holes > 0) items.push_back(holes == 1 ? "empty" : std::format("empty × {}", holes));
      holes = 0;
      if (index < shown) items.push_back(PreviewProperty(list, v8::Integer::NewFromUnsigned(isolate_, index)));
    }
    if (shown < length) items.push_back(std::format("… {} more", length - shown));
  }

  // Returns how many there are.
  uint32_t AddEntries(Object collection, Items& items) {
    const uint32_t stride = collection->IsMap() ? 2 : 1;
    const v8::Local<v8::Array> flat =
        stride == 2 ? collection.As<v8::Map>()->AsArray() : collection.As<v8::Set>()->AsArray();
    const uint32_t count = flat->Length() / stride;
    const auto at = [&](uint32_t index) {
      return PreviewProperty(flat, v8::Integer::NewFromUnsigned(isolate_, index));
    };
    for (uint32_t index = 0; index < std::min(count, kMaxPreviewItems); ++index) {
      items.push_back(stride == 2 ? at(2 * index) + " => " + at(2 * index + 1) : at(index));
    }
    if (count > kMaxPreviewItems) items.push_back(std::format("… {} more", count - kMaxPreviewItems));
    return count;
  }

  void AddInternals(Object object, Items& items) {
    if (object->IsPromise()) {
      const v8::Local<v8::Promise> promise = object.As<v8::Promise>();
      const v8::Promise::PromiseState state = promise->State();
      items.emplace_back(std::array{"<pending>", "<fulfilled>: ", "<rejected>: "}[state]);
      if (state != v8::Promise::kPending) items.back() += Preview(promise->Result());
    } else if (object->IsStringObject()) {
      items.push_back(Preview(object.As<v8::StringObject>()->ValueOf()));
    } else if (object->IsNumberObject() || object->IsBooleanObject()) {
      items.push_back(Text(object));
    } else if (const ScriptObject* wrapped = TryUnwrap(isolate_, object)) {
      AddAttributes(object, IsolateData::From(isolate_).InterfaceOf(*wrapped), items);
    }
  }

  // The web's objects keep their state behind getters of ours.
  void AddAttributes(Object wrapper, const RegisteredInterface& interface, Items& items) {
    if (interface.spec->kind == InterfaceKind::kGlobal || open_.size() > 1) {
      items.emplace_back("…");
      return;
    }
    for (const MemberSpec& member : interface.spec->members) {
      if (member.kind != MemberSpec::Kind::kAttribute || member.flags & kUnforgeable) continue;
      const Value value = Get(wrapper, member.name);
      if (!value.IsEmpty()) items.push_back(std::format("{}: {}", member.name, Preview(value)));
    }
  }

  void AddProperties(Object object, bool with_indices, Items& items) {
    if (object == context_->Global()) return;
    v8::Local<v8::Array> keys;
    if (!object
             ->GetPropertyNames(context_, v8::KeyCollectionMode::kOwnOnly, v8::ONLY_ENUMERABLE,
                                with_indices ? v8::IndexFilter::kIncludeIndices : v8::IndexFilter::kSkipIndices)
             .ToLocal(&keys)) {
      return;
    }
    for (uint32_t index = 0; index < std::min(keys->Length(), kMaxPreviewItems); ++index) {
      Value key;
      if (!keys->Get(context_, index).ToLocal(&key)) return;
      items.push_back((key->IsSymbol() ? Preview(key) : Text(key)) + ": " + PreviewProperty(object, key));
    }
    if (keys->Length() > kMaxPreviewItems) items.push_back(std::format("… {} more", keys->Length() - kMaxPreviewItems));
  }

  std::string PreviewProperty(Object object, Value key) {
    const v8::HandleScope handles(isolate_);
    Value descriptor;
    if (!key->IsName() && !key->ToString(context_).ToLocal(&key)) return {};
    if (!object->GetOwnPropertyDescriptor(context_, key.As<v8::Name>()).ToLocal(&descriptor) ||
        !descriptor->IsObject()) {
      return "undefined";
    }
    const Object fields = descriptor.As<v8::Object>();
    if (!fields->HasOwnProperty(context_, IsolateData::From(isolate_).Name("value")).FromMaybe(false)) {
      // Only the web's own getters are safe to call.
      Value value;
      return TryUnwrap(isolate_, object) && object->Get(context_, key).ToLocal(&value) ? Preview(value) : "(...)";
    }
    return Preview(Get(fields, "value"));
  }

  v8::Isolate* isolate_;
  v8::Local<v8::Context> context_;
  v8::TryCatch ignored_;
  std::vector<Object> open_;  // The objects around the one at hand.
};

}  // namespace

std::optional<uint32_t> ListLength(v8::Isolate* isolate, v8::Local<v8::Object> object) {
  if (object->IsArray()) return object.As<v8::Array>()->Length();
  if (object->IsTypedArray()) return object.As<v8::TypedArray>()->Length();
  if (const auto* nodes = TryUnwrapAs<dom::NodeList>(isolate, object)) return nodes->Length();
  if (const auto* elements = TryUnwrapAs<dom::HtmlCollection>(isolate, object)) return elements->Length();
  return std::nullopt;
}

std::string PreviewValue(Realm& realm, v8::Local<v8::Value> value) { return Previewer(realm).Preview(value); }

std::string DescribeArgument(Realm& realm, v8::Local<v8::Value> value) {
  Previewer previewer(realm);
  if (previewer.IsError(value)) return previewer.ErrorWithStack(value.As<v8::Object>());
  return value->IsString() || value->IsFunction() ? previewer.Text(value) : previewer.Preview(value);
}

std::string DescribeException(Realm& realm, v8::Local<v8::Value> value) {
  Previewer previewer(realm);
  return value->IsString() ? previewer.Text(value) : previewer.Preview(value);
}

}  // namespace bulkhead::bindings
