#include "yaml/node_builder.hpp"

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "io/file_start.hpp"
#include "laige/parse.hpp"
#include "yaml/parser_gaps.hpp"

namespace laige::yaml {
namespace {

constexpr int deepest = 64;
constexpr std::size_t most_aliased_values = 4'000'000;
/// Text weighs as one more value for this many bytes.
constexpr std::size_t bytes_per_value = 16;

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

bool indented_with_tab(std::string_view line) {
    const std::size_t content = line.find_first_not_of(" \t");
    return content != std::string_view::npos && line.find('\t') < content && line[content] != '#';
}

const Node* build_nodes(const Document& document, const std::string& source, std::deque<Node>& nodes) {
    std::istringstream stream(with_closed_end(source));
    YAML::Parser parser(stream);
    Builder builder(document, nodes, is_utf8(source));
    const Node* root = parser.HandleNextDocument(builder) ? builder.root : &nodes.emplace_back();
    // A closing `---` starts an empty document, which does no harm.
    if (parser.HandleNextDocument(builder) && builder.root != root &&
        (builder.root->kind != Node::Kind::null || parser.HandleNextDocument(builder))) {
        document.diagnostics().error(document.where(builder.root->line, builder.root->column),
                                     "text follows the end of the document; check this line's indentation, and keep "
                                     "one document a file");
    }
    return root;
}

}  // namespace laige::yaml
