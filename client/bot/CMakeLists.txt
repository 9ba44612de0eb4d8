chicane_library(bot link)
chicane_program(chicane-bot bot)
