#include "sheets/frame_names.hpp"

#include <algorithm>

#include "laige/parse.hpp"

namespace laige {
namespace {

bool is_extension(std::string_view text) {
    constexpr std::size_t most_letters = 8;
    const auto is_letter = [](char letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; };
    return !text.empty() && text.size() <= most_letters && std::ranges::all_of(text, is_letter);
}

std::string_view without_trailing(std::string_view text, std::string_view letters) {
    return text.substr(0, text.find_last_not_of(letters) + 1);
}

}  // namespace

NameParts::NameParts(std::string_view name) : base(name) {
    if (const std::size_t dot = name.rfind('.'); dot != std::string_view::npos && is_extension(name.substr(dot + 1))) {
        base = name.substr(0, dot);
        extension = name.substr(dot);
    }
    // File managers number copies as `walk (2)`.
    const std::string_view numbered = without_trailing(base, ")");
    const std::string_view before = without_trailing(numbered, "0123456789");
    number = parse_number(numbered.substr(before.size()));
    stem = number ? without_trailing(before, " _-./\\(") : base;
}

void FrameNames::add(std::string_view name) {
    const auto index = static_cast<int>(names_.size());
    names_.emplace_back(name);
    if (name.empty()) return;
    indices_.emplace(name, index);
    indices_by_base_.emplace(NameParts(name).base, index);
}

std::vector<NameParts> FrameNames::parts() const {
    return {names_.begin(), names_.end()};
}

std::optional<int> FrameNames::resolve(const yaml::Value& value) const {
    const auto name = value.text();
    if (!name) return std::nullopt;
    for (const auto* indices : {&indices_, &indices_by_base_}) {
        if (const auto found = indices->find(*name); found != indices->end()) return found->second;
    }
    if (Diagnostics& diagnostics = value.document().diagnostics(); diagnostics.count() < Diagnostics::most_kept)
        diagnostics.unknown(value.where(), "frame", *name, std::vector<std::string_view>(names_.begin(), names_.end()));
    return std::nullopt;
}

}  // namespace laige
