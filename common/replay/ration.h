/* How much a stranger may have this program write. It starts at RATION_START_BYTES and grows with
 * the clock, several times faster than the recording of a full field does, and it never includes
 * the last of a disk. */
#pragma once

#include <stddef.h>

#include "common/base/error.h"

enum {
    RATION_START_BYTES = 256 << 20, /* four hours of a full field, for one who joins late */
    RATION_BYTES_PER_S = 128 << 10,
    RATION_FILE_BYTES = 256 << 10, /* the cost of a new file, so that their number is bounded too */
    RATION_RESERVE_BYTES = 256 << 20, /* left free, or a twentieth of a smaller disk */
};

typedef struct {
    double left_bytes;
    double time_s; /* up to which it has grown */
} Ration;

Ration ration_start(double now_s);
void ration_grow(Ration *ration, double now_s);

/* Takes that many bytes, or none if there are not enough. */
bool ration_take(Ration *ration, size_t size, Error *error);

/* Whether that many more bytes in an open file would leave its disk the reserve. */
bool ration_check_disk(int descriptor, size_t size, Error *error);
