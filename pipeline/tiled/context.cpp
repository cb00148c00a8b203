#include "tiled/context.hpp"

#include <algorithm>
#include <cstdio>
#include <utility>

#include <fmt/format.h>

namespace laige::tiled {
namespace {

constexpr std::size_t most_copied_bytes = std::size_t{1} << 28;

/// With repeats, which `Diagnostics` does not count.
constexpr std::size_t most_faults = std::size_t{1} << 16;

}  // namespace

std::optional<Fault> ImportContext::attempt(const std::function<void()>& part) {
    try {
        part();
        return std::nullopt;
    } catch (const LimitFault&) {
        throw;
    } catch (const Fault& fault) {
        if (passes_over_faults_) throw;
        if (++faults_ == most_faults || diagnostics_.count() >= Diagnostics::most_kept)
            throw LimitFault(fault.where, fault.what());
        diagnostics_.error(fault.where, fault.what());
        return fault;
    }
}

void ImportContext::pass_over_faults(const std::function<void()>& part) {
    const bool before = std::exchange(passes_over_faults_, true);
    try {
        part();
        passes_over_faults_ = before;
    } catch (const Fault&) {
        passes_over_faults_ = before;
    }
}

void ImportContext::warn(const Location& where, const std::string& message) {
    if (warnings_.size() < Diagnostics::most_kept && warnings_.insert(message).second)
        fmt::print(stderr, "{}:{}:{}: warning: {}\n", printable(*where.file), where.line, where.column, message);
}

void ImportContext::add_source(const std::filesystem::path& path) {
    if (known_sources_.insert(path).second) scene_.sources.push_back(path);
}

void ImportContext::charge(std::size_t bytes, const Location& where) {
    bytes_ += bytes;
    if (bytes_ > most_copied_bytes) {
        throw LimitFault(where, fmt::format("with what templates, tiles and classes give them, the map's objects and "
                                            "properties exceed {} MiB",
                                            most_copied_bytes >> 20));
    }
}

std::size_t bytes_of(std::span<const PropertyDefinition> properties) {
    std::size_t bytes = 0;
    for (const PropertyDefinition& property : properties) {
        const auto* text = std::get_if<std::string>(&property.value);
        bytes += sizeof(property) + property.name.size() + (text ? text->size() : 0);
    }
    return std::max(bytes, sizeof(PropertyDefinition));
}

}  // namespace laige::tiled
