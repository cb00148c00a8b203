#include "laige/main_loop.hpp"
#include "loop/frame_timer.hpp"

namespace laige {

void main_loop(const std::function<bool(double)>& frame) {
    for (FrameTimer timer; frame(timer.lap());) {
    }
}

}  // namespace laige
