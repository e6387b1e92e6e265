// XPath and XMLSerializer.

#include <v8-function.h>

#include "renderer_process/bindings/interfaces/interfaces.h"
#include "renderer_process/bindings/members.h"
#include "renderer_process/bindings/template_builder.h"
#include "renderer_process/dom/xpath/xpath_result.h"
#include "renderer_process/html/xml/xml_serializer.h"

namespace bulkhead::bindings {
namespace {

using dom::XPathExpression;
using dom::XPathResult;

// It has no state of its own, and a document has the same members.
class XPathEvaluator final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "XPathEvaluator"; }
};

// `resolver` is a function, or an object with lookupNamespaceURI(), such as a node. If it throws, it knows no prefix.
Atom ResolvePrefix(Value resolver, const Atom& prefix) {
  CallSite site(v8::Isolate::GetCurrent());
  const v8::TryCatch try_catch(site.Isolate());
  Value function = resolver;
  Value value = ToV8(site, prefix);
  Nullable<Atom> uri;
  if (!resolver->IsObject()) return {};
  if (!resolver->IsFunction() && !resolver.As<v8::Object>()
                                      ->Get(site.Context(), IsolateData::Current().Name("lookupNamespaceURI"))
                                      .ToLocal(&function))
    return {};
  if (!function->IsFunction() ||
      !function.As<v8::Function>()->Call(site.Context(), resolver, 1, &value).ToLocal(&value))
    return {};
  return FromV8(site, value, uri) ? uri.value_or(Atom()) : Atom();
}

DomResult<XPathExpression*> CreateExpression(ScriptObject&, DomString text, std::optional<Value> resolver) {
  return dom::xpath::Parse(text.ToUtf16(),
                           [&](const Atom& prefix) { return resolver ? ResolvePrefix(*resolver, prefix) : Atom(); })
      .transform([](dom::xpath::Expression&& expression) { return Make<XPathExpression>(std::move(expression)); });
}

DomResult<XPathResult*> EvaluateXPath(ScriptObject& evaluator, DomString text, dom::Node& context,
                                      std::optional<Value> resolver, std::optional<uint16_t> type) {
  return CreateExpression(evaluator, std::move(text), resolver).and_then([&](XPathExpression* expression) {
    return expression->Evaluate(context, type);
  });
}

dom::Node& CreateNsResolver(ScriptObject&, dom::Node& node) { return node; }

constexpr MemberSpec kXPathEvaluatorMembers[] = {
    Method<CreateExpression>("createExpression"),
    Method<CreateNsResolver>("createNSResolver"),
    Method<EvaluateXPath>("evaluate"),
};

// clang-format off
constexpr Interface kXmlInterfaces[] = {
    {"XPathEvaluator", kNoParent, kClass<XPathEvaluator>, {Constructor<New<XPathEvaluator>>(), Includes(kXPathEvaluatorMembers)}},
    {"XPathExpression", kNoParent, kClass<XPathExpression>, {Method<&XPathExpression::Evaluate>("evaluate")}},
    {"XPathResult", kNoParent, kClass<XPathResult>, {
        Constant("ANY_TYPE", XPathResult::kAny),
        Constant("NUMBER_TYPE", XPathResult::kNumber),
        Constant("STRING_TYPE", XPathResult::kString),
        Constant("BOOLEAN_TYPE", XPathResult::kBoolean),
        Constant("UNORDERED_NODE_ITERATOR_TYPE", XPathResult::kUnorderedIterator),
        Constant("ORDERED_NODE_ITERATOR_TYPE", XPathResult::kOrderedIterator),
        Constant("UNORDERED_NODE_SNAPSHOT_TYPE", XPathResult::kUnorderedSnapshot),
        Constant("ORDERED_NODE_SNAPSHOT_TYPE", XPathResult::kOrderedSnapshot),
        Constant("ANY_UNORDERED_NODE_TYPE", XPathResult::kAnyNode),
        Constant("FIRST_ORDERED_NODE_TYPE", XPathResult::kFirstNode),
        Readonly<&XPathResult::ResultType>("resultType"),
        Readonly<&XPathResult::NumberValue>("numberValue"),
        Readonly<&XPathResult::StringValue>("stringValue"),
        Readonly<&XPathResult::BooleanValue>("booleanValue"),
        Readonly<&XPathResult::SingleNodeValue>("singleNodeValue"),
        Readonly<&XPathResult::IsInvalidIterator>("invalidIteratorState"),
        Readonly<&XPathResult::SnapshotLength>("snapshotLength"),
        Method<&XPathResult::IterateNext>("iterateNext"),
        Method<&XPathResult::SnapshotItem>("snapshotItem"),
    }},
    {"XMLSerializer", kNoParent, kClass<html::XmlSerializer>, {
        Constructor<New<html::XmlSerializer>>(),
        Method<&html::XmlSerializer::SerializeToString>("serializeToString"),
    }},
};
// clang-format on

}  // namespace

InterfaceTable XmlInterfaces() { return kXmlInterfaces; }

void AddXPathEvaluator(TemplateBuilder& builder) { builder.Add(Includes(kXPathEvaluatorMembers)); }

}  // namespace bulkhead::bindings
