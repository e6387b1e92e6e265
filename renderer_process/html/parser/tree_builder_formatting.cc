// Recovery from formatting elements that are misnested or left open, as in <b><p>bold</b>plain</p>.
#include "renderer_process/html/parser/tree_builder.h"

namespace bulkhead::html {
namespace {

dom::Element& CopyFormattingElement(const FormattingList::Entry& entry) {
  return static_cast<dom::Element&>(entry.Model().CloneSelf(entry.element->NodeDocument()));
}

}  // namespace

void TreeBuilder::InsertFormattingElement(Token& token) {
  ReconstructFormatting();
  dom::Element& element = InsertElement(token);
  formatting_.Push(element, stack_.size() - 1);
}

// https://html.spec.whatwg.org/#reconstruct-the-active-formatting-elements
void TreeBuilder::ReconstructFormatting() {
  const auto is_open_or_marker = [this](FormattingList::Entry& entry) {
    if (!entry.element) return true;
    if (entry.stack_hint < stack_.size() && stack_[entry.stack_hint].element == entry.element) return true;
    entry.stack_hint = stack_.IndexOf(*entry.element).value_or(0);
    return entry.stack_hint != 0;
  };
  size_t first = formatting_.size();
  while (first > 0 && !is_open_or_marker(formatting_[first - 1])) --first;

  for (size_t index = first; index < formatting_.size(); ++index) {
    const dom::Element& closed = formatting_[index].Model();
    Token token = {.type = TokenType::kStartTag, .name = closed.LocalName()};
    token.attributes.assign(closed.Attributes().begin(), closed.Attributes().end());
    formatting_[index] = {&InsertElement(token), stack_.size() - 1, formatting_[index].original};
  }
}

// https://html.spec.whatwg.org/#adoption-agency-algorithm
void TreeBuilder::RunAdoptionAgency(const Token& token) {
  // 2. An element that Noah's Ark has thrown out of the list is simply closed.
  const dom::Element& current = *stack_.Current().element;
  if (current.IsHtml(token.name) && !formatting_.IndexOf(current)) return stack_.Pop();

  for (int round = 0; round < 8; ++round) {
    // 4.3-4.6. Find the formatting element, which must be open and in scope.
    const std::optional<size_t> entry = formatting_.IndexOfLast(token.name);
    if (!entry) return EndOtherElement(token);
    const std::optional<size_t> open_index = stack_.IndexOf(*formatting_[*entry].element);
    if (!open_index) return formatting_.Erase(*entry);
    if (!stack_.IsInScope(*open_index)) return;

    // 4.7-4.8. With no block open inside it, it closes like any element.
    size_t furthest_index = *open_index + 1;
    while (furthest_index < stack_.size() && !stack_[furthest_index].Has(kSpecial)) ++furthest_index;
    if (furthest_index == stack_.size()) {
      stack_.PopToSize(*open_index);
      return formatting_.Erase(*entry);
    }
    AdoptFurthestBlock(*entry, *open_index, furthest_index);
  }
}

// Moves the block out of the formatting element, and a copy of that element into the block.
void TreeBuilder::AdoptFurthestBlock(size_t entry, size_t open_index, size_t furthest_index) {
  FlushText();
  const FormattingList::Entry old_entry = formatting_[entry];
  dom::Element& formatting_element = *old_entry.element;
  dom::Element& furthest_block = *stack_[furthest_index].element;

  // 4.13. Wrap the block in copies of the formatting elements between the two, at most three.
  const dom::Element* bookmark = &formatting_element;  // The new entry goes after this one.
  dom::Element* last_node = &furthest_block;
  for (size_t index = furthest_index - 1, steps = 1; index > open_index; --index, ++steps) {
    const std::optional<size_t> node_entry = formatting_.IndexOf(*stack_[index].element);
    if (!node_entry || steps > 3) {
      if (node_entry) formatting_.Erase(*node_entry);
      stack_.Erase(index);
      --furthest_index;
      continue;
    }
    dom::Element& copy = CopyFormattingElement(formatting_[*node_entry]);
    formatting_[*node_entry].element = &copy;
    stack_.Replace(index, copy);
    if (last_node == &furthest_block) bookmark = &copy;
    Attach(*last_node, {&copy});
    last_node = &copy;
  }

  // 4.14-4.17.
  Attach(*last_node, AppropriatePlace(open_index - 1));
  dom::Element& copy = CopyFormattingElement(old_entry);
  while (dom::Node* child = furthest_block.FirstChild()) Attach(*child, {&copy});
  Attach(copy, {&furthest_block});

  // 4.18-4.19. The copy takes over in both lists.
  formatting_.Insert(*formatting_.IndexOf(*bookmark) + 1, {.element = &copy, .original = old_entry.original});
  formatting_.Erase(*formatting_.IndexOf(formatting_element));
  stack_.Insert(furthest_index + 1, OpenElement(copy));
  stack_.Erase(open_index);
}

}  // namespace bulkhead::html
