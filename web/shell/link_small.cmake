include_guard(GLOBAL)

# Binaryen would put each function that has one caller into it, and the huge functions that result compress badly.
# Further arguments are more of its passes.
function(_laige_link_small target)
  string(JOIN $<COMMA> passes --one-caller-inline-max-function-size=20 ${ARGN})
  target_link_options(${target} PRIVATE $<$<CONFIG:Release>:-sBINARYEN_EXTRA_PASSES=${passes}>)
endfunction()
