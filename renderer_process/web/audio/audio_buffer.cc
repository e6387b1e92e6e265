#include "renderer_process/web/audio/audio_buffer.h"

#include "renderer_process/web/audio/audio_graph.h"

namespace bulkhead::web {

DomResult<void> AudioFormat::Validate() const {
  if (channels == 0 || channels > kMaxAudioChannels)
    return Fail(DomError::kNotSupported, "The number of channels must be from 1 to 32.");
  if (!(sample_rate >= 3000 && sample_rate <= 768000))
    return Fail(DomError::kNotSupported, "The sample rate must be from 3000 to 768000.");
  if (length == 0 || uint64_t{length} * channels > kMaxAudioSamples) {
    return Fail(DomError::kNotSupported,
                "There must be from 1 to " + std::to_string(kMaxAudioSamples) + " samples in all.");
  }
  return {};
}

DomResult<AudioBuffer*> AudioBuffer::Create(ScriptRealm& realm, const AudioFormat& format) {
  return format.Validate().transform([&] { return &Adopt(realm, format, {}); });
}

AudioBuffer& AudioBuffer::Adopt(ScriptRealm& realm, const AudioFormat& format, std::vector<std::string> channels) {
  auto* buffer = Make<AudioBuffer>(format);
  channels.resize(format.channels);
  for (std::string& bytes : channels) {
    bytes.resize(format.length * sizeof(float));
    ScriptValue& array = realm.NewUint8Array(std::move(bytes));
    buffer->channels_.emplace_back(&array);
  }
  return *buffer;
}

void AudioBuffer::Trace(Visitor* visitor) const {
  ScriptObject::Trace(visitor);
  TraceAll(visitor, channels_);
}

DomResult<ScriptValue*> AudioBuffer::ChannelBytes(uint32_t channel) const {
  if (channel >= channels_.size())
    return Fail(DomError::kIndexSize, "There is no channel " + std::to_string(channel) + ".");
  return channels_[channel].Get();
}

}  // namespace bulkhead::web
