/* Output that never blocks: a terminal that is held, or a reader that is slow, must not stop a
 * race. */
#pragma once

#include <stdio.h>

/* A stream whose bytes another thread passes on to `stream`. Closing it waits for them, for a few
 * seconds at most. */
FILE *outlet_open(FILE *stream);
