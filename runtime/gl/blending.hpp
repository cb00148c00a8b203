#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "laige/kinds.hpp"

namespace laige {

/// How one draw call meets the framebuffer.
///
/// No blend function multiplies rightly where the framebuffer is not opaque, but two in turn do, however the quads
/// overlap. Seen over white, multiplying is a plain product. So `backing` first puts white beneath the framebuffer as
/// far as the quads cover it, which settles the alpha and leaves that view as it was. `multiply` then takes the product
/// in that view.
enum class BlendStep : std::uint8_t { over, screen, backing, multiply };

/// The calls that draw a batch.
inline std::span<const BlendStep> steps_of(Blend blend, bool framebuffer_is_opaque) {
    static constexpr std::array all{BlendStep::over, BlendStep::screen, BlendStep::backing, BlendStep::multiply};
    if (blend == Blend::multiply) return std::span(all).last(framebuffer_is_opaque ? 1 : 2);
    return std::span(all).subspan(blend == Blend::screen ? 1 : 0, 1);
}

}  // namespace laige
