#pragma once

#include <algorithm>
#include <filesystem>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "laige/diagnostics.hpp"
#include "laige/error.hpp"

namespace laige::cli {

/// Ends the command with status 1. The message is one line, without a prefix.
struct Failure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The same for errors in source files, whose lines are complete.
struct SourceErrors : std::runtime_error {
    explicit SourceErrors(const Diagnostics& diagnostics) : std::runtime_error(diagnostics.report()) {}
};

/// The lines that tell the user of any exception.
inline std::string report_of(const std::exception& error) {
    if (dynamic_cast<const SourceErrors*>(&error)) return error.what();
    return "laige: error: " +
           (dynamic_cast<const std::bad_alloc*>(&error) ? "out of memory" : printable(error.what())) + "\n";
}

template <class T>
T require(Result<T> result) {
    if (!result) throw Failure(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// `bake -o *.yaml`, with the output's name forgotten, must not turn the first scene into a pack.
inline void refuse_to_replace_source(const std::filesystem::path& output,
                                     std::initializer_list<std::string_view> more = {}) {
    const std::string extension = output.extension().string();
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, extension) != names.end();
    };
    if (std::filesystem::exists(output) &&
        (among({".yaml", ".yml", ".tmx", ".tmj", ".tsx", ".tsj", ".json", ".csv"}) || among(more)))
        throw Failure(quote(output.string()) + " looks like a source file; choose another name for the output");
}

inline void refuse_to_overwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs) {
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code missing; std::filesystem::equivalent(output, input, missing))
            throw Failure(quote(output.string()) + " is one of the inputs; choose another name for the output");
    }
}

}  // namespace laige::cli
