#pragma once

#include "renderer_process/input/editing/edit_command.h"

namespace bulkhead::input {

// Deletes what is selected in an editing host, and puts in what the command has, if anything. Returns the caret.
// The markup that comes of it is Chromium's, in the common cases.
TextSelection ReplaceContent(const TextSelection& selection, const EditCommand& command, const Atom& paragraph_name);

}  // namespace bulkhead::input
