#include "renderer_process/layout/grid/track_sizing.h"

#include <algorithm>

#include "renderer_process/layout/box_model.h"

namespace bulkhead::layout {
namespace {

using Breadth = GridTrack::Breadth;

Breadth BreadthOf(const css::Length& length, bool has_basis) {
  if (length.type == css::Length::Type::kMinContent) return Breadth::kMinContent;
  if (length.type == css::Length::Type::kMaxContent) return Breadth::kMaxContent;
  return length.IsKeyword() || (length.HasPercent() && !has_basis) ? Breadth::kAuto : Breadth::kFixed;
}

bool IsFlexibleTrack(const GridTrack& track) { return track.max == Breadth::kFlexible; }

// One track's part in sharing out some space.
struct Share {
  size_t track;
  double room;
  double weight = 1;
  double gain = 0;
};

// Gives each its weight's worth, until it has no more room. Returns what is left.
double ShareOut(std::span<Share> shares, double space) {
  std::ranges::sort(shares, {}, [](const Share& share) { return share.room / share.weight; });
  double weights = 0;
  for (const Share& share : shares) weights += share.weight;
  for (Share& share : shares) {
    const double gain = std::clamp(space * share.weight / weights, 0.0, std::max(share.room, 0.0));
    share.gain += gain;
    space -= gain;
    weights -= share.weight;
  }
  return space;
}

class TrackSizer {
 public:
  TrackSizer(std::span<GridTrack> tracks, const TrackSpace& space)
      : tracks_(tracks), space_(space), planned_(tracks.size(), -1) {}

  void Run(std::vector<TrackContribution>& items) {
    ResolveIntrinsicSizes(items);
    Maximize();
    if (std::ranges::any_of(tracks_, IsFlexibleTrack)) ExpandFlexibleTracks(items);
    if (space_.stretches && space_.size) StretchAutoTracks();
  }

 private:
  using Items = std::span<const TrackContribution>;
  using TrackTest = bool (*)(const GridTrack&);

  std::span<GridTrack> Spanned(const TrackContribution& item) const {
    return tracks_.subspan(item.span.start, item.span.Size());
  }
  bool SpansFlexible(const TrackContribution& item) const {
    return std::ranges::any_of(Spanned(item), IsFlexibleTrack);
  }
  double FreeSpace() const { return *space_.size - SizeOfTracks(tracks_, space_.gap); }

  // https://drafts.csswg.org/css-grid-2/#algo-content
  void ResolveIntrinsicSizes(std::vector<TrackContribution>& items) {
    const auto group_of = [this](const TrackContribution& item) {
      return SpansFlexible(item) ? INT_MAX : item.span.Size();
    };
    if (!std::ranges::is_sorted(items, {}, group_of)) std::ranges::stable_sort(items, {}, group_of);
    for (auto first = items.begin(); first != items.end();) {
      const int group = group_of(*first);
      const auto last = std::find_if(first, items.end(), [&](const auto& item) { return group_of(item) != group; });
      group == 1 ? FitSingleTrackItems({first, last}) : FitSpanningItems({first, last}, group == INT_MAX);
      first = last;
    }
    for (GridTrack& track : tracks_) {
      if (track.limit == GridTrack::kUnlimited) track.limit = track.base;
    }
  }

  void FitSingleTrackItems(Items items) {
    for (const TrackContribution& item : items) {
      GridTrack& track = tracks_[item.span.start];
      if (track.min == Breadth::kAuto) track.base = std::max(track.base, item.minimum);
      if (track.min == Breadth::kMinContent) track.base = std::max(track.base, item.min_content);
      if (track.min == Breadth::kMaxContent) track.base = std::max(track.base, item.max_content);
      if (!track.HasIntrinsicMax()) continue;
      const double wanted = track.HasMaxContentMax() ? std::min(item.max_content, track.fit_limit) : item.min_content;
      track.limit = track.limit == GridTrack::kUnlimited ? wanted : std::max(track.limit, wanted);
    }
    for (GridTrack& track : tracks_) track.limit = std::max(track.limit, track.base);
  }

