#include <algorithm>
#include <map>
#include <utility>

#include "sheets/sheet_parts.hpp"

namespace laige::sheets {
namespace {

/// Walks valid JSON. Values are compared as they are written, but for the space between their parts.
class MemberScanner {
public:
    explicit MemberScanner(std::string& json) : json_(json) { tokens_.reserve(json.size()); }

    std::optional<RepeatedKey> scan() {
        for (std::size_t at = 0; (at = json_.find_first_not_of(" \t\r\n", at)) != std::string::npos;) {
            const char letter = json_[at];
            const std::size_t end = letter == '"' ? end_of_text(at) : at + 1;
            if (letter == ',' || letter == '}' || letter == ']') finish_member(at);
            const std::size_t start = tokens_.size();
            tokens_.append(json_, at, end - at);
            if (letter == '{' || letter == '[') open_.push_back({.is_object = letter == '{'});
            if (letter == '}' || letter == ']') open_.pop_back();
            if (letter == '"' && !open_.empty() && open_.back().is_object && open_.back().key.empty()) {
                open_.back().key = std::string_view(tokens_).substr(start);
                open_.back().key_offset = at;
            }
            // The YAML parser refuses such nesting.
            if (open_.size() > deepest) break;
            at = end;
        }
        return repeated_frame_;
    }

private:
    static constexpr std::size_t deepest = 64;

    struct Container {
        bool is_object = false;
        std::string_view key{};  ///< Of the member that is being read.
        std::size_t key_offset = 0;
        std::size_t comma_offset = 0;
        std::map<std::string_view, std::string_view> members{};
    };

    std::size_t end_of_text(std::size_t at) const {
        for (++at; json_[at] != '"';) at += json_[at] == '\\' ? 2 : 1;
        return at + 1;
    }

    void finish_member(std::size_t end) {
        Container& object = open_.back();
        const std::size_t comma = std::exchange(object.comma_offset, end);
        const std::string_view key = std::exchange(object.key, {});
        if (key.empty()) return;
        const std::string_view whole = std::string_view(tokens_).substr(key.data() - tokens_.data());
        const auto [first, added] = object.members.emplace(key, whole);
        if (added) return;
        if (first->second == whole) {
            std::ranges::replace_if(
                std::span(json_).subspan(comma, end - comma), [](char letter) { return letter != '\n'; }, ' ');
        } else if (!repeated_frame_ && open_.size() == 2 && open_.front().key == R"("frames")") {
            repeated_frame_ = {object.key_offset, std::string(key)};
        }
    }

    std::string& json_;
    std::string tokens_;  ///< The text so far without its spaces. It never outgrows its capacity, so views stay valid.
    std::vector<Container> open_;
    std::optional<RepeatedKey> repeated_frame_;
};

}  // namespace

std::optional<RepeatedKey> blank_repeated_members(std::string& json) {
    return MemberScanner(json).scan();
}

}  // namespace laige::sheets
