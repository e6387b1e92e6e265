// The insertion modes for tables. https://html.spec.whatwg.org/#parsing-main-intable
#include "renderer_process/html/forms/html_form_element.h"
#include "renderer_process/html/parser/tree_builder.h"

namespace bulkhead::html {
namespace {

// A table's parts from the outside in. A start tag closes the open parts of its own level and deeper.
enum class TableLevel : uint8_t { kNone, kSection, kRow, kCell };

TableLevel LevelOfStartTag(const Token& token) {
  if (token.type != TokenType::kStartTag) return TableLevel::kNone;
  switch (token.name.Known()) {
    case "caption"_name:
    case "col"_name:
    case "colgroup"_name:
    case "tbody"_name:
    case "tfoot"_name:
    case "thead"_name: return TableLevel::kSection;
    case "tr"_name: return TableLevel::kRow;
    case "td"_name:
    case "th"_name: return TableLevel::kCell;
    default: return TableLevel::kNone;
  }
}

bool IsRowGroup(KnownName tag) { return tag == "tbody"_name || tag == "tfoot"_name || tag == "thead"_name; }

bool EndsRowGroup(const Token& token) { return token.type == TokenType::kEndTag && IsRowGroup(token.name.Known()); }

// The end tags that are ignored in a table, unless the mode has a use for them.
bool IsStrayEndTagInTable(const Token& token) {
  if (token.type != TokenType::kEndTag) return false;
  switch (token.name.Known()) {
    case "body"_name:
    case "caption"_name:
    case "col"_name:
    case "colgroup"_name:
    case "html"_name:
    case "td"_name:
    case "th"_name:
    case "tr"_name: return true;
    default: return EndsRowGroup(token);
  }
}

}  // namespace

void TreeBuilder::InTable(Token& token) {
  switch (token.type) {
    case TokenType::kCharacters:
      if (!stack_.Current().Has(kFostersContent) && stack_.Current().tag != "template"_name) break;
      original_mode_ = mode_;
      return Reprocess(&TreeBuilder::InTableText);
    case TokenType::kStartTag:
      if (StartTagInTable(token)) return;
      break;
    case TokenType::kEndTag:
      if (IsStrayEndTagInTable(token)) return;
      if (!token.IsEndTag("table"_name)) break;
      if (CloseIfInScope("table"_name, Scope::kTable)) ResetInsertionMode();
      return;
    default: return InBody(token);
  }
  FosterParent(token);
}

// False if the element has no place in a table.
bool TreeBuilder::StartTagInTable(Token& token) {
  const KnownName tag = token.name.Known();
  if (const TableLevel level = LevelOfStartTag(token); level != TableLevel::kNone) {
    stack_.ClearBackTo({"table"_name});
    if (level != TableLevel::kSection || tag == "col"_name) {
      InsertImpliedElement(tag == "col"_name ? "colgroup"_name : "tbody"_name);
      reprocess_ = true;
    } else {
      if (tag == "caption"_name) formatting_.PushMarker();
      InsertElement(token);
    }
    ResetInsertionMode();
    return true;
  }

  switch (tag) {
    case "table"_name:
      reprocess_ = CloseIfInScope(tag, Scope::kTable);
      if (reprocess_) ResetInsertionMode();
      return true;
    case "style"_name:
    case "script"_name:
    case "template"_name: return ProcessHeadContent(token);
    case "form"_name:
      if (!form_ && !stack_.Contains("template"_name)) form_ = dom::As<HtmlFormElement>(&InsertVoidElement(token));
      return true;
    default:
      if (!IsHiddenInput(token)) return false;
      InsertVoidElement(token);
      return true;
  }
}

void TreeBuilder::FosterParent(Token& token) {
  foster_parenting_ = true;
  InBody(token);
  foster_parenting_ = false;
}

// Text between cells stays there only if all of it is whitespace.
void TreeBuilder::InTableText(Token& token) {
  if (token.type == TokenType::kCharacters) {
    if (!IsNull(token)) table_text_ += token.text;
    return;
  }
  if (IsAllWhitespace(table_text_)) {
    InsertText(table_text_);
  } else {
    Token characters = {.type = TokenType::kCharacters, .text = table_text_};
    FosterParent(characters);
  }
  table_text_.clear();
  Reprocess(original_mode_);
}

bool TreeBuilder::CloseTablePart(KnownName tag, Mode next) {
  if (!CloseIfInScope(tag, Scope::kTable)) return false;
  if (tag == "caption"_name || tag == "td"_name || tag == "th"_name) formatting_.ClearToLastMarker();
  mode_ = next;
  return true;
}

void TreeBuilder::InCaption(Token& token) {
  if (token.IsEndTag("caption"_name)) {
    CloseTablePart("caption"_name, &TreeBuilder::InTable);
  } else if (LevelOfStartTag(token) != TableLevel::kNone || token.IsEndTag("table"_name)) {
    reprocess_ = CloseTablePart("caption"_name, &TreeBuilder::InTable);
  } else if (!IsStrayEndTagInTable(token)) {
    InBody(token);
  }
}

void TreeBuilder::InColumnGroup(Token& token) {
  if (token.type == TokenType::kComment || token.type == TokenType::kDoctype || token.type == TokenType::kEndOfFile ||
      token.IsStartTag("html"_name) || token.IsEndTag("template"_name)) {
    return InBody(token);
  }
  if (token.IsStartTag("template"_name)) return InHead(token);
  if (token.IsEndTag("col"_name)) return;
  if (token.IsStartTag("col"_name)) {
    InsertVoidElement(token);
    return;
  }
  if (token.type == TokenType::kCharacters) {
    InsertText(TakeLeadingWhitespace(token));
    if (token.text.empty()) return;
  }
  if (stack_.Current().tag == "colgroup"_name) {
    stack_.Pop();
    mode_ = &TreeBuilder::InTable;
    reprocess_ = !token.IsEndTag("colgroup"_name);
  } else if (token.type == TokenType::kCharacters) {
    // Only the first character of the run is ignored.
    token.text.remove_prefix(1);
    reprocess_ = true;
  }
}

void TreeBuilder::InTableBody(Token& token) {
  const TableLevel level = LevelOfStartTag(token);
  if (level == TableLevel::kRow || level == TableLevel::kCell) {
    stack_.ClearBackTo({"tbody"_name, "tfoot"_name, "thead"_name});
    level == TableLevel::kRow ? InsertElement(token) : InsertImpliedElement("tr"_name);
    mode_ = &TreeBuilder::InRow;
    reprocess_ = level == TableLevel::kCell;
  } else if (EndsRowGroup(token)) {
    CloseTablePart(token.name.Known(), &TreeBuilder::InTable);
  } else if (level == TableLevel::kSection || token.IsEndTag("table"_name)) {
    reprocess_ = CloseTablePart("tbody"_name, &TreeBuilder::InTable) ||
                 CloseTablePart("thead"_name, &TreeBuilder::InTable) ||
                 CloseTablePart("tfoot"_name, &TreeBuilder::InTable);
  } else {
    InTable(token);
  }
}

void TreeBuilder::InRow(Token& token) {
  const TableLevel level = LevelOfStartTag(token);
  if (level == TableLevel::kCell) {
    stack_.ClearBackTo({"tr"_name});
    InsertElement(token);
    formatting_.PushMarker();
    mode_ = &TreeBuilder::InCell;
  } else if (token.IsEndTag("tr"_name)) {
    CloseTablePart("tr"_name, &TreeBuilder::InTableBody);
  } else if (level != TableLevel::kNone || token.IsEndTag("table"_name) ||
             (EndsRowGroup(token) && stack_.HasInScope(token.name.Known(), Scope::kTable))) {
    reprocess_ = CloseTablePart("tr"_name, &TreeBuilder::InTableBody);
  } else {
    InTable(token);
  }
}

void TreeBuilder::InCell(Token& token) {
  const bool ends_outer_part = token.IsEndTag("table"_name) || token.IsEndTag("tr"_name) || EndsRowGroup(token);
  if (token.IsEndTag("td"_name) || token.IsEndTag("th"_name)) {
    CloseTablePart(token.name.Known(), &TreeBuilder::InRow);
  } else if (LevelOfStartTag(token) != TableLevel::kNone ||
             (ends_outer_part && stack_.HasInScope(token.name.Known(), Scope::kTable))) {
    reprocess_ = CloseTablePart("td"_name, &TreeBuilder::InRow) || CloseTablePart("th"_name, &TreeBuilder::InRow);
  } else if (!ends_outer_part && !IsStrayEndTagInTable(token)) {
    InBody(token);
  }
}

}  // namespace bulkhead::html