  // https://drafts.csswg.org/css-grid-2/#algo-spanning-items
  void FitSpanningItems(Items items, bool only_flexible) {
    const auto grow = [&](double GridTrack::* size, double TrackContribution::* wanted, TrackTest affects,
                          TrackTest overflows) { Distribute(items, size, wanted, affects, overflows, only_flexible); };
    const TrackTest intrinsic_max = [](const GridTrack& track) { return track.HasIntrinsicMax(); };
    const TrackTest max_content_max = [](const GridTrack& track) { return track.HasMaxContentMax(); };
    grow(
        &GridTrack::base, &TrackContribution::minimum,
        [](const GridTrack& track) { return track.min != Breadth::kFixed; }, intrinsic_max);
    grow(
        &GridTrack::base, &TrackContribution::min_content,
        [](const GridTrack& track) { return track.min == Breadth::kMinContent || track.min == Breadth::kMaxContent; },
        intrinsic_max);
    grow(
        &GridTrack::base, &TrackContribution::max_content,
        [](const GridTrack& track) { return track.min == Breadth::kMaxContent; }, max_content_max);
    for (GridTrack& track : tracks_) track.limit = std::max(track.limit, track.base);
    if (only_flexible) return;
    grow(&GridTrack::limit, &TrackContribution::min_content, intrinsic_max, intrinsic_max);
    grow(&GridTrack::limit, &TrackContribution::max_content, max_content_max, max_content_max);
    for (GridTrack& track : tracks_) track.is_infinitely_growable = false;
  }

  // Grows the base sizes or the limits of the tracks that `affects` picks, until each item fits. What they have no
  // room for goes to those that `overflows` picks. https://drafts.csswg.org/css-grid-2/#extra-space
  void Distribute(Items items, double GridTrack::* size, double TrackContribution::* wanted, TrackTest affects,
                  TrackTest overflows, bool only_flexible) {
    const bool grows_limits = size == &GridTrack::limit;
    const auto size_of = [&](const GridTrack& track) {
      return track.*size == GridTrack::kUnlimited ? track.base : track.*size;
    };
    std::vector<Share> shares;
    for (const TrackContribution& item : items) {
      double space = item.*wanted - space_.gap * (item.span.Size() - 1);
      const bool is_weighted =
          std::ranges::any_of(Spanned(item), [&](const GridTrack& track) { return track.flex > 0 && affects(track); });
      shares.clear();
      for (int index = item.span.start; index < item.span.end; ++index) {
        const GridTrack& track = tracks_[index];
        space -= size_of(track);
        if (!affects(track) || (only_flexible && (is_weighted ? track.flex == 0 : !IsFlexibleTrack(track)))) continue;
        const double ceiling = grows_limits && track.is_infinitely_growable ? GridTrack::kUnlimited : track.limit;
        shares.push_back(
            {size_t(index), std::min(ceiling, track.fit_limit) - size_of(track), is_weighted ? track.flex : 1});
      }
      space = ShareOut(shares, space);
      if (space > 0) {
        const bool any_overflows =
            std::ranges::any_of(shares, [&](const Share& share) { return overflows(tracks_[share.track]); });
        for (Share& share : shares) {
          const GridTrack& track = tracks_[share.track];
          const double ceiling = grows_limits ? track.fit_limit : GridTrack::kUnlimited;
          share.room = !any_overflows || overflows(track) ? ceiling - size_of(track) - share.gain : 0;
        }
        ShareOut(shares, space);
      }
      for (const Share& share : shares) planned_[share.track] = std::max(planned_[share.track], share.gain);
    }
    for (size_t index = 0; index < tracks_.size(); ++index) {
      GridTrack& track = tracks_[index];
      if (planned_[index] < 0) continue;
      track.is_infinitely_growable |= track.*size == GridTrack::kUnlimited;
      track.*size = size_of(track) + std::exchange(planned_[index], -1);
    }
  }

