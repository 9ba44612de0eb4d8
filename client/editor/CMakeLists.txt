chicane_library(editor view)
