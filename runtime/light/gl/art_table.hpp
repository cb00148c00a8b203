#pragma once

#include <cstdint>
#include <span>

#include "gl/data_texture.hpp"
#include "light/frame_forms.hpp"

// What light needs to know of a pack's frames: their forms, which are unlit, and where their masks are.
namespace laige::art_table {

inline constexpr std::uint32_t texels_per_frame = 3;
inline constexpr std::uint32_t unlit_flag = 1;
inline constexpr std::uint32_t backdrop_flag = 2;
inline constexpr std::uint32_t floor_flag = 4;
inline constexpr std::uint32_t faceted_flag = 8;

/// Gives the number of bytes uploaded.
Result<std::size_t> upload(const Pack& pack, std::span<const FrameForm> forms, DataTexture& texture);

}  // namespace laige::art_table
