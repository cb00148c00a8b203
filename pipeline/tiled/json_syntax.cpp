#include <algorithm>
#include <map>
#include <span>
#include <sstream>
#include <utility>

#include <nlohmann/json.hpp>

#include "io/json_error.hpp"
#include "tiled/syntax.hpp"

namespace laige::tiled {
namespace {

/// Each item of an array gets a copy of its key.
constexpr std::size_t longest_key = 255;

/// The parser tells no positions, so they are taken from how much of the stream it has read.
class JsonTreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
public:
    explicit JsonTreeBuilder(SourceText& source) : source_(source), stream_(source.text()) {}

    Element build() && {
        nlohmann::json::sax_parse(stream_, this);
        return std::move(root_);
    }

    bool null() override { return open().list > 0 ? scalar("null", "string") : true; }
    bool boolean(bool value) override { return scalar(value ? "true" : "false", "bool"); }
    bool number_integer(number_integer_t value) override { return scalar(std::to_string(value), "int"); }
    bool number_unsigned(number_unsigned_t value) override { return scalar(std::to_string(value), "int"); }
    bool number_float(number_float_t /*value*/, const string_t& text) override { return scalar(text, "float"); }
    bool string(string_t& value) override { return scalar(std::move(value), "string"); }
    bool binary(binary_t& /*value*/) override { return false; }

    bool key(string_t& name) override {
        end_key();
        open().key_where = source_.admit(offset() - std::ssize(name) - 2, open_.size());
        if (name.size() > longest_key) throw Fault(open().key_where, "a key has at most 255 bytes");
        open().key = std::move(name);
        return true;
    }

    bool start_object(std::size_t /*size*/) override {
        Element element{open_.empty() ? "" : open().key, source_.admit(offset() - 1, open_.size() + 1)};
        element.listed = !open_.empty() && open().list > 0;
        open_.push_back({std::move(element)});
        return true;
    }

    bool end_object() override {
        end_key();
        Element done = std::move(open().element);
        open_.pop_back();
        (open_.empty() ? root_ : open().element.children.emplace_back()) = std::move(done);
        return true;
    }

    bool start_array(std::size_t /*size*/) override {
        if (open_.empty()) {
            start_object(0);
            open().element.listed = true;
        }
        source_.admit(offset() - 1, open_.size() + ++open().list);
        return true;
    }

    bool end_array() override {
        Open& top = open();
        if (--top.list > 0) return true;
        if (open_.size() == 1 && top.element.listed) return end_object();
        if (top.items.empty()) {
            if (top.element.children.size() == top.first_child) top.element.add(top.key, {"", top.key_where, "list"});
            return true;
        }
        top.items.pop_back();
        top.element.add(top.key, {std::exchange(top.items, {}), top.key_where});
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        throw Fault(source_.where(static_cast<std::ptrdiff_t>(position) - 1), invalid_json(error.what()));
    }

private:
    struct Open {
        Element element;
        std::string key{};
        Location key_where{};
        std::size_t list = 0;  ///< How many arrays are open under `key`.
        std::string items{};
        std::size_t first_child = 0;                                        ///< Of those under `key`.
        std::map<std::string, std::pair<std::size_t, std::size_t>> runs{};  ///< Each key's first child, and its count.
    };

    /// Drops the objects under a key that only repeats an earlier one.
    void end_key() {
        Open& top = open();
        std::vector<Element>& children = top.element.children;
        const std::span<const Element> added = std::span(children).subspan(top.first_child);
        if (added.empty()) return;
        if (const auto [run, is_new] = top.runs.try_emplace(top.key, top.first_child, added.size()); !is_new) {
            const auto [first, count] = run->second;
            if (!std::ranges::equal(std::span(children).subspan(first, count), added, have_same_content))
                refuse_repeat(top.key, top.key_where);
            children.resize(top.first_child);
        }
        top.first_child = children.size();
    }

    std::ptrdiff_t offset() const { return std::ssize(source_.text()) - stream_.rdbuf()->in_avail(); }

    Open& open() {
        if (open_.empty()) throw Fault(source_.where(0), not_one_object);
        return open_.back();
    }

    bool scalar(std::string text, std::string_view type) {
        Open& top = open();
        if (top.list > 0) {
            top.items.append(text).push_back(',');
        } else {
            top.element.add(top.key, {std::move(text), top.key_where, type});
        }
        return true;
    }

    SourceText& source_;
    std::istringstream stream_;
    std::vector<Open> open_;
    Element root_;
};

}  // namespace

Element parse_json(SourceText& source) {
    return JsonTreeBuilder(source).build();
}

}  // namespace laige::tiled
