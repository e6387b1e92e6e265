#include "renderer_process/dom/character_data.h"

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/mutation_observer.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

std::unexpected<DomError> OffsetPastEnd() {
  return Fail(DomError::kIndexSize, "The offset is past the end of the text.");
}

}  // namespace

void CharacterData::SetData(DomString data) {
  if (NodeDocument().MayHaveMutationObservers()) MutationObserver::QueueCharacterData(*this, data_);
  data_ = std::move(data);
  TreeMutation::DidChangeText(*this);
}

DomResult<DomString> CharacterData::SubstringData(uint32_t offset, uint32_t count) const {
  if (offset > Length()) return OffsetPastEnd();
  return DomString(data_.View().Substring(offset, count));
}

void CharacterData::AppendData(DomStringView data) { SetData(Concatenate(data_, data)); }

// https://dom.spec.whatwg.org/#concept-cd-replace
DomResult<void> CharacterData::ReplaceData(uint32_t offset, uint32_t count, DomStringView data) {
  if (offset > Length()) return OffsetPastEnd();
  const DomStringView old_data = data_;
  SetData(Concatenate(Concatenate(old_data.Substring(0, offset), data), old_data.Substring(size_t{offset} + count)));
  return {};
}

void CharacterData::SetNodeValue(const Nullable<DomString>& value) { SetData(value.value_or(DomString())); }

DomString Text::NodeName() const { return Atom("#text"_name).String(); }

Node& Text::CloneSelf(Document& document) const { return document.CreateTextNode(Data()); }

// https://dom.spec.whatwg.org/#concept-text-split
DomResult<Text*> Text::SplitText(uint32_t offset) {
  return SubstringData(offset, Length()).transform([&](DomString rest) {
    Text& second = NodeDocument().CreateTextNode(std::move(rest));
    if (Parent()) TreeMutation::Insert(second, *Parent(), NextSibling());
    SetData(DomString(Data().View().Substring(0, offset)));
    return &second;
  });
}

DomString Text::WholeText() const {
  const Text* text = this;
  while (Is<Text>(text->PreviousSibling())) text = As<Text>(text->PreviousSibling());
  DomStringBuilder whole;
  for (; text; text = As<Text>(text->NextSibling())) whole.Append(text->Data());
  return whole.Build();
}

DomString Comment::NodeName() const { return Atom("#comment"_name).String(); }

Node& Comment::CloneSelf(Document& document) const { return document.CreateComment(Data()); }

Node& ProcessingInstruction::CloneSelf(Document& document) const {
  return *Make<ProcessingInstruction>(document, target_, Data());
}

}  // namespace bulkhead::dom
