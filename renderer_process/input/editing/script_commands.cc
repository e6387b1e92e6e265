#include "renderer_process/input/editing/script_commands.h"

#include <map>

#include "base/ascii.h"
#include "renderer_process/html/editing_host.h"
#include "renderer_process/html/microsyntax.h"
#include "renderer_process/input/editing/editor.h"
#include "renderer_process/input/editing/visible_text.h"

namespace bulkhead::input {
namespace {

std::optional<EditCommand> CommandOfScript(const std::string& name, const DomString& value = {}) {
  std::optional<EditCommand> command = EditCommand::Named(name, value);
  if (!command || command->kind == EditCommand::kPaste) return std::nullopt;
  command->is_by_script = true;
  return command;
}

bool NamesParagraphSeparator(const std::string& name) { return ToAsciiLower(name) == "defaultparagraphseparator"; }

}  // namespace

bool ExecCommand(dom::Document& document, const std::string& name, std::optional<bool>,
                 const std::optional<DomString>& value) {
  DomString tag = ToAsciiLower(value.value_or(DomString()));
  if (tag.size() > 2 && tag[0] == '<') tag = DomString(tag.View().Substring(1, tag.size() - 2));
  if (NamesParagraphSeparator(name)) {
    if (tag == "p" || tag == "div") Editor::Of(document).paragraph_name = Atom(tag);
    return true;
  }
  std::optional<EditCommand> command = CommandOfScript(name, value.value_or(DomString()));
  if (command && command->kind == EditCommand::kFormatBlock) {
    if (!html::HasKeyword("address blockquote div h1 h2 h3 h4 h5 h6 p pre", tag)) return false;
    command->text = tag;
  }
  return command && Editor::Of(document).Execute(*command);
}

bool QueryCommandSupported(dom::Document&, const std::string& name) {
  return CommandOfScript(name) || NamesParagraphSeparator(name);
}

bool QueryCommandEnabled(dom::Document& document, const std::string& name) {
  const std::optional<EditCommand> command = CommandOfScript(name);
  return command ? Editor::Of(document).CanExecute(*command) : NamesParagraphSeparator(name);
}

bool QueryCommandState(dom::Document& document, const std::string& name) {
  const std::optional<EditCommand> command = CommandOfScript(name);
  return command && Editor::Of(document).IsFormatted(*command);
}

DomString QueryCommandValue(dom::Document& document, const std::string& name) {
  if (NamesParagraphSeparator(name)) return Editor::Of(document).paragraph_name.String();
  const std::optional<EditCommand> command = CommandOfScript(name);
  const std::optional<TextSelection> selection = TextSelection::Of(document);
  if (!command || !selection || !selection->IsRich()) return {};
  if (command->kind == EditCommand::kToggleInline || command->kind == EditCommand::kToggleList)
    return QueryCommandState(document, name) ? DomString("true") : DomString("false");
  const dom::Node& paragraph = ParagraphOf(*selection->Start().node);
  if (command->kind != EditCommand::kFormatBlock || &paragraph == selection->scope) return {};
  return static_cast<const dom::Element&>(paragraph).LocalName().String();
}

void ModifySelection(dom::Selection& selection, const std::optional<std::string>& alter,
                     const std::optional<std::string>& direction, const std::optional<std::string>& granularity) {
  const std::map<std::string, Granularity> steps = {{"character", Granularity::kCharacter},
                                                    {"word", Granularity::kWord},
                                                    {"line", Granularity::kLine},
                                                    {"lineboundary", Granularity::kLineBoundary},
                                                    {"paragraphboundary", Granularity::kParagraphBoundary},
                                                    {"documentboundary", Granularity::kAll}};
  const std::string how = ToAsciiLower(alter.value_or(""));
  const std::string way = ToAsciiLower(direction.value_or(""));
  const auto step = steps.find(ToAsciiLower(granularity.value_or("")));
  const bool is_visual = way == "left" || way == "right";
  if ((how != "move" && how != "extend") || (!is_visual && way != "forward" && way != "backward") ||
      step == steps.end())
    return;
  Editor::Of(selection.GetDocument())
      .Execute({.kind = EditCommand::kMove,
                .granularity = step->second,
                .forwards = way == "forward" || way == "right",
                .extends = how == "extend",
                .is_visual = is_visual,
                .is_by_script = true});
}

DomString SelectionText(dom::Selection& selection) {
  const dom::Range* range = selection.GetRange();
  if (!range) return {};
  if (!range->IsCollapsed())
    return TextSelection{&range->StartContainer().Root(), range->Start(), range->End()}.PlainText();
  const std::optional<TextSelection> in_control = TextSelection::Of(selection.GetDocument());
  return in_control ? in_control->PlainText() : DomString();
}

void FocusSelectedHost(dom::Selection& selection) {
  html::HtmlElement* host =
      selection.GetRange() ? html::EditingHostOf(&selection.GetRange()->CommonAncestor()) : nullptr;
  if (host && !host->Contains(selection.GetDocument().FocusedElement())) host->Focus();
}

}  // namespace bulkhead::input
