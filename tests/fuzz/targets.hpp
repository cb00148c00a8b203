#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "laige/world.hpp"

namespace laige::fuzz {

using Random = std::minstd_rand;

inline std::size_t below(std::size_t count, Random& random) {
    return random() % count;
}

inline const auto& one_of(const auto& choices, Random& random) {
    return choices[below(std::size(choices), random)];
}

inline std::span<const std::byte> bytes_of(std::string_view text) {
    return std::as_bytes(std::span(text));
}

inline std::string text_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// A broken promise is a finding, like a crash.
inline void expect(bool holds, std::string_view promise) {
    if (holds) return;
    std::fprintf(stderr, "broken: %s\n", std::string(promise).c_str());
    std::abort();
}

/// libFuzzer's own mutations. The result has at most `most` bytes.
void mutate_bytes(std::string& bytes, std::size_t most);

/// Swaps numbers, words and lines, which keeps most text well formed.
void mutate_text(std::string& text, Random& random);

/// Mostly changes bytes in place, which keeps the lengths of frames and chunks true.
void mutate_aseprite(std::string& bytes, Random& random);

void mutate_font(std::string& bytes, Random& random);

/// These repair the checksums afterwards.
void mutate_pack(std::string& bytes, Random& random);
void mutate_edits(std::string& bytes, Random& random);

/// These say whether the input was accepted.
bool read_pack_input(std::string_view input);
bool read_edits_input(std::string_view input);
bool read_scene_input(std::string_view input);
bool read_grid_input(std::string_view input);
bool read_tiled_input(std::string_view input);
bool read_aseprite_input(std::string_view input);
bool read_font_input(std::string_view input);

/// A scene of the scratch folder gives errors, or a pack that the runtime takes.
bool bake_and_play(const std::string& name);

/// The files of one of the folders under seeds/, by name.
std::vector<std::string> kept_seeds(std::string_view folder);

std::vector<std::string> aseprite_seeds();
std::vector<std::string> font_seeds();
std::vector<std::string> pack_seeds();
std::vector<std::string> edits_seeds();

/// One pack of several inputs for the scene reader, which must be valid.
std::string bake_seeds(std::span<const std::string> inputs);

/// Budgets that a small input can exhaust.
WorldOptions small_world(std::string_view scene = {});

void draw_and_pick(World& world, glm::dvec2 center, double zoom = 1);

/// Does to each scene what a game would, and checks that each draw list is safe to draw.
void play(const Pack& pack);

}  // namespace laige::fuzz
