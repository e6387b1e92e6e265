#include "base/default_locale.h"

#include <unicode/uloc.h>

namespace bulkhead {

void UseOneLocaleEverywhere() {
  UErrorCode status = U_ZERO_ERROR;
  uloc_setDefault(ULOC_US, &status);
}

}  // namespace bulkhead
