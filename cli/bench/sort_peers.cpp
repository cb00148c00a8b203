#include "sort_peers.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include <hwy/targets.h>

namespace laige::cli {
namespace {

constexpr std::uint64_t key_above_index(DepthKey key, std::size_t index) {
    return std::uint64_t{key} << 32 | index;
}

}  // namespace

SortPeers::SortPeers(std::size_t count) : packed_(count), spare_(count), order_(count) {}

void SortPeers::resize(std::size_t count) {
    packed_.resize(count);
    spare_.resize(count);
    order_.resize(count);
}

std::span<const std::uint32_t> SortPeers::radix_4x8(std::span<const DepthKey> keys) {
    std::array<std::array<std::uint32_t, 256>, 4> next{};
    for (const auto key : keys) {
        ++next[0][key & 0xFF];
        ++next[1][key >> 8 & 0xFF];
        ++next[2][key >> 16 & 0xFF];
        ++next[3][key >> 24];
    }
    for (auto& counts : next) std::exclusive_scan(counts.begin(), counts.end(), counts.begin(), 0U);

    for (std::size_t i = 0; i < keys.size(); ++i) packed_[next[0][keys[i] & 0xFF]++] = key_above_index(keys[i], i);
    for (const auto value : packed_) spare_[next[1][value >> 40 & 0xFF]++] = value;
    for (const auto value : spare_) packed_[next[2][value >> 48 & 0xFF]++] = value;
    for (const auto value : packed_) order_[next[3][value >> 56]++] = static_cast<std::uint32_t>(value);
    return order_;
}

std::span<const std::uint32_t> SortPeers::std_stable_sort(std::span<const DepthKey> keys) {
    pack(keys);
    std::ranges::stable_sort(packed_, [](auto a, auto b) { return a >> 32 < b >> 32; });
    return unpack();
}

std::span<const std::uint32_t> SortPeers::vqsort(std::span<const DepthKey> keys) {
    pack(keys);
    highway_(packed_.data(), packed_.size(), hwy::SortAscending{});
    return unpack();
}

const char* SortPeers::vqsort_instruction_set() {
    const auto targets = hwy::SupportedTargets() & HWY_TARGETS;
    return hwy::TargetName(targets & -targets);  // Better targets have lower bits.
}

void SortPeers::pack(std::span<const DepthKey> keys) {
    for (std::size_t i = 0; i < keys.size(); ++i) packed_[i] = key_above_index(keys[i], i);
}

std::span<const std::uint32_t> SortPeers::unpack() {
    std::ranges::transform(packed_, order_.begin(), [](auto value) { return static_cast<std::uint32_t>(value); });
    return order_;
}

}  // namespace laige::cli
