#include <algorithm>
#include <iterator>

#include "laige/font_definition.hpp"

namespace laige {

void CharacterSet::add(char32_t first, char32_t last) {
    auto run = runs_.upper_bound(first);
    if (run != runs_.begin() && std::prev(run)->second >= first) --run;
    for (; run != runs_.end() && run->first <= last; run = runs_.erase(run)) {
        first = std::min(first, run->first);
        last = std::max(last, run->second);
    }
    runs_.emplace_hint(run, first, last);
}

bool CharacterSet::contains(char32_t character) const {
    const auto after = runs_.upper_bound(character);
    return after != runs_.begin() && std::prev(after)->second >= character;
}

}  // namespace laige
