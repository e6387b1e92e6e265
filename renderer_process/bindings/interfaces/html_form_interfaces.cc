// https://html.spec.whatwg.org/#forms
#include <cmath>
#include <optional>
#include <utility>

#include "renderer_process/bindings/collections.h"
#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/reflection.h"
#include "renderer_process/dom/document.h"
#include "renderer_process/dom/element_references.h"
#include "renderer_process/html/forms/autocomplete.h"
#include "renderer_process/html/forms/gauge.h"
#include "renderer_process/html/forms/html_button_element.h"
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/forms/html_input_element.h"
#include "renderer_process/html/forms/html_label_element.h"
#include "renderer_process/html/forms/html_output_element.h"
#include "renderer_process/html/forms/html_select_element.h"
#include "renderer_process/html/forms/html_text_area_element.h"
#include "renderer_process/html/interactive/popover.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/show_picker.h"

namespace bulkhead::bindings {
namespace {

using html::FormControl;
using html::FormControlsCollection;
using html::HtmlFormElement;
using html::HtmlInputElement;
using html::HtmlOptionElement;
using html::HtmlSelectElement;
using html::HtmlTextAreaElement;
using html::OptionsCollection;

void SetControlText(dom::Node& control, DomString text) { control.SetTextContent(std::move(text)); }

// An empty action stands for the document's own URL.
std::string FormAction(dom::Element& form) {
  const DomString action = form.AttributeValue(form.IsHtml("form"_name) ? "action"_name : "formaction"_name);
  const std::optional<Url> url = action.empty() ? form.NodeDocument().GetUrl() : form.NodeDocument().ParseUrl(action);
  return url ? url->Href() : action.ToUtf8();
}

// https://html.spec.whatwg.org/#dom-option
dom::Element& NewOption(web::ScriptRealm& realm, std::optional<DomString> text, std::optional<DomString> value,
                        std::optional<bool> default_selected, std::optional<bool> selected) {
  auto& option = static_cast<HtmlOptionElement&>(realm.GetDocument().NewElement("option"_name));
  option.SetTextContent(std::move(text));
  if (value) option.SetAttributeValue("value"_name, *std::move(value));
  if (default_selected == true) option.SetAttributeValue("selected"_name, {});
  option.SetSelectedness(selected == true);
  return option;
}

OptionsCollection& OptionsOf(OptionsCollection& options) { return options; }
OptionsCollection& OptionsOf(HtmlSelectElement& select) { return select.Options(); }

// `options[index] = new Option(...)`, beside the usual getter.
template <typename Owner>
void AddOptionIndices(TemplateBuilder& builder) {
  using Getter = IndexedHandler<&Owner::Length, &Owner::Item>;
  const auto set = [](uint32_t index, Value value, PropertyInfo<void> info) {
    const dom::ReactionScope reactions;
    CallSite site(info.GetIsolate());
    html::HtmlElement* option = nullptr;
    if (!FromV8(site, value, option)) return v8::Intercepted::kYes;
    const DomResult<void> result = OptionsOf(Unwrap<Owner>(site.Isolate(), info.HolderV2())).SetItem(index, option);
    if (!result) site.Throw(result.error());
    return v8::Intercepted::kYes;
  };
  builder.Template()->InstanceTemplate()->SetHandler(
      v8::IndexedPropertyHandlerConfiguration(Getter::Get, set, Getter::Query, nullptr, Getter::Enumerate));
  AddArrayIterator(builder);
}

dom::Element* NamedOption(HtmlSelectElement& select, Atom name) { return select.Options().NamedItem(name); }

template <double html::Gauge::* kNumber>
double GetGaugeNumber(dom::Element& element) {
  return html::Gauge(element).*kNumber;
}

template <KnownName kAttribute>
DomResult<void> SetGaugeNumber(dom::Element& element, double number) {
  if (!std::isfinite(number)) return Fail(DomError::kTypeError, "The number is not finite.");
  element.SetAttributeValue(kAttribute, html::NumberText(number));
  return {};
}

template <double html::Gauge::* kNumber, KnownName kAttribute>
constexpr MemberSpec GaugeNumber(const char* name) {
  return Attribute<GetGaugeNumber<kNumber>, SetGaugeNumber<kAttribute>>(name);
}

template <KnownName kAttribute>
dom::Element* GetElementReference(dom::Element& holder) {
  return dom::ReferencedElement(holder, kAttribute, holder);
}

template <KnownName kAttribute>
void SetElementReference(dom::Element& holder, dom::Element* element) {
  dom::SetReferencedElement(holder, kAttribute, element);
}

template <KnownName kAttribute>
constexpr MemberSpec ElementReference(const char* name) {
  return Attribute<GetElementReference<kAttribute>, SetElementReference<kAttribute>>(name);
}

template <KnownName kAttribute>
int32_t GetLengthLimit(dom::Element& control) {
  return std::max(html::ParseInteger(control.AttributeValue(kAttribute)).value_or(-1), -1);
}

template <KnownName kAttribute>
DomResult<void> SetLengthLimit(dom::Element& control, int32_t limit) {
  if (limit < 0) return Fail(DomError::kIndexSize, "The length is negative.");
  control.SetAttributeValue(kAttribute, html::NumberText(limit));
  return {};
}

template <KnownName kAttribute>
constexpr MemberSpec LengthLimit(const char* name) {
  return Attribute<GetLengthLimit<kAttribute>, SetLengthLimit<kAttribute>>(name);
}

HtmlFormElement* FormOfLegend(dom::Element& legend) {
  return dom::IsHtml(legend.Parent(), "fieldset"_name) ? html::FormOwnerOf(*legend.ParentElement()) : nullptr;
}

DomString OptionLabel(HtmlOptionElement& option) {
  return option.Has("label"_name) ? option.AttributeValue("label"_name) : option.Text();
}

constexpr MemberSpec FormEncoding(const char* name) {
  return ReflectEnum(
      name, "enctype",
      "application/x-www-form-urlencoded|application/x-www-form-urlencoded|multipart/form-data|text/plain");
}

// clang-format off
constexpr MemberSpec kFormControl[] = {
    Readonly<&FormControl::Form>("form"),
    Readonly<html::LabelsOf>("labels"),
    Reflect("name"),
    ReflectBool("disabled"),
    Special(AddControlValidation),
};

constexpr MemberSpec kSubmitButton[] = {
    WithGetter<FormAction>(Reflect("formAction")),
    Reflect("formTarget"),
    ReflectEnum("formEnctype", "formenctype",
                "|application/x-www-form-urlencoded|application/x-www-form-urlencoded|multipart/form-data|text/plain"),
    ReflectEnum("formMethod", "formmethod", "|get|get|post|dialog"),
    ReflectBool("formNoValidate"),
    ElementReference<"popovertarget"_name>("popoverTargetElement"),
    ReflectEnum("popoverTargetAction", "popovertargetaction", "toggle|toggle|toggle|show|hide"),
};

constexpr Interface kHtmlFormInterfaces[] = {
    {"HTMLFormElement", "HTMLElement", kClass<HtmlFormElement>, {
        WithGetter<FormAction>(Reflect("action")),
        ReflectEnum("method", "method", "get|get|get|post|dialog"),
        FormEncoding("enctype"),
        FormEncoding("encoding"),
        Reflect("rel"),
        ReflectTokens("relList", "rel"),
        ReflectEnum("autocomplete", "autocomplete", "on|on|on|off"),
        Reflect("name"),
        Reflect("target"),
        Reflect("acceptCharset", "accept-charset"),
        ReflectBool("noValidate"),
        Readonly<&HtmlFormElement::Elements>("elements"),
        Readonly<&HtmlFormElement::Length>("length"),
        Method<&HtmlFormElement::Submit>("submit"),
        Method<&HtmlFormElement::RequestSubmit>("requestSubmit"),
        Method<&HtmlFormElement::Reset>("reset"),
        Special(AddFormValidation),
        IndexedGetter<&HtmlFormElement::Length, &HtmlFormElement::Item>(),
        OverridingNamedGetter<&HtmlFormElement::NamedItem>(),
    }},
    {"HTMLLabelElement", "HTMLElement", kParentClass, {
        Reflect("htmlFor", "for"),
        Readonly<&html::HtmlLabelElement::Control>("control"),
        Readonly<&html::HtmlLabelElement::Form>("form"),
    }},
    {"HTMLInputElement", "HTMLElement", kParentClass, {
        Includes(kFormControl),
        Includes(kSubmitButton),
        WithGetter<&HtmlInputElement::TypeName>(Reflect("type")),
        Attribute<&HtmlInputElement::Value, &HtmlInputElement::SetValue>("value"),
        Attribute<&HtmlInputElement::Checked, &HtmlInputElement::SetChecked>("checked"),
        Attribute<&HtmlInputElement::Indeterminate, &HtmlInputElement::SetIndeterminate>("indeterminate"),
        WithGetter<&HtmlInputElement::Size>(ReflectUnsigned("size", "size", 20)),
        Reflect("defaultValue", "value"),
        ReflectBool("defaultChecked", "checked"),
        Reflect("placeholder"),
        ReflectBool("readOnly"),
        ReflectBool("required"),
        ReflectBool("multiple"),
        Reflect("accept"),
        Reflect("alt"),
        WithGetter<html::AutofillValue>(Reflect("autocomplete")),
        Reflect("dirName"),
        Reflect("min"),
        Reflect("max"),
        Reflect("step"),
        Reflect("pattern"),
        ReflectUrl("src"),
        Special(AddInputFiles),
        Special(AddInputNumber),
        Method<input::ShowPicker>("showPicker"),
        Special(AddTextSelection),
        LengthLimit<"maxlength"_name>("maxLength"),
        LengthLimit<"minlength"_name>("minLength"),
    }},
    {"HTMLButtonElement", "HTMLElement", kParentClass, {
        Includes(kFormControl),
        Includes(kSubmitButton),
        WithGetter<&html::HtmlButtonElement::TypeName>(Reflect("type")),
        Reflect("value"),
        WithGetter<html::CommandOf>(Reflect("command")),
        ElementReference<"commandfor"_name>("commandForElement"),
    }},
    {"HTMLTextAreaElement", "HTMLElement", kParentClass, {
        Includes(kFormControl),
        Readonly<&HtmlTextAreaElement::TypeName>("type"),
        Attribute<&HtmlTextAreaElement::Value, &HtmlTextAreaElement::SetValue>("value"),
        Attribute<&dom::Node::ChildText, SetControlText>("defaultValue"),
        Readonly<&HtmlTextAreaElement::TextLength>("textLength"),
        WithGetter<&HtmlTextAreaElement::Rows>(ReflectUnsigned("rows", "rows", 2)),
        WithGetter<&HtmlTextAreaElement::Cols>(ReflectUnsigned("cols", "cols", 20)),
        Reflect("placeholder"),
        Reflect("wrap"),

        Special(AddTextSelection),
        WithGetter<html::AutofillValue>(Reflect("autocomplete")),
        Reflect("dirName"),
        ReflectBool("readOnly"),
        ReflectBool("required"),
        LengthLimit<"maxlength"_name>("maxLength"),
        LengthLimit<"minlength"_name>("minLength"),
    }},
    {"HTMLSelectElement", "HTMLElement", kParentClass, {
        Includes(kFormControl),
        Readonly<&HtmlSelectElement::TypeName>("type"),
        Readonly<&HtmlSelectElement::Options>("options"),
        Readonly<&HtmlSelectElement::SelectedOptions>("selectedOptions"),
        Attribute<&HtmlSelectElement::Length, &HtmlSelectElement::SetLength>("length"),
        Attribute<&HtmlSelectElement::SelectedIndex, &HtmlSelectElement::SetSelectedIndex>("selectedIndex"),
        Attribute<&HtmlSelectElement::Value, &HtmlSelectElement::SetValue>("value"),
        Method<&HtmlSelectElement::Item>("item"),
        Method<NamedOption>("namedItem"),
        Method<input::ShowPicker>("showPicker"),
        Method<&HtmlSelectElement::Add>("add"),
        Method<&HtmlSelectElement::RemoveOption>("remove"),
        Special(AddOptionIndices<HtmlSelectElement>),
        ReflectBool("multiple"),
        ReflectBool("required"),
        ReflectUnsigned("size", "size", 0),
        WithGetter<html::AutofillValue>(Reflect("autocomplete")),
    }},
    {"HTMLOptionElement", "HTMLElement", kParentClass, {
        WithGetter<OptionLabel>(Reflect("label")),
        WithGetter<&HtmlOptionElement::Value>(Reflect("value")),
        Attribute<&HtmlOptionElement::Text, SetControlText>("text"),
        Attribute<&HtmlOptionElement::Selected, &HtmlOptionElement::SetSelected>("selected"),
        Readonly<&HtmlOptionElement::Index>("index"),
        Readonly<&HtmlOptionElement::Form>("form"),
        ReflectBool("disabled"),
        ReflectBool("defaultSelected", "selected"),
    }},
    {"Option", "HTMLOptionElement", kParentClass, {Constructor<NewOption>()}, InterfaceKind::kFactory},
    {"HTMLOptGroupElement", "HTMLElement", kParentClass, {Reflect("label"), ReflectBool("disabled")}},
    {"HTMLDataListElement", "HTMLElement", kParentClass, {Readonly<html::OptionsOfDataList>("options")}},
    {"HTMLFieldSetElement", "HTMLElement", kParentClass, {
        Readonly<&dom::Element::LocalName>("type"),
        Readonly<html::ElementsOfFieldSet>("elements"),
        Readonly<&FormControl::Form>("form"),
        Reflect("name"),
        ReflectBool("disabled"),
        Special(AddControlValidation),
    }},
    {"HTMLLegendElement", "HTMLElement", kParentClass, {Readonly<FormOfLegend>("form"), Reflect("align")}},
    {"HTMLOutputElement", "HTMLElement", kParentClass, {
        Readonly<&FormControl::Form>("form"),
        Readonly<&dom::Element::LocalName>("type"),
        Readonly<html::LabelsOf>("labels"),
        Attribute<&dom::Node::DescendantText, &html::HtmlOutputElement::SetValue>("value"),
        Attribute<&html::HtmlOutputElement::DefaultValue, &html::HtmlOutputElement::SetDefaultValue>("defaultValue"),
        ReflectTokens("htmlFor", "for"),
        Special(AddControlValidation),
        Reflect("name"),
    }},
    {"HTMLProgressElement", "HTMLElement", kParentClass, {
        GaugeNumber<&html::Gauge::value, "value"_name>("value"),
        GaugeNumber<&html::Gauge::max, "max"_name>("max"),
        Readonly<html::ProgressPosition>("position"),
        Readonly<html::LabelsOf>("labels"),
    }},
    {"HTMLMeterElement", "HTMLElement", kParentClass, {
        GaugeNumber<&html::Gauge::value, "value"_name>("value"),
        GaugeNumber<&html::Gauge::min, "min"_name>("min"),
        GaugeNumber<&html::Gauge::max, "max"_name>("max"),
        GaugeNumber<&html::Gauge::low, "low"_name>("low"),
        GaugeNumber<&html::Gauge::high, "high"_name>("high"),
        GaugeNumber<&html::Gauge::optimum, "optimum"_name>("optimum"),
        Readonly<html::LabelsOf>("labels"),
    }},
    {"HTMLFormControlsCollection", "HTMLCollection", kClass<FormControlsCollection>, {
        Method<&FormControlsCollection::NamedControls>("namedItem"),
        IndexedGetter<&dom::HtmlCollection::Length, &dom::HtmlCollection::Item>(),
        NamedGetter<&FormControlsCollection::NamedControls, &dom::HtmlCollection::SupportedNames>(),
    }},
    {"RadioNodeList", "NodeList", kClass<html::RadioNodeList>, {
        Attribute<&html::RadioNodeList::Value, &html::RadioNodeList::SetValue>("value"),
        IndexedGetter<&dom::NodeList::Length, &dom::NodeList::Item>(),
    }},
    {"HTMLOptionsCollection", "HTMLCollection", kClass<OptionsCollection>, {
        Attribute<&dom::HtmlCollection::Length, &OptionsCollection::SetLength>("length"),
        Attribute<&OptionsCollection::SelectedIndex, &OptionsCollection::SetSelectedIndex>("selectedIndex"),
        Method<&OptionsCollection::Add>("add"),
        Method<&OptionsCollection::Remove>("remove"),
        Special(AddOptionIndices<OptionsCollection>),
        NamedGetter<&dom::HtmlCollection::NamedItem, &dom::HtmlCollection::SupportedNames>(),
    }},
};
// clang-format on

}  // namespace

InterfaceTable HtmlFormInterfaces() { return kHtmlFormInterfaces; }

}  // namespace bulkhead::bindings
