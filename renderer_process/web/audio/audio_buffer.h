#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "renderer_process/web/script_realm.h"

namespace bulkhead::web {

// How many samples a buffer may have, over all its channels: 1 GiB of them.
inline constexpr uint64_t kMaxAudioSamples = uint64_t{1} << 28;

struct AudioFormat {
  DomResult<void> Validate() const;

  uint32_t length = 0;
  uint32_t channels = 1;
  float sample_rate = 0;
};

// https://webaudio.github.io/web-audio-api/#AudioBuffer
class AudioBuffer final : public ScriptObject {
 public:
  static DomResult<AudioBuffer*> Create(ScriptRealm& realm, const AudioFormat& format);
  // Takes the bytes of each channel's floats. Channels that are left out are silent.
  static AudioBuffer& Adopt(ScriptRealm& realm, const AudioFormat& format, std::vector<std::string> channels);

  explicit AudioBuffer(const AudioFormat& format) : format_(format) {}
  std::string_view InterfaceName() const override { return "AudioBuffer"; }
  void Trace(Visitor* visitor) const override;

  float SampleRate() const { return format_.sample_rate; }
  uint32_t Length() const { return format_.length; }
  double Duration() const { return format_.length / double{format_.sample_rate}; }
  uint32_t NumberOfChannels() const { return format_.channels; }
  // A Uint8Array of the channel's floats.
  DomResult<ScriptValue*> ChannelBytes(uint32_t channel) const;

 private:
  AudioFormat format_;
  std::vector<Member<ScriptValue>> channels_;
};

}  // namespace bulkhead::web
