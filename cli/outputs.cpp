#include "outputs.hpp"

#include <algorithm>
#include <cctype>

#include "failure.hpp"
#include "laige/files.hpp"

namespace laige::cli {
namespace {

namespace fs = std::filesystem;

/// A path that leads nowhere is left for the write to report.
fs::path reached_by(const fs::path& path) {
    return destination_of(path).value_or(path);
}

}  // namespace

bool is_same_file(const fs::path& a, const fs::path& b) {
    const fs::path first = reached_by(a);
    const fs::path second = reached_by(b);
    std::error_code missing;
    return first == second || fs::equivalent(first, second, missing);
}

void refuse_to_overwrite(const fs::path& output, std::span<const fs::path> inputs) {
    const fs::path target = reached_by(output);
    std::error_code missing;
    const std::uintmax_t size = fs::file_size(target, missing);
    if (missing) return;
    for (const fs::path& input : inputs) {
        // Comparing sizes first halves the calls to the system.
        if (fs::file_size(input, missing) == size && fs::equivalent(target, input, missing))
            throw Failure(quote(output.string()) + " is one of the inputs; choose another name for the output");
    }
}

void refuse_to_replace_source(const fs::path& output, std::initializer_list<std::string_view> more) {
    const fs::path target = reached_by(output);
    std::string extension = target.extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
    const auto among = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, extension) != names.end();
    };
    const bool source = among({".yaml", ".yml", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".json", ".csv", ".glsl",
                               ".jpg", ".jpeg", ".bmp", ".tga", ".gif"});
    if (std::error_code missing; (source || among(more)) && fs::exists(target, missing))
        throw Failure(quote(output.string()) + " looks like a source file; choose another name for the output");
}

}  // namespace laige::cli
