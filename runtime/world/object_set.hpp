#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace laige {

/// A bit for each of a scene's objects, and a bit for each word of those, so that a few of many are quick to visit.
class ObjectSet {
public:
    explicit ObjectSet(std::size_t objects) : words_(objects / 64 + 1), used_words_(objects / 4096 + 1) {}

    /// Sets that are used together must have room for as many.
    void grow(std::size_t objects) {
        words_.resize(objects / 64 + 1);
        used_words_.resize(objects / 4096 + 1);
    }

    void insert(std::uint32_t object) {
        words_[object / 64] |= std::uint64_t{1} << object % 64;
        used_words_[object / 4096] |= std::uint64_t{1} << object / 64 % 64;
    }
    void erase(std::uint32_t object) { words_[object / 64] &= ~(std::uint64_t{1} << object % 64); }

    void insert_all(const ObjectSet& other) {
        for (std::uint32_t group = 0; group < used_words_.size(); ++group) {
            used_words_[group] |= other.used_words_[group];
            for_each_bit(other.used_words_[group], group,
                         [&](std::uint32_t word) { words_[word] |= other.words_[word]; });
        }
    }

    void erase_all(const ObjectSet& other) {
        for (std::uint32_t group = 0; group < used_words_.size(); ++group) {
            for_each_bit(used_words_[group], group, [&](std::uint32_t word) {
                words_[word] &= ~other.words_[word];
                if (words_[word] == 0) used_words_[group] &= ~(std::uint64_t{1} << word % 64);
            });
        }
    }

    /// Empties the set, visiting its objects in ascending order.
    void drain(const auto& visit) {
        for (std::uint32_t group = 0; group < used_words_.size(); ++group) {
            for_each_bit(std::exchange(used_words_[group], 0), group,
                         [&](std::uint32_t word) { for_each_bit(std::exchange(words_[word], 0), word, visit); });
        }
    }

private:
    static void for_each_bit(std::uint64_t bits, std::uint32_t word, const auto& visit) {
        for (; bits != 0; bits &= bits - 1) visit(64 * word + static_cast<std::uint32_t>(std::countr_zero(bits)));
    }

    std::vector<std::uint64_t> words_;
    std::vector<std::uint64_t> used_words_;
};

}  // namespace laige
