#include "renderer_process/bindings/reflection.h"

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/ascii.h"
#include "renderer_process/bindings/from_v8.h"
#include "renderer_process/bindings/to_v8.h"
#include "renderer_process/dom/collections/token_list.h"
#include "renderer_process/dom/custom_elements/reaction_scope.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/element.h"
#include "renderer_process/html/microsyntax.h"

namespace bulkhead::bindings {
namespace {

constexpr uint32_t kMaxReflectedNumber = std::numeric_limits<int32_t>::max();

// One use of a reflecting row.
class Reflected {
 public:
  explicit Reflected(const CallInfo& info)
      : site_(info),
        element_(Unwrap<dom::Element>(info.GetIsolate(), info.This())),
        member_(IsolateData::From(info.GetIsolate()).MemberOf(info)) {
    if (member_.atom.empty()) member_.atom = Atom::FromUtf8(Spec().text ? Spec().text : Spec().name).ToAsciiLower();
  }

  dom::Element& Element() const { return element_; }
  const Atom& Name() const { return member_.atom; }
  const MemberSpec& Spec() const { return member_.spec; }
  // Null if the attribute is absent.
  const DomString* Text() const { return element_.FindAttribute(Name()); }

  template <typename T>
  void Return(const T& value) const {
    SetResult(site_, site_.Info().GetReturnValue(), value);
  }
  template <typename T>
  bool ReadAssigned(T& out) {
    return FromV8(site_, site_.Info()[0], out);
  }
  void SetNumber(int64_t number) const {
    element_.SetAttributeValue(Name(), DomString::FromLatin1(std::to_string(number)));
  }

 private:
  CallSite site_;
  dom::Element& element_;
  InstalledMember& member_;
};

}  // namespace

void GetReflectedString(const CallInfo& info) {
  const Reflected reflected(info);
  reflected.Text() ? reflected.Return(*reflected.Text()) : info.GetReturnValue().SetEmptyString();
}

void GetReflectedUrl(const CallInfo& info) {
  const Reflected reflected(info);
  if (!reflected.Text()) return info.GetReturnValue().SetEmptyString();
  const std::optional<Url> url = reflected.Element().NodeDocument().ParseUrl(*reflected.Text());
  url ? reflected.Return(url->Href()) : reflected.Return(*reflected.Text());
}

void GetReflectedEnum(const CallInfo& info) {
  const Reflected reflected(info);
  const std::vector<std::string_view> keywords = Split(reflected.Spec().keywords, '|');
  std::string_view state = keywords[reflected.Text() ? 1 : 0];
  for (const std::string_view keyword : std::span(keywords).subspan(2)) {
    if (reflected.Text() && EqualsIgnoringAsciiCase(*reflected.Text(), DomStringView::Latin1(keyword))) state = keyword;
  }
  state == "null" ? info.GetReturnValue().SetNull() : reflected.Return(state);
}

void GetReflectedBool(const CallInfo& info) { info.GetReturnValue().Set(Reflected(info).Text() != nullptr); }

void GetReflectedInt(const CallInfo& info) {
  const Reflected reflected(info);
  const std::optional<int32_t> number = reflected.Text() ? html::ParseInteger(*reflected.Text()) : std::nullopt;
  reflected.Return(number.value_or(reflected.Spec().number));
}

void GetReflectedUnsigned(const CallInfo& info) {
  const Reflected reflected(info);
  const std::optional<int32_t> number = reflected.Text() ? html::ParseInteger(*reflected.Text()) : std::nullopt;
  reflected.Return(number >= 0 ? *number : reflected.Spec().number);
}

void GetReflectedTokens(const CallInfo& info) {
  const Reflected reflected(info);
  reflected.Return(&reflected.Element().TokenListFor(reflected.Name()));
}

void SetReflectedString(const CallInfo& info) {
  const dom::ReactionScope reactions;
  Reflected reflected(info);
  // A nullable one, such as crossOrigin, is removed by null.
  const char* keywords = reflected.Spec().keywords;
  if (keywords && std::string_view(keywords).starts_with("null|") && info[0]->IsNullOrUndefined()) {
    return reflected.Element().RemoveAttributeValue(reflected.Name());
  }
  if (DomString text; reflected.ReadAssigned(text))
    reflected.Element().SetAttributeValue(reflected.Name(), std::move(text));
}

void SetReflectedBool(const CallInfo& info) {
  const dom::ReactionScope reactions;
  Reflected reflected(info);
  if (bool present = false; reflected.ReadAssigned(present))
    reflected.Element().SetBooleanAttribute(reflected.Name(), present);
}

void SetReflectedInt(const CallInfo& info) {
  const dom::ReactionScope reactions;
  Reflected reflected(info);
  if (int32_t number = 0; reflected.ReadAssigned(number)) reflected.SetNumber(number);
}

void SetReflectedUnsigned(const CallInfo& info) {
  const dom::ReactionScope reactions;
  Reflected reflected(info);
  uint32_t number = 0;
  if (reflected.ReadAssigned(number))
    reflected.SetNumber(number <= kMaxReflectedNumber ? number : reflected.Spec().number);
}

}  // namespace bulkhead::bindings
