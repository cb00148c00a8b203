#include "frame/assembler.hpp"

#include <algorithm>
#include <tuple>

namespace laige {
namespace {

std::span<const std::uint32_t> sorted_order(Sorter& sorter, std::span<const DepthKey> keys) {
    if (keys.size() > sorter.capacity()) sorter = Sorter(2 * keys.size());
    // The only failure is a lack of capacity.
    std::ignore = sorter.sort(keys);
    return sorter.order();
}

/// Under `solid`, what lies flat goes beneath all that stands.
Section section_of(Shape shape, DepthRule rule) {
    if (rule == DepthRule::screen_row || shape == Shape::card) return Section::cards;
    return shape == Shape::building ? Section::buildings : Section::overlay;
}

}  // namespace

void Assembler::append(const Stratum& stratum) {
    const auto first = static_cast<std::uint32_t>(stratum.first);
    if (!stratum.sorts) {
        for (std::uint32_t index = 0; index < stratum.count; ++index) batcher_.append(first + index);
        return;
    }
    for (const std::uint32_t index : sorted_order(stratum_sorter_, std::span(pool_.keys).subspan(first, stratum.count)))
        batcher_.append(first + index);
}

void Assembler::append_mixed(std::span<const std::uint32_t> order, std::uint32_t first, Section section) {
    for (const std::uint32_t index : order) {
        if (section_of(pool_.instances[first + index].shape(), rule_) == section) batcher_.append(first + index);
    }
}

void Assembler::assemble(std::span<const Stratum> strata, std::size_t first_mixed, const HiddenLayers& hidden) {
    const auto keys = std::span(pool_.keys).subspan(first_mixed);
    const auto layer_of_mixed = [&](std::uint32_t index) { return layer_of(keys[index]); };
    std::span<const std::uint32_t> mixed = sorted_order(mixed_sorter_, keys);
    while (!mixed.empty() || !strata.empty()) {
        const int layer = std::min(strata.empty() ? max_layer : strata.front().layer,
                                   mixed.empty() ? max_layer : layer_of_mixed(mixed.front()));
        const auto above = std::ranges::upper_bound(mixed, layer, {}, layer_of_mixed);
        const auto own =
            hidden[static_cast<std::size_t>(layer - min_layer)] ? mixed.first(0) : std::span(mixed.begin(), above);
        bool uneven = false;
        for (const Section section : {Section::backdrop, Section::ground, Section::overlay, Section::buildings,
                                      Section::cards, Section::water}) {
            for (; !strata.empty() && strata.front().layer == layer && strata.front().section == section;
                 strata = strata.subspan(1)) {
                append(strata.front());
                uneven = uneven || strata.front().uneven;
            }
            if (section >= Section::overlay && section <= Section::cards)
                append_mixed(own, static_cast<std::uint32_t>(first_mixed), section);
            batcher_.finish(section);
        }
        batcher_.finish_layer(uneven);
        mixed = {above, mixed.end()};
    }
}

}  // namespace laige
