#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "yaml/document.hpp"

namespace laige::yaml {

inline constexpr const char* tab_message = "a tab is used for indentation; YAML indents with spaces";

bool indented_with_tab(std::string_view line);

/// Parses the document's `source` into `nodes`, and gives their root. A fault of syntax is thrown as a
/// `YAML::Exception`, and any other goes to the document's diagnostics.
const Node* build_nodes(const Document& document, const std::string& source, std::deque<Node>& nodes);

}  // namespace laige::yaml
