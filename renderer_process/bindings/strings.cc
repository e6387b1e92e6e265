#include "renderer_process/bindings/strings.h"

#include <span>
#include <utility>

namespace bulkhead::bindings {
namespace {

static_assert(DomString::kMaxLength <= v8::String::kMaxLength);

// From this length on, V8 shares a DOM string's storage. Below it, copying is cheaper than the bookkeeping.
constexpr size_t kMinSharedLength = 4096;

template <typename Resource, typename Unit>
class SharedString final : public Resource {
 public:
  SharedString(DomString text, const void* units) : text_(std::move(text)), units_(static_cast<const Unit*>(units)) {}

  const Unit* data() const override { return units_; }
  size_t length() const override { return text_.size(); }

 private:
  DomString text_;
  const Unit* units_;
};

DomStringView UnitsOf(const v8::String::ValueView& view) {
  if (view.is_one_byte()) return std::span(view.data8(), view.length());
  return std::span(reinterpret_cast<const char16_t*>(view.data16()), view.length());
}

}  // namespace

DomString ToDomString(v8::Isolate* isolate, v8::Local<v8::String> string) {
  return DomString(UnitsOf(v8::String::ValueView(isolate, string)));
}

Atom ToAtom(v8::Isolate* isolate, v8::Local<v8::String> string) {
  return Atom(UnitsOf(v8::String::ValueView(isolate, string)));
}

std::string ToUtf8(v8::Isolate* isolate, v8::Local<v8::String> string) {
  return UnitsOf(v8::String::ValueView(isolate, string)).ToUtf8();
}

v8::MaybeLocal<v8::String> NewString(v8::Isolate* isolate, const DomString& text) {
  const DomStringView view = text.View();
  const int length = static_cast<int>(view.size());
  if (view.IsLatin1()) {
    const uint8_t* units = view.Latin1Units().data();
    if (view.size() < kMinSharedLength) {
      return v8::String::NewFromOneByte(isolate, units, v8::NewStringType::kNormal, length);
    }
    return v8::String::NewExternalOneByte(
        isolate, new SharedString<v8::String::ExternalOneByteStringResource, char>(text, units));
  }
  const auto* units = reinterpret_cast<const uint16_t*>(view.Utf16Units().data());
  if (view.size() < kMinSharedLength) {
    return v8::String::NewFromTwoByte(isolate, units, v8::NewStringType::kNormal, length);
  }
  return v8::String::NewExternalTwoByte(isolate,
                                        new SharedString<v8::String::ExternalStringResource, uint16_t>(text, units));
}

v8::MaybeLocal<v8::String> NewUtf8String(v8::Isolate* isolate, std::string_view text) {
  if (text.size() > v8::String::kMaxLength) return {};
  return v8::String::NewFromUtf8(isolate, text.data(), v8::NewStringType::kNormal, static_cast<int>(text.size()));
}

v8::Local<v8::String> NewClampedString(v8::Isolate* isolate, std::string_view text) {
  return NewUtf8String(isolate, text.substr(0, v8::String::kMaxLength)).ToLocalChecked();
}

}  // namespace bulkhead::bindings
