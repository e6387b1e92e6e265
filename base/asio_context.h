#pragma once

#include <boost/asio/io_context.hpp>

namespace bulkhead {

// For code that is built on Asio itself. This thread's loop must be of PumpType::kIo.
boost::asio::io_context& CurrentAsioContext();

}  // namespace bulkhead
