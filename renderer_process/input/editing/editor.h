#pragma once

#include <optional>
#include <set>
#include <string>

#include "renderer_process/input/editing/edit_command.h"
#include "renderer_process/input/editing/undo_history.h"
#include "renderer_process/layout/layout_unit.h"

namespace bulkhead::input {

// Carries out commands at one document's selection, with their events. Any listener may change the document, so each
// step looks afresh. https://w3c.github.io/input-events/
class Editor final : public GcObject {
 public:
  static Editor& Of(dom::Document& document);

  explicit Editor(dom::Document& document) : document_(&document) {}
  void Trace(Visitor* visitor) const override;

  // Returns false if the command means nothing where the selection is.
  bool Execute(const EditCommand& command);
  bool CanExecute(const EditCommand& command);
  // Whether what is typed next would be in that inline element, or that list.
  bool IsFormatted(const EditCommand& command);

  // clipboard_commands.cc
  // What is pasted or dropped.
  bool InsertTransfer(web::DataTransfer& transfer, std::string_view input_type, bool is_plain);

  // composition.cc: https://w3c.github.io/uievents/#events-compositionevents
  bool IsComposing() const { return composition_.has_value(); }
  void SetComposition(const DomString& text, uint32_t selection_start, uint32_t selection_end);
  // Keeps the text as it is.
  void EndComposition();

  // The paragraph that Enter makes where it cannot copy one.
  Atom paragraph_name = "div"_name;
  // Where moving up or down has put the caret, and how far across it wants to be.
  struct Column {
    dom::BoundaryPoint caret;
    layout::LayoutUnit x;
  } column;

 private:
  struct Composition {
    Member<dom::Element> target;
    dom::BoundaryPoint start;
    DomString text;
  };

  bool MoveSelection(const EditCommand& command);
  bool Travel(const EditCommand& command);
  void Change(const EditCommand& command);
  bool FireInputEvent(dom::Element& target, KnownName type, const EditCommand& command,
                      const TextSelection* replaced = nullptr);
  bool UseClipboard(const EditCommand& command);
  void FireComposition(dom::Element& target, KnownName type, const DomString& data);

  Member<dom::Document> document_;
  UndoHistory history_;
  // Where the last edit left the caret. While it stays, typing goes on in the same step, and in the toggled styles.
  dom::BoundaryPoint resting_caret_;
  bool is_typing_ = false;
  std::set<std::string> toggled_tags_;
  std::optional<Composition> composition_;
};

}  // namespace bulkhead::input
