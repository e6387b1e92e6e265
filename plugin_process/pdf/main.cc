#include "plugin_process/pdf/pdf_viewer.h"

int main(int argc, char** argv) {
  using namespace bulkhead::plugin;
  RunPlugin(argc, argv, {.open = PdfViewer::Open, .readable_paths = PdfDocument::SetUpLibrary()});
}
