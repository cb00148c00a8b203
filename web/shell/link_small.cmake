include_guard(GLOBAL)

# Has Binaryen leave a release build's code in the form that compresses best: a large function stays out of its one
# caller, and functions lie in the order of their names, so that like is beside like. The symbol map keeps the names
# until then. Further arguments are more of Binaryen's passes.
function(_laige_link_small target)
  set(passes --one-caller-inline-max-function-size=20 ${ARGN} --reorder-functions-by-name)
  list(JOIN passes $<COMMA> passes)
  target_link_options(${target} PRIVATE $<$<CONFIG:Release>:--emit-symbol-map -sBINARYEN_EXTRA_PASSES=${passes}>)
endfunction()
