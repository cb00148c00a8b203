#include "yaml/document.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "io/file_start.hpp"
#include "laige/depth_table.hpp"
#include "laige/files.hpp"
#include "laige/parse.hpp"
#include "yaml/key_counter.hpp"
#include "yaml/parser_gaps.hpp"

namespace laige::yaml {
namespace {

constexpr std::uintmax_t most_bytes = std::uintmax_t{128} << 20;
constexpr int deepest = 64;
/// A scene's tiles are the largest mapping that has a use.
constexpr std::size_t most_entries = max_tiles;
constexpr std::size_t most_aliased_values = 4'000'000;
/// Text weighs as one more value for this many bytes.
constexpr std::size_t bytes_per_value = 16;

constexpr std::string_view no_break_space = "\xC2\xA0";
constexpr const char* tab_message = "a tab is used for indentation; YAML indents with spaces";

bool indented_with_tab(std::string_view line) {
    const std::size_t content = line.find_first_not_of(" \t");
    return content != std::string_view::npos && line.find('\t') < content && line[content] != '#';
}

/// Builds nodes from yaml-cpp's events. Its own tree would not merge `<<`, see repeated keys or bound aliases.
class Builder final : public YAML::EventHandler {
public:
    Builder(const Document& document, std::deque<Node>& nodes, bool source_is_utf8)
        : document_(document), nodes_(nodes), source_is_utf8_(source_is_utf8) {}

    const Node* root = nullptr;

    void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        Node& node = make(Node::Kind::null, mark);
        // The mark of an absent value is that of whatever follows.
        if (!open_.empty() && open_.back().node->kind == Node::Kind::map && open_.back().node->items.size() % 2 == 1) {
            node.line = open_.back().node->items.back()->line;
            node.column = open_.back().node->items.back()->column;
        }
        finish(node, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& value) override {
        Node& node = make(Node::Kind::scalar, mark);
        node.plain = tag == "?";
        node.text = source_is_utf8_ ? with_mended_escapes(value) : value;
        if (!source_is_utf8_ && !is_utf8(value)) error(node, "this text is not UTF-8; save the file as UTF-8");
        node.weight += value.size() / bytes_per_value;
        finish(node, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end()) throw YAML::ParserException(mark, "this alias stands inside its own anchor");
        aliased_ += found->second->weight;
        if (aliased_ > most_aliased_values)
            throw YAML::ParserException(mark,
                                        fmt::format("aliases expand to more than {} values", most_aliased_values));
        check_depth(mark, found->second->depth);
        attach(*found->second);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value style) override {
        open(Node::Kind::list, mark, anchor, style);
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value style) override {
        open(Node::Kind::map, mark, anchor, style);
    }

    void OnSequenceEnd() override { close(); }

    void OnMapEnd() override {
        resolve_keys(*open_.back().node);
        close();
    }

private:
    struct Open {
        Node* node;
        YAML::anchor_t anchor;
        bool flow;
    };

    Node& make(Node::Kind kind, const YAML::Mark& mark) {
        Node& node = nodes_.emplace_back();
        node.kind = kind;
        node.line = mark.line + 1;
        node.column = mark.column + 1;
        // yaml-cpp takes some tab-indented lines for lines of the parent block.
        const bool in_block = !open_.empty() && !open_.back().flow;
        if (in_block && kind != Node::Kind::null && indented_with_tab(document_.source_line(node.line)))
            throw YAML::ParserException(mark, tab_message);
        return node;
    }

    void check_depth(const YAML::Mark& mark, int depth) const {
        if (static_cast<int>(open_.size()) + depth > deepest)
            throw YAML::ParserException(mark, fmt::format("values nest more than {} deep", deepest));
    }

    void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
        check_depth(mark, 1);
        const bool flow = style == YAML::EmitterStyle::Flow || (!open_.empty() && open_.back().flow);
        open_.push_back({&make(kind, mark), anchor, flow});
    }

    void close() {
        const Open closed = open_.back();
        open_.pop_back();
        finish(*closed.node, closed.anchor);
    }

    void finish(const Node& node, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) anchors_[anchor] = &node;
        attach(node);
    }

    void attach(const Node& node) {
        if (open_.empty()) {
            root = &node;
            return;
        }
        Node& parent = *open_.back().node;
        parent.items.push_back(&node);
        parent.weight += node.weight;
        parent.depth = std::max(parent.depth, node.depth + 1);
    }

    void error(const Node& node, std::string message) const {
        document_.diagnostics().error(document_.where(node.line, node.column), std::move(message));
    }

    /// Own keys win over merged ones, and earlier merged maps over later ones.
    void resolve_keys(Node& map) const {
        std::unordered_map<std::string_view, const Node*> seen;
        std::vector<const Node*> items;
        std::vector<const Node*> merged;
        for (std::size_t i = 0; i + 1 < map.items.size(); i += 2) {
            const Node& key = *map.items[i];
            const Node* value = map.items[i + 1];
            if (key.kind != Node::Kind::scalar) {
                error(key, "a key must be text; put it in quotes");
            } else if (const auto [first, added] = seen.emplace(key.text, &key); !added) {
                error(key,
                      fmt::format("{} is given twice; it is also on line {}", quote(key.text), first->second->line));
            } else if (key.plain && key.text == "<<") {
                merged = value->kind == Node::Kind::list ? value->items : std::vector{value};
            } else {
                items.insert(items.end(), {&key, value});
            }
        }
        for (const Node* source : merged) {
            if (source->kind != Node::Kind::map) {
                error(*source, "'<<' merges a mapping or a list of mappings");
                continue;
            }
            for (std::size_t i = 0; i < source->items.size(); i += 2) {
                if (seen.emplace(source->items[i]->text, source->items[i]).second)
                    items.insert(items.end(), {source->items[i], source->items[i + 1]});
            }
        }
        map.items = std::move(items);
    }

