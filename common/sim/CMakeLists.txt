chicane_library(sim base scene track)
# Nothing reads the floating-point exception flags, and without them the compiler may turn the
# choices in the loops over wheels into vector instructions. No result changes.
target_compile_options(sim PRIVATE -fno-trapping-math)
