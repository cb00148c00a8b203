#pragma once

#include <cstdint>
#include <span>

#include "gl/data_texture.hpp"
#include "light/frame_forms.hpp"

// What light needs to know of a pack's frames: which are unlit, where their masks are, and which way their texels face.
namespace laige::art_table {

inline constexpr std::uint32_t texels_per_frame = 3;
inline constexpr std::uint32_t unlit_flag = 1;
inline constexpr std::uint32_t backdrop_flag = 2;
inline constexpr std::uint32_t floor_flag = 4;

/// A gradient is the steps that a height map rises for a texel to the right and for one down, in 16 bits each.
inline constexpr std::uint32_t gradient_units = 16384;
inline constexpr std::uint32_t no_gradient = 0x80008000;

/// Only frames that are faceted get gradients. Gives the number of bytes uploaded.
Result<std::size_t> upload(const Pack& pack, std::span<const FrameForm> forms, DataTexture& texture);

}  // namespace laige::art_table
