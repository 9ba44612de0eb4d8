/* A packed track, from inside its compression, and the queries on whatever is accepted. */
#include "common/track/index.h"
#include "tests/support/fuzz.h"
#include "tests/support/tracks.h"

static void query(const Track *track) {
    for (int i = 0; i < 40; i++) {
        Vec3 point = track_point(track, 17.3f * (float)i, (float)(i % 9) * 5 - 20);
        Ground ground = track_ground(track, point, i % 2 ? i : TRACK_NO_HINT);
        TrackPlace place = track_locate(track, point, ground.sample);
        Nearby nearby;
        track_nearby(track, point, 3, place.sample, &nearby);
        if (!isfinite(ground.height_m + ground.normal.x + place.distance_m + place.offset_m))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error;
    track_free(track_unpack((Bytes){data, size}, &error));
    Buffer stored = {0};
    buffer_append(&stored, data, size);
    Track *track = track_restore(stored, &error);
    if (track)
        query(track);
    track_free(track);
    return 0;
}

bool fuzz_sample(int index, Buffer *sample) {
    if (index > 1)
        return false;
    Track *track =
        test_track_from_text("Track { Dressing off  Terrain { Relief 0 }  Bridge 60 90\n"
                             "    Point 0 0 0 20  Point 160 0 0 20  Point 0 120 0 20 }\n"
                             "Landmark { Position -60 0 }  Solid { Shape box  Position 50 -20 0 }");
    if (index == 0)
        buffer_append(sample, track->index->stored.data, track->index->stored.size);
    else
        track_pack(track, sample);
    track_free(track);
    return true;
}
