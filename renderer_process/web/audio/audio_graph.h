#pragma once

// What an OfflineAudioContext tells its worklet's thread, as plain values.

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace bulkhead::web {

// Audio is rendered this many frames at a time. https://webaudio.github.io/web-audio-api/#render-quantum
inline constexpr size_t kRenderQuantum = 128;
inline constexpr uint32_t kMaxAudioChannels = 32;

using AudioChannel = std::array<float, kRenderQuantum>;
using AudioBus = std::vector<AudioChannel>;

// Adds `from` to `to`, whatever their numbers of channels.
// https://webaudio.github.io/web-audio-api/#channel-up-mixing-and-down-mixing
void MixInto(AudioBus& to, const AudioBus& from);

// https://webaudio.github.io/web-audio-api/#AudioParamDescriptor
struct AudioParamDescriptor {
  std::string name = {};
  float default_value = 0;
  float min_value = std::numeric_limits<float>::lowest();
  float max_value = std::numeric_limits<float>::max();
  bool is_per_sample = true;  // "a-rate", as against "k-rate".
};

// A parameter's value over time. https://webaudio.github.io/web-audio-api/#computation-of-value
struct ParamTimeline {
  enum class Curve : uint8_t { kStep, kLinear, kExponential };
  struct Event {
    Curve curve;  // How the value gets there from the event before.
    float value;
    double time;
  };

  float ValueAt(double time) const;
  // One value if they would all be the same, and otherwise one for each frame.
  std::vector<float> ValuesForQuantum(uint64_t first_frame, float sample_rate) const;

  AudioParamDescriptor descriptor;
  float initial_value = 0;
  std::vector<Event> events = {};  // By time.
};

// https://webaudio.github.io/web-audio-api/#AudioWorkletNodeOptions
struct AudioNodeShape {
  uint32_t inputs = 1;
  uint32_t outputs = 1;
  std::optional<std::vector<uint32_t>> output_channels = {};
  std::map<std::string, double> parameter_data = {};
};

struct AudioConnection {
  bool operator==(const AudioConnection&) const = default;

  size_t from;
  uint32_t output;
  size_t to;
  uint32_t input;
};

// Nodes are named by their index, and the destination is the first.
struct AudioGraph {
  struct Node {
    AudioNodeShape shape;
    std::vector<ParamTimeline> parameters;
  };

  // The nodes but the destination, each after those that feed it. Those in or after a cycle are left out, and so
  // silent.
  std::vector<size_t> RenderOrder() const;

  std::vector<Node> nodes;
  std::vector<AudioConnection> connections;
  uint32_t channels = 1;
  uint32_t length = 0;
};

}  // namespace bulkhead::web
