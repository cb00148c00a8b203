#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "laige/image.hpp"
#include "laige/pack.hpp"

namespace laige::test {

/// The value, or an exception that fails the test with the error's message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
T must(std::optional<T> value) {
    if (!value) throw std::runtime_error("a value is missing");
    return std::move(*value);
}

/// The text with the first `from` replaced, which must be there.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// A scratch folder, which is kept and named if the test fails.
class Workspace {
public:
    Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace();

    const std::filesystem::path& folder() const { return folder_; }
    std::filesystem::path operator/(const std::string& name) const { return folder_ / name; }

    /// Beside the folder. It is `XDG_CACHE_HOME` for the programs that run in the workspace.
    std::filesystem::path cache_home() const { return folder_.string() + ".cache"; }

    void write(const std::string& name, const std::string& text) const;
    void write(const std::string& name, const Image& image) const;
    std::string read(const std::string& name) const;

    /// Bakes files that are in the folder, or throws their errors.
    std::vector<std::byte> bake_files(const std::vector<std::string>& names) const;

    /// These write the text as scene.yaml. The pack lasts as long as the workspace.
    std::vector<std::byte> bytes_of(const std::string& scene) const;
    Pack bake(const std::string& scene);

    /// What baking reports, with paths from the folder; empty if it succeeds.
    std::string errors_of(const std::string& scene) const;

private:
    std::filesystem::path folder_;
    std::deque<std::vector<std::byte>> packs_;
};

}  // namespace laige::test
