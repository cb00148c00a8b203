#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "laige/scene.hpp"
#include "tiled/fault.hpp"

namespace laige::tiled {

/// What all parts of one import share: its errors, its files, and the budget for what is copied.
class ImportContext {
public:
    ImportContext(Scene& scene, Diagnostics& diagnostics)
        : scene_(scene), known_sources_(scene.sources.begin(), scene.sources.end()), diagnostics_(diagnostics) {}

    /// Runs a part that the import can go on without. Reports its fault, if any, and returns it.
    std::optional<Fault> attempt(const std::function<void()>& part);

    /// Runs a part that no map is refused for. Its first fault ends it, unreported.
    void pass_over_faults(const std::function<void()>& part);
    bool passes_over_faults() const { return passes_over_faults_; }

    /// Prints it on standard error, for the first place that has this message.
    void warn(const Location& where, const std::string& message);

    void add_source(const std::filesystem::path& path);
    PossibleSources& possible_sources() { return scene_.possible_sources; }

    /// Counts what is copied from a template, a tile or a class, since a small file can ask for many copies.
    void charge(std::size_t bytes, const Location& where);

    Diagnostics& diagnostics() { return diagnostics_; }

private:
    Scene& scene_;
    std::set<std::filesystem::path> known_sources_;
    Diagnostics& diagnostics_;
    std::set<std::string> warnings_;
    std::size_t faults_ = 0;
    std::size_t bytes_ = 0;
    bool passes_over_faults_ = false;
};

/// An empty list counts as one property, since it takes time too.
std::size_t bytes_of(std::span<const PropertyDefinition> properties);

/// Makes a value once, or throws the same fault each time that it is asked for.
template <class Value>
class Memo {
public:
    const Value& get(const auto& make) {
        if (value_) return *value_;
        if (fault_) throw Fault(*fault_);
        try {
            return value_.emplace(make());
        } catch (const Fault& fault) {
            fault_ = fault;
            throw;
        }
    }

private:
    std::optional<Value> value_;
    std::optional<Fault> fault_;
};

}  // namespace laige::tiled
