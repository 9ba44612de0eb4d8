#include "common/replay/ration.h"

#include <math.h>
#include <sys/statvfs.h>

Ration ration_start(double now_s) {
    return (Ration){RATION_START_BYTES, now_s};
}

void ration_grow(Ration *ration, double now_s) {
    ration->left_bytes += (now_s - ration->time_s) * RATION_BYTES_PER_S;
    ration->time_s = now_s;
}

bool ration_take(Ration *ration, size_t size, Error *error) {
    if ((double)size > ration->left_bytes)
        return error_set(error,
                         "the server has sent more than the limit of %d MiB, plus %d KiB "
                         "a second",
                         RATION_START_BYTES >> 20, RATION_BYTES_PER_S >> 10);
    ration->left_bytes -= (double)size;
    return true;
}

bool ration_check_disk(int descriptor, size_t size, Error *error) {
    struct statvfs disk;
    if (fstatvfs(descriptor, &disk) != 0 || disk.f_blocks == 0)
        return true; /* not every file system knows its size */
    double block = (double)disk.f_frsize;
    double reserve = fmin(RATION_RESERVE_BYTES, block * (double)disk.f_blocks / 20);
    return block * (double)disk.f_bavail >= reserve + (double)size ||
           error_set(error, "the disk is nearly full");
}
