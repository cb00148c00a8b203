#pragma once

#include <map>
#include <set>
#include <string>

namespace laige::tiled {

/// Gives a name that is taken a suffix: `#2`, `#3` and so on.
class NameGiver {
public:
    std::string operator()(const std::string& wanted) {
        std::string name = wanted;
        while (!taken_.insert(name).second) name = wanted + "#" + std::to_string(++repeats_[wanted] + 1);
        return name;
    }

private:
    std::set<std::string> taken_;
    std::map<std::string, int> repeats_;
};

}  // namespace laige::tiled
