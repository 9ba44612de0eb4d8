/* The recordings and drivers that a command is given. */
#pragma once

#include "client/analyst/commands.h"
#include "common/replay/reader.h"

/* Opens a recording, and warns on standard error of whatever it lacks. NULL on failure. */
Recording *input_open(const char *path, Error *error);

/* The car of the driver with this name: exactly, or else in any letter case. */
bool input_find_driver(const RaceSetup *setup, const char *name, int *car, Error *error);
