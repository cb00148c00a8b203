#pragma once

#include <string>

namespace laige::test {

/// From Debian's fonts-dejavu-core.
inline const std::string dejavu_sans = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";

}  // namespace laige::test
