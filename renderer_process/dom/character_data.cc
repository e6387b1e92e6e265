#include "renderer_process/dom/character_data.h"

#include <algorithm>

#include "renderer_process/dom/document.h"
#include "renderer_process/dom/mutation_observer.h"
#include "renderer_process/dom/ranges/tree_follower.h"
#include "renderer_process/dom/tree_mutation.h"

namespace bulkhead::dom {
namespace {

std::unexpected<DomError> OffsetPastEnd() {
  return Fail(DomError::kIndexSize, "The offset is past the end of the text.");
}

}  // namespace

void CharacterData::SetData(DomString data) { Store(std::move(data), 0, Length()); }

// `data` is the old data, but for `removed` units at `offset` and what takes their place.
void CharacterData::Store(DomString data, uint32_t offset, uint32_t removed) {
  if (NodeDocument().MayHaveMutationObservers()) MutationObserver::QueueCharacterData(*this, data_);
  const auto added = static_cast<uint32_t>(data.size() + removed - Length());
  data_ = std::move(data);
  TellFollowers<&TreeFollower::TextWasReplaced>(NodeDocument(), *this, offset, removed, added);
  TreeMutation::DidChangeText(*this);
}

DomResult<DomString> CharacterData::SubstringData(uint32_t offset, uint32_t count) const {
  if (offset > Length()) return OffsetPastEnd();
  return DomString(data_.View().Substring(offset, count));
}

// No range has to move for this.
void CharacterData::AppendData(DomStringView data) {
  if (NodeDocument().MayHaveMutationObservers()) MutationObserver::QueueCharacterData(*this, data_);
  data_.Append(data);
  TreeMutation::DidChangeText(*this);
}

// https://dom.spec.whatwg.org/#concept-cd-replace
DomResult<void> CharacterData::ReplaceData(uint32_t offset, uint32_t count, DomStringView data) {
  if (offset > Length()) return OffsetPastEnd();
  const DomStringView old_data = data_;
  Store(Concatenate(Concatenate(old_data.Substring(0, offset), data), old_data.Substring(size_t{offset} + count)),
        offset, std::min(count, Length() - offset));
  return {};
}

void CharacterData::SetNodeValue(const Nullable<DomString>& value) { SetData(value.value_or(DomString())); }

DomString Text::NodeName() const { return Atom("#text"_name).String(); }

Node& Text::CloneSelf(Document& document) const { return document.CreateTextNode(Data()); }

// https://dom.spec.whatwg.org/#concept-text-split
DomResult<Text*> Text::SplitText(uint32_t offset) {
  return SubstringData(offset, Length()).transform([&](DomString rest) {
    Text& second = Is<CdataSection>(this) ? *Make<CdataSection>(NodeDocument(), std::move(rest))
                                          : NodeDocument().CreateTextNode(std::move(rest));
    if (Parent()) TreeMutation::Insert(second, *Parent(), NextSibling());
    if (NextSibling() == &second) TellFollowers<&TreeFollower::TextWasSplit>(NodeDocument(), *this, offset);
    std::ignore = DeleteData(offset, Length());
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
