#pragma once

#include <string>

namespace laige {

struct FontDefinition {
    std::string name;
};

}  // namespace laige
