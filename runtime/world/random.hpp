#pragma once

#include <cstdint>

namespace laige {

/// SplitMix64: integers only, so it gives the same numbers everywhere.
class Random {
public:
    static constexpr int bits = 24;

    explicit Random(std::uint64_t seed) : state_(seed) {}

    /// A number of `bits` bits, which a float holds exactly.
    std::int64_t next() {
        std::uint64_t value = state_ += 0x9E3779B97F4A7C15U;
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
        value = (value ^ value >> 27) * 0x94D049BB133111EBU;
        return static_cast<std::int64_t>((value ^ value >> 31) >> (64 - bits));
    }

    /// From `low` to `high`, both included.
    std::int64_t between(std::int64_t low, std::int64_t high) { return low + ((high - low + 1) * next() >> bits); }

    /// From 0 up to 1.
    float share() { return static_cast<float>(next()) / (1 << bits); }

private:
    std::uint64_t state_;
};

}  // namespace laige
