#include "renderer_process/web/audio/audio_graph.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace bulkhead::web {

void MixInto(AudioBus& to, const AudioBus& from) {
  const auto add = [&](size_t target, size_t source, float gain = 1) {
    for (size_t frame = 0; frame < kRenderQuantum; ++frame) to[target][frame] += gain * from[source][frame];
  };
  // The known layouts are mono, stereo, quad (L R SL SR) and 5.1 (L R C LFE SL SR).
  constexpr float kRoot = std::numbers::sqrt2_v<float> / 2;
  switch (from.size() * 100 + to.size()) {
    case 102:
    case 104: return add(0, 0), add(1, 0);
    case 106: return add(2, 0);
    case 406: return add(0, 0), add(1, 1), add(4, 2), add(5, 3);
    case 201: return add(0, 0, 0.5f), add(0, 1, 0.5f);
    case 401: return add(0, 0, 0.25f), add(0, 1, 0.25f), add(0, 2, 0.25f), add(0, 3, 0.25f);
    case 402: return add(0, 0, 0.5f), add(0, 2, 0.5f), add(1, 1, 0.5f), add(1, 3, 0.5f);
    case 601: return add(0, 0, kRoot), add(0, 1, kRoot), add(0, 2), add(0, 4, 0.5f), add(0, 5, 0.5f);
    case 602: return add(0, 0), add(0, 2, kRoot), add(0, 4, kRoot), add(1, 1), add(1, 2, kRoot), add(1, 5, kRoot);
    case 604: return add(0, 0), add(0, 2, kRoot), add(1, 1), add(1, 2, kRoot), add(2, 4), add(3, 5);
    default:
      for (size_t channel = 0; channel < std::min(to.size(), from.size()); ++channel) add(channel, channel);
  }
}

float ParamTimeline::ValueAt(double time) const {
  const auto next = std::ranges::upper_bound(events, time, {}, &Event::time);
  const Event last = next == events.begin() ? Event{Curve::kStep, initial_value, 0} : *std::prev(next);
  double value = last.value;
  if (next != events.end()) {
    const double progress = (time - last.time) / (next->time - last.time);
    if (next->curve == Curve::kLinear) value = std::lerp(value, double{next->value}, progress);
    if (next->curve == Curve::kExponential && value * next->value > 0) value *= std::pow(next->value / value, progress);
  }
  return std::clamp(static_cast<float>(value), descriptor.min_value, descriptor.max_value);
}

std::vector<float> ParamTimeline::ValuesForQuantum(uint64_t first_frame, float sample_rate) const {
  std::vector<float> values(descriptor.is_per_sample && !events.empty() ? kRenderQuantum : 1);
  for (size_t frame = 0; frame < values.size(); ++frame)
    values[frame] = ValueAt(static_cast<double>(first_frame + frame) / sample_rate);
  if (std::ranges::all_of(values, [&](float value) { return value == values[0]; })) values.resize(1);
  return values;
}

std::vector<size_t> AudioGraph::RenderOrder() const {
  std::vector<size_t> waiting_for(nodes.size());
  std::multimap<size_t, size_t> feeds;
  for (const AudioConnection& connection : connections) {
    ++waiting_for[connection.to];
    feeds.emplace(connection.from, connection.to);
  }
  std::vector<size_t> order;
  for (size_t node = 1; node < nodes.size(); ++node) {
    if (waiting_for[node] == 0) order.push_back(node);
  }
  for (size_t done = 0; done < order.size(); ++done) {
    for (auto [edge, end] = feeds.equal_range(order[done]); edge != end; ++edge) {
      if (--waiting_for[edge->second] == 0 && edge->second != 0) order.push_back(edge->second);
    }
  }
  return order;
}

}  // namespace bulkhead::web
