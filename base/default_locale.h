#pragma once

namespace bulkhead {

// Makes American English ICU's default, and so that of Intl, whatever LANG says. A page is told that this is its
// language, and gives the same results on every machine.
void UseOneLocaleEverywhere();

}  // namespace bulkhead
