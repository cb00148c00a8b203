// Leaves its loop in the third frame: by an exception if the URL ends in #throw.
#include <stdexcept>

#include <emscripten.h>
#include <laige/main_loop.hpp>

namespace {

struct Witness {
    ~Witness() { emscripten_run_script("document.title = 'destroyed'"); }

    int frames = 0;
};

}  // namespace

int main() {
    Witness witness;
    laige::main_loop([&](double /*seconds*/) {
        if (++witness.frames < 3) return true;
        if (emscripten_run_script_int("location.hash === '#throw'") != 0) throw std::runtime_error("<b>no luck</b>");
        return false;
    });
}
