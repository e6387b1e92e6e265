#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "renderer_process/platform/script_object.h"

namespace bulkhead::html {

// A File, which is a class of a higher layer, and what a form needs of it. The object keeps the bytes alive.
struct ChosenFile {
  Member<ScriptObject> object;
  std::string name;
  std::string type;
  std::string_view bytes;
};

// https://w3c.github.io/FileAPI/#filelist-section
class FileList final : public ScriptObject {
 public:
  std::string_view InterfaceName() const override { return "FileList"; }
  void Trace(Visitor* visitor) const override {
    ScriptObject::Trace(visitor);
    for (const ChosenFile& file : files) visitor->Trace(file.object);
  }

  uint32_t Length() const { return files.size(); }
  ScriptObject* Item(uint32_t index) const { return index < Length() ? files[index].object.Get() : nullptr; }

  std::vector<ChosenFile> files;
};

}  // namespace bulkhead::html
