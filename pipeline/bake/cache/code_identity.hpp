#pragma once

#include <optional>

#include "io/digest.hpp"

namespace laige {

/// Differs between any two builds of this program or of the libraries that it links, such as the image decoders.
/// Nothing if that cannot be told.
std::optional<Digest> code_identity();

}  // namespace laige
