/* The commands that open no window. Each returns the exit status. */
#pragma once

#include "client/game/options.h"

int command_check(const Options *options);
int command_properties(void);
int command_servers(const Options *options);
