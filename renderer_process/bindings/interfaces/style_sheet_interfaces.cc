// Style sheets and their rules. https://drafts.csswg.org/cssom/#css-object-model

#include <v8-function.h>
#include <v8-proxy.h>

#include "base/ascii.h"
#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/bindings/v8_promise.h"
#include "renderer_process/bindings/v8_value.h"
#include "renderer_process/css/cssom/css_style_sheet.h"
#include "renderer_process/css/style_scope.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/web/global_scope.h"

namespace bulkhead::bindings {

bool FromV8(CallSite& site, Value value, css::CssStyleSheetInit& out) {
  return Dictionary(site, value)
      .Read("baseURL", out.base_url)
      .Read("disabled", out.disabled)
      .Read("media", out.media)
      .Ok();
}

namespace {

using css::CssRule;
using css::CssStyleSheet;

DomResult<CssStyleSheet*> NewStyleSheet(web::ScriptRealm& realm, const css::CssStyleSheetInit& init) {
  return CssStyleSheet::Construct(realm.GetDocument(), init);
}

// Nothing is fetched, so the rules are there at once.
DomResult<web::Promise*> ReplaceSheet(CssStyleSheet& sheet, web::ScriptRealm& realm, std::string text) {
  return sheet.ReplaceSync(std::move(text)).transform([&] {
    web::Promise& promise = realm.NewPromise();
    promise.Resolve(realm.NewValue(sheet));
    return &promise;
  });
}

DomResult<void> RemoveRule(CssStyleSheet& sheet, std::optional<uint32_t> index) {
  return sheet.DeleteRule(index.value_or(0));
}

// Makes the sheets in `array` the scope's. False once it has thrown.
bool AdoptSheets(CallSite& site, css::StyleScope& scope, v8::Local<v8::Array> array) {
  RootedVector<CssStyleSheet> sheets;
  for (uint32_t index = 0; index < array->Length(); ++index) {
    Value item;
    CssStyleSheet* sheet = nullptr;
    if (!array->Get(site.Context(), index).ToLocal(&item)) return false;
    // splice() leaves holes on its way.
    if (item->IsUndefined()) continue;
    if (!ObjectFromV8(site, item, sheet)) return false;
    if (const DomResult<void> allowed = sheet->WillBeAdoptedBy(scope); !allowed) return site.Throw(allowed.error());
    sheets.push_back(sheet);
  }
  scope.adopted = sheets.Items();
  scope.SheetsChanged();
  return true;
}

// The `set` trap of an ObservableArray. https://webidl.spec.whatwg.org/#js-observable-arrays
void SetInAdoptedSheets(const CallInfo& info) {
  CallSite site(info.GetIsolate());
  css::StyleScope& scope = css::StyleScope::Of(Unwrap<dom::Node>(site.Isolate(), info.Data().As<v8::Object>()));
  const auto array = info[0].As<v8::Array>();
  // The change is tried on a copy, so that one which is refused leaves no trace.
  const auto changed = array->Clone(site.Isolate()).As<v8::Array>();
  if (changed->Set(site.Context(), info[1], info[2]).IsNothing()) return;
  if (changed->Length() > array->Length() + 1024)
    return void(site.Throw({DomError::kRangeError, "Invalid array length"}));
  if (AdoptSheets(site, scope, changed) && array->Set(site.Context(), info[1], info[2]).IsJust())
    info.GetReturnValue().Set(true);
}

Value AdoptedSheets(dom::Node& root) {
  const CallSite site(v8::Isolate::GetCurrent());
  css::StyleScope& scope = css::StyleScope::Of(root);
  if (scope.adopted_array && !site.GetRealm().World()) return Open(site.Isolate(), *scope.adopted_array);
  const v8::Local<v8::Object> traps = v8::Object::New(site.Isolate());
  const Value array = ToV8(site, scope.adopted);
  v8::Local<v8::Function> set;
  v8::Local<v8::Proxy> proxy;
  if (array.IsEmpty() || !v8::Function::New(site.Context(), SetInAdoptedSheets, ToV8(site, root)).ToLocal(&set) ||
      traps->SetPrototypeV2(site.Context(), v8::Null(site.Isolate())).IsNothing() ||
      traps->Set(site.Context(), IsolateData::Current().Name("set"), set).IsNothing() ||
      !v8::Proxy::New(site.Context(), array.As<v8::Object>(), traps).ToLocal(&proxy)) {
    return {};
  }
  if (!site.GetRealm().World()) scope.adopted_array = &Hold(site.Isolate(), proxy);
  return proxy;
}

void SetAdoptedSheets(dom::Node& root, const std::vector<CssStyleSheet*>& sheets) {
  CallSite site(v8::Isolate::GetCurrent());
  css::StyleScope& scope = css::StyleScope::Of(root);
  const Value array = ToV8(site, sheets);
  if (!array.IsEmpty() && AdoptSheets(site, scope, array.As<v8::Array>())) scope.adopted_array = nullptr;
}

uint32_t CountKeyframes(CssRule& rule) { return rule.Rules().Length(); }

CssRule* KeyframeAt(CssRule& rule, uint32_t index) { return rule.Rules().Item(index); }

std::string ContainerNameOf(CssRule& rule) { return rule.Prefix() == "not" ? "" : rule.Prefix(); }
std::string ContainerQueryOf(CssRule& rule) {
  const std::string prelude = rule.Prelude();
  return ContainerNameOf(rule).empty() ? prelude : prelude.substr(std::min(prelude.find(' '), prelude.size() - 1) + 1);
}

std::vector<std::string> LayerNamesOf(CssRule& rule) {
  const std::string prelude = rule.Prelude();
  std::vector<std::string> names;
  for (const std::string_view name : Split(prelude, ',')) names.emplace_back(TrimAsciiWhitespace(name));
  return names;
}

constexpr MemberSpec kStyleSheetsMembers[] = {
    Readonly<css::StyleSheetList::Of>("styleSheets"),
    Attribute<AdoptedSheets, SetAdoptedSheets>("adoptedStyleSheets"),
};

constexpr MemberSpec kRuleStyle = Forwarding<&CssRule::Style>("style", "cssText");
constexpr MemberSpec kRuleMedia = Forwarding<&CssRule::Media>("media", "mediaText");

constexpr MemberSpec PreludeAs(const char* name) { return Attribute<&CssRule::Prelude, &CssRule::SetPrelude>(name); }

// clang-format off
constexpr Interface kStyleSheetInterfaces[] = {
    {"StyleSheet", kNoParent, kParentClass, {
        Readonly<&CssStyleSheet::Type>("type"),
        Readonly<&CssStyleSheet::Href>("href"),
        Readonly<&CssStyleSheet::OwnerNode>("ownerNode"),
        Readonly<&CssStyleSheet::ParentStyleSheet>("parentStyleSheet"),
        Readonly<&CssStyleSheet::Title>("title"),
        Forwarding<&CssStyleSheet::Media>("media", "mediaText"),
        Attribute<&CssStyleSheet::Disabled, &CssStyleSheet::SetDisabled>("disabled"),
    }},
    {"CSSStyleSheet", "StyleSheet", kClass<CssStyleSheet>, {
        Constructor<NewStyleSheet>(),
        Readonly<&CssStyleSheet::OwnerRule>("ownerRule"),
        Readonly<&CssStyleSheet::Rules>("cssRules"),
        Readonly<&CssStyleSheet::Rules>("rules"),
        Method<&CssStyleSheet::InsertRule>("insertRule"),
        Method<&CssStyleSheet::DeleteRule>("deleteRule"),
        Method<&CssStyleSheet::AddRule>("addRule"),
        Method<RemoveRule>("removeRule"),
        Method<ReplaceSheet>("replace"),
        Method<&CssStyleSheet::ReplaceSync>("replaceSync"),
    }},
    {"StyleSheetList", kNoParent, kClass<css::StyleSheetList>, {
        Readonly<&css::StyleSheetList::Length>("length"),
        Method<&css::StyleSheetList::Item>("item"),
        IndexedGetter<&css::StyleSheetList::Length, &css::StyleSheetList::Item>(),
    }},
    {"MediaList", kNoParent, kClass<css::MediaList>, {
        Attribute<&css::MediaList::Text, &css::MediaList::SetText>("mediaText", kStringifier | kNullIsEmpty),
        Readonly<&css::MediaList::Length>("length"),
        Method<&css::MediaList::Item>("item"),
        Method<&css::MediaList::AppendMedium>("appendMedium"),
        Method<&css::MediaList::DeleteMedium>("deleteMedium"),
        IndexedGetter<&css::MediaList::Length, &css::MediaList::Item>(),
    }},
    {"CSSRuleList", kNoParent, kClass<css::CssRuleList>, {
        Readonly<&css::CssRuleList::Length>("length"),
        Method<&css::CssRuleList::Item>("item"),
        IndexedGetter<&css::CssRuleList::Length, &css::CssRuleList::Item>(),
    }},
    {"CSSRule", kNoParent, kClass<CssRule>, {
        Constant("STYLE_RULE", 1),
        Constant("CHARSET_RULE", 2),
        Constant("IMPORT_RULE", 3),
        Constant("MEDIA_RULE", 4),
        Constant("FONT_FACE_RULE", 5),
        Constant("PAGE_RULE", 6),
        Constant("KEYFRAMES_RULE", 7),
        Constant("KEYFRAME_RULE", 8),
        Constant("NAMESPACE_RULE", 10),
        Constant("SUPPORTS_RULE", 12),
        Readonly<&CssRule::LegacyType>("type"),
        Readonly<&CssRule::CssText>("cssText"),
        Readonly<&CssRule::ParentRule>("parentRule"),
        Readonly<&CssRule::ParentStyleSheet>("parentStyleSheet"),
    }},
    {"CSSGroupingRule", "CSSRule", kParentClass, {
        Readonly<&CssRule::Rules>("cssRules"),
        Method<&CssRule::InsertRule>("insertRule"),
        Method<&CssRule::DeleteRule>("deleteRule"),
    }},
    {"CSSStyleRule", "CSSGroupingRule", kParentClass, {PreludeAs("selectorText"), kRuleStyle}},
    {"CSSNestedDeclarations", "CSSRule", kParentClass, {kRuleStyle}},
    {"CSSConditionRule", "CSSGroupingRule", kParentClass, {Readonly<&CssRule::Prelude>("conditionText")}},
    {"CSSMediaRule", "CSSConditionRule", kParentClass, {kRuleMedia}},
    {"CSSSupportsRule", "CSSConditionRule", kParentClass, {}},
    {"CSSContainerRule", "CSSConditionRule", kParentClass, {
        Readonly<ContainerNameOf>("containerName"),
        Readonly<ContainerQueryOf>("containerQuery"),
    }},
    {"CSSLayerBlockRule", "CSSGroupingRule", kParentClass, {Readonly<&CssRule::Prelude>("name")}},
    {"CSSScopeRule", "CSSGroupingRule", kParentClass, {}},
    {"CSSLayerStatementRule", "CSSRule", kParentClass, {Readonly<LayerNamesOf>("nameList")}},
    {"CSSImportRule", "CSSRule", kParentClass, {
        Readonly<&CssRule::Href>("href"),
        Readonly<&CssRule::ImportedSheet>("styleSheet"),
        kRuleMedia,
    }},
    {"CSSNamespaceRule", "CSSRule", kParentClass, {
        Readonly<&CssRule::Href>("namespaceURI"),
        Readonly<&CssRule::Prefix>("prefix"),
    }},
    {"CSSFontFaceRule", "CSSRule", kParentClass, {kRuleStyle}},
    {"CSSPageRule", "CSSRule", kParentClass, {PreludeAs("selectorText"), kRuleStyle}},
    {"CSSPropertyRule", "CSSRule", kParentClass, {Readonly<&CssRule::Prelude>("name")}},
    {"CSSKeyframesRule", "CSSRule", kParentClass, {
        PreludeAs("name"),
        Readonly<&CssRule::Rules>("cssRules"),
        Readonly<CountKeyframes>("length"),
        IndexedGetter<CountKeyframes, KeyframeAt>(),
        Method<&CssRule::AppendKeyframe>("appendRule"),
        Method<&CssRule::DeleteKeyframe>("deleteRule"),
        Method<&CssRule::FindKeyframe>("findRule"),
    }},
    {"CSSKeyframeRule", "CSSRule", kParentClass, {PreludeAs("keyText"), kRuleStyle}},
};
// clang-format on

}  // namespace

InterfaceTable StyleSheetInterfaces() { return kStyleSheetInterfaces; }

void AddStyleSheets(TemplateBuilder& builder) { builder.Add(Includes(kStyleSheetsMembers)); }
void AddOwnedSheet(TemplateBuilder& builder) { builder.Add(Readonly<css::SheetOf>("sheet")); }

}  // namespace bulkhead::bindings
