#pragma once

namespace bulkhead {

// Where a font's family is asked for, this comes before a name that stands for one face: its full or PostScript name.
inline constexpr char kFullFontNameMark = '\t';

}  // namespace bulkhead
