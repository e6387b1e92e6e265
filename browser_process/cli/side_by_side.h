#pragma once

#include <string>
#include <vector>

namespace bulkhead::browser {

struct OutputColumn {
  std::string title;
  std::vector<std::string> lines;
};

// A table with a star beside each line on which the columns differ, and a sentence on where they part. Spaces do not
// count, since consoles lay objects out differently.
std::string FormatSideBySide(const std::vector<OutputColumn>& columns);

}  // namespace bulkhead::browser
