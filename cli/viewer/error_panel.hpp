#pragma once

#include <string>

namespace laige::cli {

/// A band along the window's foot, unless both texts are empty. It is red if there are errors.
void show_errors(const std::string& errors, const std::string& stray_edits);

/// Covers the window where there is no scene to draw.
void show_blank();

}  // namespace laige::cli
