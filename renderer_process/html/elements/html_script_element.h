#pragma once

#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/scripts/script_loader.h"

namespace bulkhead::html {

// HTML's <script> and SVG's, which differ only in their base class. It passes what happens to it on to its loader.
// https://html.spec.whatwg.org/#the-script-element
template <typename Base>
class ScriptElement final : public Base {
 public:
  ScriptElement(dom::Document& document, dom::Namespace name_space) : Base(document, "script"_name, name_space) {
    this->WantTreeSteps();
  }

  void Trace(Visitor* visitor) const override {
    Base::Trace(visitor);
    visitor->Trace(loader_);
  }
  void BeginParsing(bool in_fragment) override { Loader().MarkParserInserted(in_fragment); }

  ScriptLoader& Loader() {
    if (!loader_) loader_ = Make<ScriptLoader>(*this);
    return *loader_;
  }
  bool Async() { return Loader().ForcesAsync() || this->Has("async"_name); }
  void SetAsync(bool async) {
    Loader().ClearForceAsync();
    this->SetBooleanAttribute("async"_name, async);
  }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override {
    Base::AttributeChanged(name, old_value, value);
    if (name == "async"_name && value) Loader().ClearForceAsync();
    if (name == "src"_name && value && this->IsConnected()) Loader().DidGainContent();
  }
  void DidConnect() override { Loader().DidGainContent(); }
  void ChildrenChanged(dom::ChildChange change) override {
    if (change == dom::ChildChange::kInserted && this->IsConnected()) Loader().DidGainContent();
  }
  void CopyStateTo(dom::Element& copy) const override {
    if (loader_) loader_->CopyStateTo(static_cast<ScriptElement&>(copy).Loader());
  }

  Member<ScriptLoader> loader_;
};

using HtmlScriptElement = ScriptElement<HtmlElement>;
using SvgScriptElement = ScriptElement<MarkupElement>;

inline ScriptLoader& ScriptLoaderOf(dom::Element& script) {
  return script.IsHtml() ? static_cast<HtmlScriptElement&>(script).Loader()
                         : static_cast<SvgScriptElement&>(script).Loader();
}

}  // namespace bulkhead::html
