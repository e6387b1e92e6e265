#include <unistd.h>

#include "browser_process/browser_main.h"

int main(int argc, char** argv) {
  // Under --single-process the children's threads may still be running, so no static destructor may.
  _exit(bulkhead::browser::BrowserMain({argv + 1, argv + argc}));
}
