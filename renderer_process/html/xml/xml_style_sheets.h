#pragma once

#include "renderer_process/dom/document.h"

namespace bulkhead::html {

// From now on, each <?xml-stylesheet href="..."?> among the document's children links a CSS sheet.
// https://drafts.csswg.org/cssom/#prolog
void FollowXmlStyleSheets(dom::Document& document);

// A value in such an instruction's data. Absent if the data does not read as attributes.
Nullable<DomString> PseudoAttribute(const dom::ProcessingInstruction& instruction, const Atom& name);

}  // namespace bulkhead::html
