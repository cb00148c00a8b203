#include <pugixml.hpp>

#include "tiled/syntax.hpp"

namespace laige::tiled {
namespace {

Element element_of(const pugi::xml_node& node, SourceText& source, std::size_t depth) {
    Element element{node.name(), source.admit(node.offset_debug() - 1, depth)};
    for (const pugi::xml_attribute& attribute : node.attributes()) {
        // Both names point into the parser's copy of the text.
        const std::ptrdiff_t offset = node.offset_debug() + (attribute.name() - node.name());
        element.add(attribute.name(), {attribute.value(), source.admit(offset, depth)});
    }
    const bool holds_cells = element.tag == "data" || element.tag == "chunk";
    for (const pugi::xml_node& inner : node.children()) {
        if (inner.type() != pugi::node_element) {
            element.content += inner.value();
        } else if (holds_cells && std::string_view(inner.name()) == "tile") {
            // As CSV, a cell costs a few bytes and not an element.
            element.content.append(inner.attribute("gid").as_string("0")).push_back(',');
        } else {
            element.children.push_back(element_of(inner, source, depth + 1));
        }
    }
    return element;
}

}  // namespace

Element parse_xml(SourceText& source) {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(source.text().data(), source.text().size());
    if (!result)
        throw Fault(source.where(result.offset), std::string("this is not valid XML: ") + result.description());
    return element_of(document.document_element(), source, 1);
}

}  // namespace laige::tiled
