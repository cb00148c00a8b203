#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "laige/diagnostics.hpp"

namespace laige::fonts {

/// Ends the reading or the baking of one font. Fonts are written by programs, so what follows a fault is seldom news.
struct Fault : std::runtime_error {
    /// The message goes on from the file's name, as in "is damaged".
    explicit Fault(const std::string& message) : std::runtime_error(message) {}
    Fault(Location place, const std::string& message) : std::runtime_error(message), where(std::move(place)) {}

    /// `named_at` is where the scene names the file.
    void report(const std::filesystem::path& file, const Location& named_at, Diagnostics& diagnostics) const {
        diagnostics.error(where.value_or(named_at), where ? what() : quote(file.string()) + " " + what());
    }

    std::optional<Location> where;  ///< Within the font's file.
};

}  // namespace laige::fonts
