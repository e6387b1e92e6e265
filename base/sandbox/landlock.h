#pragma once

#include <string>
#include <vector>

namespace bulkhead::sandbox {

// Lets this thread, and those that it starts, read the given files and folders and touch no other. A path that does
// not exist is skipped. Returns false if the kernel has no Landlock.
// https://docs.kernel.org/userspace-api/landlock.html
bool RestrictFilesTo(const std::vector<std::string>& readable_paths);

}  // namespace bulkhead::sandbox
