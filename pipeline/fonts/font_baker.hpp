#pragma once

#include "bake/art_baker.hpp"

namespace laige {

/// Appends to the table of fonts.
void bake_fonts(const Scene& scene, ArtBaker& art, PackWriter& writer, Diagnostics& diagnostics);

}  // namespace laige
