/* A fuzz target defines these two functions and no main. With CHICANE_FUZZ libFuzzer drives it;
 * otherwise it is a quick test that runs seeded mutations of its samples, and that writes the
 * samples out as a corpus when given a folder. */
#pragma once

#include "common/base/bytes.h"

/* Feeds one input to the parser, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Appends valid sample number `index` to `sample`; false when there are no more. */
bool fuzz_sample(int index, Buffer *sample);
