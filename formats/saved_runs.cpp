#include <algorithm>

#include "internal/saved_edits.hpp"
#include "varints.hpp"

namespace laige::saved {
namespace {

/// A run starts with a number that has its kind in the two lowest bits, and one less than its length in the rest.
enum class Run : std::uint8_t { listed, repeated, as_above };

void start_run(Plane& plane, Run kind, std::size_t length) {
    append_varint(plane, (length - 1) << 2 | static_cast<std::uint8_t>(kind));
}

}  // namespace

Plane encode_runs(std::span<const std::uint32_t> numbers, std::size_t width) {
    Plane plane;
    std::size_t written = 0;
    const auto list_up_to = [&](std::size_t end) {
        if (written < end) start_run(plane, Run::listed, end - written);
        for (; written < end; ++written) append_varint(plane, numbers[written]);
    };
    for (std::size_t at = 0; at < numbers.size();) {
        std::size_t repeated = 1;
        while (at + repeated < numbers.size() && numbers[at + repeated] == numbers[at]) ++repeated;
        std::size_t above = 0;
        while (at >= width && at + above < numbers.size() && numbers[at + above] == numbers[at + above - width])
            ++above;
        // A shorter run would take more room than its numbers in a list.
        if (repeated < 3 && above < 2) {
            ++at;
            continue;
        }
        list_up_to(at);
        const bool copies = above + 1 >= repeated;
        start_run(plane, copies ? Run::as_above : Run::repeated, copies ? above : repeated);
        if (!copies) append_varint(plane, numbers[at]);
        written = at += copies ? above : repeated;
    }
    list_up_to(numbers.size());
    return plane;
}

bool decode_runs(const Plane& plane, std::size_t width, std::span<std::uint32_t> numbers) {
    std::string_view rest = plane;
    const auto take = [&](std::uint32_t& number) {
        const std::uint64_t value = take_varint(rest).value_or(UINT64_MAX);
        number = static_cast<std::uint32_t>(value);
        return value <= UINT32_MAX;
    };
    for (std::size_t at = 0; at < numbers.size();) {
        std::uint32_t start = 0;
        if (!take(start) || start >> 2 >= numbers.size() - at) return false;
        const auto run = numbers.subspan(at, (start >> 2) + 1);
        const auto kind = static_cast<Run>(start & 3);
        if (kind == Run::as_above && at >= width) {
            for (std::size_t index = at; index < at + run.size(); ++index) numbers[index] = numbers[index - width];
        } else if (kind == Run::repeated && take(run.front())) {
            std::ranges::fill(run, std::uint32_t{run.front()});
        } else if (kind != Run::listed || !std::ranges::all_of(run, take)) {
            return false;
        }
        at += run.size();
    }
    return rest.empty();
}

}  // namespace laige::saved
