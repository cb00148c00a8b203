#include "yaml/key_counter.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "laige/diagnostics.hpp"

namespace laige::yaml {
namespace {

class KeyCounter {
public:
    explicit KeyCounter(std::string_view source) : source_(source) {}

    std::optional<Refusal> find(std::size_t most_keys) {
        while (at_ < source_.size()) {
            read_token();
            if (open_.empty() || open_.back().keys <= most_keys) continue;
            const std::string_view name = open_.back().name;
            return Refusal{
                static_cast<std::size_t>(last_key_.data() - source_.data()),
                fmt::format("{} holds at most {} entries", name.empty() ? "a mapping" : quote(name), most_keys)};
        }
        return std::nullopt;
    }

private:
    struct Collection {
        char bracket;        ///< 0 for a mapping that is indented.
        std::size_t column;  ///< Of the keys of one that is.
        std::string_view name;
        std::size_t keys = 0;
    };

    bool in_brackets() const { return !open_.empty() && open_.back().bracket != 0; }
    bool is_blank(std::size_t at) const {
        return at >= source_.size() || static_cast<unsigned char>(source_[at]) <= ' ';
    }
    std::size_t next_of(std::string_view letters, std::size_t from) const {
        return std::min(source_.find_first_of(letters, from), source_.size());
    }

    void read_token() {
        const char letter = source_[at_];
        if (letter == '\n') {
            line_ = ++at_;
        } else if (letter == '#') {
            at_ = next_of("\n", at_);
        } else if (letter == '[' || letter == '{') {
            open_.push_back({source_[at_++], 0, last_key_});
        } else if ((letter == ']' || letter == '}') && in_brackets()) {
            open_.pop_back();
            ++at_;
        } else if (letter == ':' && (in_brackets() || is_blank(at_ + 1))) {
            count_key();
        } else if (letter == '-' && is_blank(at_ + 1)) {
            close_deeper_than(at_++ - line_);
        } else if (letter == '&' || letter == '!') {
            at_ = next_of(" \t\r\n,]}", at_);
        } else if ((letter == '|' || letter == '>') && !in_brackets()) {
            skip_block_text();
        } else if (letter == ',' || is_blank(at_)) {
            ++at_;
        } else {
            scalar_ = at_;
            letter == '"' || letter == '\'' ? skip_quoted(letter) : skip_plain();
        }
    }

    void skip_quoted(char mark) {
        for (++at_; at_ < source_.size() && source_[at_] != mark; ++at_)
            at_ += mark == '"' && source_[at_] == '\\' ? 1 : 0;
        ++at_;
    }

    void skip_plain() {
        const bool bracketed = in_brackets();
        for (++at_; at_ < source_.size(); ++at_) {
            const char letter = source_[at_];
            if (letter == '\n' || (letter == ':' && is_blank(at_ + 1)) || (letter == '#' && is_blank(at_ - 1))) return;
            if (bracketed && (letter == ',' || letter == ']' || letter == '}')) return;
        }
    }

    /// To the end of the last line that is indented further than the text's key.
    void skip_block_text() {
        const std::size_t key_column = open_.empty() ? 0 : open_.back().column;
        for (at_ = next_of("\n", at_); at_ < source_.size(); at_ = next_of("\n", at_ + 1)) {
            const std::size_t content = source_.find_first_not_of(' ', at_ + 1);
            if (!is_blank(content) && content - at_ - 1 <= key_column) return;
        }
    }

    void close_deeper_than(std::size_t column) {
        while (!open_.empty() && !in_brackets() && open_.back().column > column) open_.pop_back();
    }

    void count_key() {
        if (!in_brackets()) {
            const std::size_t column = scalar_ - std::min(scalar_, line_);
            close_deeper_than(column);
            if (open_.empty() || open_.back().column < column) open_.push_back({0, column, last_key_});
        }
        if (open_.back().bracket != '[') ++open_.back().keys;
        last_key_ = source_.substr(scalar_, at_ - scalar_);
        scalar_ = ++at_;
        if (last_key_.starts_with('"')) last_key_ = last_key_.substr(1, last_key_.rfind('"') - 1);
    }

    std::string_view source_;
    std::size_t at_ = 0;
    std::size_t line_ = 0;    ///< Where the current line starts.
    std::size_t scalar_ = 0;  ///< Where the last one started.
    std::string_view last_key_;
    std::vector<Collection> open_;
};

}  // namespace

std::optional<Refusal> overfull_mapping(std::string_view source, std::size_t most_keys) {
    if (static_cast<std::size_t>(std::ranges::count(source, ':')) <= most_keys) return std::nullopt;
    return KeyCounter(source).find(most_keys);
}

}  // namespace laige::yaml