  // https://drafts.csswg.org/css-grid-2/#algo-grow-tracks
  void Maximize() {
    if (!space_.size && space_.wants_min_content) return;
    std::vector<Share> shares;
    for (size_t index = 0; index < tracks_.size(); ++index) {
      if (tracks_[index].limit > tracks_[index].base)
        shares.push_back({index, tracks_[index].limit - tracks_[index].base});
    }
    if (space_.size) ShareOut(shares, FreeSpace());
    for (const Share& share : shares) tracks_[share.track].base += space_.size ? share.gain : share.room;
  }

  // The size of 1fr at which `tracks` fill `space`. https://drafts.csswg.org/css-grid-2/#algo-find-fr-size
  double FindFraction(std::span<const GridTrack> tracks, double space) const {
    double left = space - SizeOfTracks(tracks, space_.gap);
    double factors = 0;
    std::vector<const GridTrack*> flexible;
    for (const GridTrack& track : tracks) {
      if (track.flex == 0) continue;
      flexible.push_back(&track);
      left += track.base;
      factors += track.flex;
    }
    // A track that is already larger than its share takes no part.
    std::ranges::sort(flexible, std::greater(), [](const GridTrack* track) { return track->base / track->flex; });
    for (const GridTrack* track : flexible) {
      const double fraction = left / std::max(factors, 1.0);
      if (fraction * track->flex >= track->base) return fraction;
      left -= track->base;
      factors -= track->flex;
    }
    return 0;
  }

  // https://drafts.csswg.org/css-grid-2/#algo-flex-tracks
  void ExpandFlexibleTracks(Items items) {
    double fraction = space_.size ? FindFraction(tracks_, *space_.size) : 0;
    if (!space_.size && !space_.wants_min_content) {
      for (const GridTrack& track : tracks_) {
        if (IsFlexibleTrack(track)) fraction = std::max(fraction, track.base / std::max(track.flex, 1.0));
      }
      for (const TrackContribution& item : items) {
        if (SpansFlexible(item)) fraction = std::max(fraction, FindFraction(Spanned(item), item.max_content));
      }
    }
    for (GridTrack& track : tracks_) track.base = std::max(track.base, fraction * track.flex);
  }

  // https://drafts.csswg.org/css-grid-2/#algo-stretch
  void StretchAutoTracks() {
    const auto count = std::ranges::count(tracks_, Breadth::kAuto, &GridTrack::max);
    const double free = FreeSpace();
    for (GridTrack& track : tracks_) {
      if (track.max == Breadth::kAuto && free > 0) track.base += free / count;
    }
  }

  std::span<GridTrack> tracks_;
  const TrackSpace& space_;
  std::vector<double> planned_;  // Each track's increase in the current step, or -1 if no item has touched it.
};

}  // namespace

// https://drafts.csswg.org/css-grid-2/#algo-init
GridTrack::GridTrack(const css::TrackSize& size, std::optional<LayoutUnit> basis)
    : min(BreadthOf(size.min, basis.has_value())),
      max(size.flex ? Breadth::kFlexible : BreadthOf(size.max, basis.has_value())),
      flex(size.flex.value_or(0)) {
  if (min == Breadth::kFixed) base = Resolve(size.min, basis.value_or(0)).ToDouble();
  if (max == Breadth::kFixed)
    (size.is_fit_content ? fit_limit : limit) = std::max(base, Resolve(size.max, basis.value_or(0)).ToDouble());
  if (size.is_fit_content) max = Breadth::kMaxContent;
}

void SizeTracks(std::span<GridTrack> tracks, std::vector<TrackContribution> items, const TrackSpace& space) {
  TrackSizer(tracks, space).Run(items);
}

double SizeOfTracks(std::span<const GridTrack> tracks, double gap) {
  double size = -gap;
  for (const GridTrack& track : tracks) size += track.is_collapsed ? 0 : track.base + gap;
  return std::max(size, 0.0);
}

}  // namespace bulkhead::layout
