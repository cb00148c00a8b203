#include "laige/sorter.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <string>

#include "counting_sort.hpp"
#include "kernels.hpp"
#include "neighbour_sort.hpp"
#include "radix_sort.hpp"
#include "scratch.hpp"

namespace laige {
namespace {

constexpr std::size_t max_capacity = std::numeric_limits<std::uint32_t>::max();

/// This few keys are all neighbours as they stand, and need no tables.
constexpr auto unsorted_few = [] {
    std::array<std::uint32_t, sort::max_reach + 1> order{};
    std::iota(order.begin(), order.end(), 0U);
    return order;
}();

static_assert(unsorted_few.size() >= sort::kernel_padding);

const sort::Kernels& choose_kernels(Sorter::Path path) {
    const auto* vector = path == Sorter::Path::fastest ? sort::vector_kernels() : nullptr;
    return vector ? *vector : sort::portable_kernels();
}

}  // namespace

struct Sorter::State {
    State(std::size_t max_keys, const sort::Kernels& chosen)
        : capacity(max_keys), kernels(&chosen), order(max_keys), counting(max_keys, chosen), radix(max_keys) {}

    void find_order(std::span<const DepthKey> keys) {
        if (keys.size() <= unsorted_few.size()) {
            sort::sort_neighbours(*kernels, keys, unsorted_few.data(), keys.size() - 1, order.data());
        } else if (std::ranges::is_sorted(keys)) {
            std::iota(order.data(), order.data() + keys.size(), 0U);
        } else if (const sort::KeyCodes codes(kernels->survey(keys)); !counting.sort(keys, codes, order.data())) {
            radix.sort(keys, codes, order.data());
        }
    }

    std::size_t capacity;
    std::size_t size = 0;
    const sort::Kernels* kernels;
    sort::Scratch<std::uint32_t> order;
    sort::CountingSort counting;
    sort::RadixSort radix;
};

Sorter::Sorter(std::size_t capacity, Path path)
    : state_(std::make_unique<State>(std::min(capacity, max_capacity), choose_kernels(path))) {}

Sorter::Sorter(Sorter&& other) noexcept = default;
Sorter& Sorter::operator=(Sorter&& other) noexcept = default;
Sorter::~Sorter() = default;

Result<> Sorter::sort(std::span<const DepthKey> keys) {
    if (keys.size() > state_->capacity) {
        return fail(ErrorCode::budget, "cannot sort " + std::to_string(keys.size()) +
                                           " keys: the sorter's capacity is " + std::to_string(state_->capacity));
    }
    if (!keys.empty()) state_->find_order(keys);
    state_->size = keys.size();
    return {};
}

std::span<const std::uint32_t> Sorter::order() const {
    return {state_->order.data(), state_->size};
}

std::size_t Sorter::capacity() const {
    return state_->capacity;
}

std::string_view Sorter::instruction_set() const {
    return state_->kernels->instruction_set;
}

}  // namespace laige
