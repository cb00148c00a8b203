#pragma once

#include <cstdint>

#include "laige/scene.hpp"

namespace laige {

/// The edges and corners that count in a kind of set. Both numbers have a bit for each, from -y round through +x.
constexpr std::uint8_t joined_of(JoinKind kind, unsigned neighbours) {
    constexpr unsigned edge_bits = 0x55;
    const unsigned edges = neighbours & edge_bits;
    const unsigned corners = neighbours & (edges << 1) & (edges >> 1 | edges << 7);
    const bool has_edges = kind == JoinKind::edges || kind == JoinKind::blob;
    const bool has_corners = kind == JoinKind::corners || kind == JoinKind::blob;
    return static_cast<std::uint8_t>((has_edges ? edges : 0) | (has_corners ? corners : 0));
}

}  // namespace laige
