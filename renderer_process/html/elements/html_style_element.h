#pragma once

#include "renderer_process/html/elements/html_element.h"
#include "renderer_process/html/elements/sheet_owner.h"

namespace bulkhead::html {

// HTML's <style> and SVG's, which differ only in their base class. https://html.spec.whatwg.org/#the-style-element
template <typename Base>
class StyleElement final : public Base {
 public:
  StyleElement(dom::Document& document, dom::Namespace name_space) : Base(document, "style"_name, name_space) {
    this->WantTreeSteps();
  }

  void Trace(Visitor* visitor) const override {
    Base::Trace(visitor);
    visitor->Trace(sheet_);
  }
  void BeginParsing(bool) override { being_parsed_ = true; }
  void FinishParsing() override {
    being_parsed_ = false;
    Update(/*parser_inserted=*/true);
  }

  bool Disabled() const { return disabled_; }
  void SetDisabled(bool disabled) {
    disabled_ = disabled && this->IsConnected();
    Update();
  }

 private:
  void AttributeChanged(const Atom& name, const DomString* old_value, const DomString* value) override {
    Base::AttributeChanged(name, old_value, value);
    if (name == "type"_name) Update();
    if (name == "media"_name && sheet_) sheet_->MediaChanged();
  }
  void InsertedIntoDocument() override { Update(); }
  void Moved() override {
    if (sheet_ && !sheet_->FollowMove()) Update();
  }
  void RemovedFromDocument() override { SetDisabled(false); }
  void ChildrenChanged(dom::ChildChange) override { SetDisabled(false); }

  // https://html.spec.whatwg.org/#update-a-style-block
  void Update(bool parser_inserted = false) {
    const DomString type = this->AttributeValue("type"_name);
    if (being_parsed_ || disabled_ || !this->IsConnected() ||
        !(type.empty() || EqualsIgnoringAsciiCase(type, "text/css"))) {
      if (sheet_) sheet_->Clear();
      return;
    }
    if (!sheet_) sheet_ = Make<SheetOwner>(*this);
    sheet_->SetFromChildText(parser_inserted);
  }

  bool being_parsed_ = false;
  bool disabled_ = false;
  Member<SheetOwner> sheet_;
};

using HtmlStyleElement = StyleElement<HtmlElement>;
using SvgStyleElement = StyleElement<MarkupElement>;

}  // namespace bulkhead::html
