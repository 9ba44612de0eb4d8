chicane_library(ai base track sim race frame)
