#pragma once

namespace bulkhead::html {
class Resource;
}
