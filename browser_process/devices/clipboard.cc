#include "browser_process/devices/clipboard.h"

namespace bulkhead::browser {

// The other types hold for as long as the desktop has the text that came with them.
const proto::TransferData& Clipboard::Read() {
  if (!system_.read) return data_;
  std::string text = system_.read();
  if (text == PlainText()) return data_;
  data_.Clear();
  if (text.empty() || text.size() > proto::TransferData::MAX_SIZE) return data_;
  proto::TransferData::Item& item = *data_.add_items();
  item.set_type("text/plain");
  item.set_data(std::move(text));
  return data_;
}

void Clipboard::Write(proto::TransferData data) {
  data_ = std::move(data);
  if (system_.write) system_.write(PlainText());
}

std::string Clipboard::PlainText() const {
  for (const proto::TransferData::Item& item : data_.items()) {
    if (item.type() == "text/plain" && !item.has_file_name()) return item.data();
  }
  return "";
}

}  // namespace bulkhead::browser
