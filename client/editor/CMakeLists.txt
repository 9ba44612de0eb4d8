chicane_library(editor base scene track net content render ui view)
