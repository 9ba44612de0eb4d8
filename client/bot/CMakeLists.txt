chicane_library(bot base scene frame ai link)
chicane_program(chicane-bot bot)