    const Document& document_;
    std::deque<Node>& nodes_;
    bool source_is_utf8_;
    std::vector<Open> open_;
    std::unordered_map<YAML::anchor_t, const Node*> anchors_;
    std::size_t aliased_ = 0;
};

}  // namespace

Document::Document(const std::filesystem::path& path, Diagnostics& diagnostics)
    : Document(path, read_file(path, most_bytes), diagnostics) {}

Document::Document(const std::filesystem::path& path, Result<std::string> text, Diagnostics& diagnostics)
    : path_(path), diagnostics_(diagnostics), start_(Location::start_of(path)) {
    if (!text) {
        diagnostics.error(start_, text.error().message);
        return;
    }
    source_ = as_utf8(*text);
    // YAML allows lines to end with CR alone, and yaml-cpp does not.
    if (source_.find('\n') == std::string::npos) std::ranges::replace(source_, '\r', '\n');
    line_starts_.push_back(0);
    for (std::size_t end = source_.find('\n'); end != std::string::npos; end = source_.find('\n', end + 1))
        line_starts_.push_back(end + 1);
    auto refusal = refusal_before_parsing(source_);
    if (!refusal) refusal = overfull_mapping(source_, most_entries);
    if (refusal) {
        const auto next = std::ranges::upper_bound(line_starts_, refusal->offset);
        report_syntax(static_cast<int>(next - line_starts_.begin()), static_cast<int>(refusal->offset - next[-1]) + 1,
                      refusal->message);
        return;
    }
    try {
        parse();
    } catch (const YAML::Exception& exception) {
        root_ = nullptr;
        report_syntax(exception.mark.line + 1, exception.mark.column + 1, exception.msg);
    }
}

void Document::parse() {
    std::istringstream stream(with_closed_end(source_));
    YAML::Parser parser(stream);
    Builder builder(*this, nodes_, is_utf8(source_));
    root_ = parser.HandleNextDocument(builder) ? builder.root : &nodes_.emplace_back();
    // A closing `---` starts an empty document, which does no harm.
    const Node* first = root_;
    if (parser.HandleNextDocument(builder) && builder.root != first &&
        (builder.root->kind != Node::Kind::null || parser.HandleNextDocument(builder))) {
        diagnostics_.error(where(builder.root->line, builder.root->column),
                           "text follows the end of the document; check this line's indentation, and keep one "
                           "document a file");
    }
}

/// One after a key breaks the parse only on the next line.
int Document::line_with_no_break_space(int failed_line) const {
    for (const int line : {failed_line, failed_line - 1}) {
        if (source_line(line).find(no_break_space) != std::string_view::npos) return line;
    }
    return 0;
}

void Document::report_syntax(int line, int column, const std::string& message) const {
    line = std::max(line, 1);
    const std::string_view text = source_line(line);
    if (source_.starts_with(pack_signature)) {
        diagnostics_.error(start_, "this is a pack, not a scene; `laige view` and `laige render` take it as it is");
    } else if (message == YAML::ErrorMsg::EOF_IN_SCALAR) {
        diagnostics_.error(nodes_.empty() ? start_ : where(nodes_.back().line, nodes_.back().column),
                           "a quote that opens after this is never closed");
    } else if (indented_with_tab(text)) {
        diagnostics_.error(where(line, static_cast<int>(text.find('\t')) + 1), tab_message);
    } else if (const int odd = line_with_no_break_space(line); odd != 0) {
        diagnostics_.error(where(odd, static_cast<int>(source_line(odd).find(no_break_space)) + 1),
                           "this is a no-break space, which YAML takes for a letter; type an ordinary one");
    } else if (message == YAML::ErrorMsg::UNKNOWN_TOKEN) {
        diagnostics_.error(
            where(line, column),
            "YAML allows no value to start with this character; put the value in quotes, or remove the line");
    } else if (message.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || message == YAML::ErrorMsg::INVALID_HEX) {
        diagnostics_.error(where(line, column),
                           printable(message) + "; inside double quotes, write / or \\\\ in a path");
    } else {
        diagnostics_.error(where(line, std::max(column, 1)), printable(message));
    }
}

std::string_view Document::source_line(int line) const {
    const auto index = static_cast<std::size_t>(line - 1);
    if (index >= line_starts_.size()) return {};
    const std::size_t end = index + 1 < line_starts_.size() ? line_starts_[index + 1] - 1 : source_.size();
    std::string_view text = std::string_view(source_).substr(line_starts_[index], end - line_starts_[index]);
    if (text.ends_with('\r')) text.remove_suffix(1);
    return text;
}

}  // namespace laige::yaml
