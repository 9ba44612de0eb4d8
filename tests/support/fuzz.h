/* A fuzz target defines these two functions and no main. With CHICANE_FUZZ libFuzzer drives it;
 * otherwise it is a quick test that runs seeded mutations of its samples, and that writes the
 * samples out as a corpus when given a folder. */
#pragma once

#include "tests/support/recordings.h"
#include "tests/support/test.h"

/* Feeds one input to the parser, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Appends valid sample number `index` to `sample`; false when there are no more. */
bool fuzz_sample(int index, Buffer *sample);

/* Puts an input in the scratch folder. It removes the last one first, since a file system may wait
 * for the disk when a file is overwritten. */
static inline Path fuzz_file(const char *name, Bytes contents) {
    remove(test_path(name).text);
    return test_write_bytes(name, contents);
}
