#include "fonts/font_baker.hpp"

namespace laige {

void bake_fonts(const Scene& /*scene*/, ArtBaker& /*art*/, PackWriter& /*writer*/, Diagnostics& /*diagnostics*/) {}

}  // namespace laige
