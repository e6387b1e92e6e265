#pragma once

#include <expected>
#include <string>
#include <string_view>

// These block, so in the browser they belong on the `file` thread. An error is the system's own description.
namespace bulkhead {

// Returns false, with errno set, if not everything could be written.
bool WriteAll(int fd, std::string_view bytes);

// Refuses a file of more than 1 GiB.
std::expected<std::string, std::string> ReadFile(const std::string& path);

// Leaves either the whole new file at `path`, or what was there before.
std::expected<void, std::string> WriteFileAtomically(const std::string& path, std::string_view bytes);

// Whether WriteFileAtomically() can be expected to work, so that a long job can refuse at its start.
std::expected<void, std::string> CheckWritable(const std::string& path);

// The folder that holds the running executable.
std::string ExecutableFolder();
// Of a file or folder that comes with the executables.
std::string DataPath(std::string_view name);

}  // namespace bulkhead
