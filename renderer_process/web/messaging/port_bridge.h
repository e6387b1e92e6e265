#pragma once

// Carries message ports to another process. Each process has a pipe whose far end is held by a bridge on its I/O
// thread, and the two bridges relay through a socket. The browser process sees none of the messages.

#include <cstddef>
#include <vector>

#include "base/message_loop.h"
#include "base/unique_fd.h"
#include "renderer_process/web/messaging/port_end.h"

namespace bulkhead::web {

// Gives the socket to send to the other process. It is invalid if this one is out of descriptors.
UniqueFd ExportPorts(std::vector<PortEnd> ports, const TaskRunner& io);
// Gives ports that behave as the exported ones would have.
std::vector<PortEnd> ImportPorts(UniqueFd socket, size_t count, const TaskRunner& io);

}  // namespace bulkhead::web
